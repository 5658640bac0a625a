package table_test

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/table"
	"casefile/mailer"
)

// accusing is a game whose first seat has been asked to confirm the solution.
func accusing(t *testing.T) (*evening, *table.Seat) {
	e := deal(t, 0, func(*rand.Rand, int) habit { return silent })
	seat := e.record.Seat(e.record.Play.Waiting().Seat)
	e.send(seat.Number, order.Order{Verb: accuseUnsurely, Cards: e.record.Play.AuditView().CaseFile})
	if !e.record.Accusing() {
		t.Fatal("the seat has not been asked")
	}
	return e, seat
}

// runOut lets the open question's time and its grace pass.
func (e *evening) runOut() {
	for range 2 {
		e.now = e.record.Clock.Due
		e.step(func(t *table.Table) { t.Tick(e.now, time.Time{}) })
	}
}

func TestAnAccusationIsPutOnlyToItsOwnSeat(t *testing.T) {
	e := deal(t, 0, func(*rand.Rand, int) habit { return silent })
	seat, events, at := e.record.Seat(e.record.Play.Waiting().Seat), len(e.record.Play.Events()), e.open()
	askToConfirm(at, seat, e.record.Play.AuditView().CaseFile)
	told := notice.OfTable(at, false)
	if len(told) != 1 || told[0].Person() != seat.Members[0].Person || told[0].Asks() != string(game.ForConfirmation) {
		t.Errorf("%d letters: %+v", len(told), told)
	}
	if left := e.record.Play.Events()[events:]; len(left) > 0 {
		t.Errorf("asking left %v", left)
	}
}

func TestSilenceDropsAnAccusationInPrivateAndTheTurnGoesOn(t *testing.T) {
	e, seat := accusing(t)
	before := e.record.Play.PublicView()
	e.runOut()
	if e.record.Accusing() || seat.Timeouts != 0 || !reflect.DeepEqual(e.record.Play.PublicView(), before) {
		t.Errorf("the question is %s, after %d timeouts, and the table knows %v", seat.Accusation.State, seat.Timeouts, e.record.Play.PublicView().Log[len(before.Log):])
	}
	if want := e.now.Add(e.record.Terms.TurnTime); !e.record.Clock.Due.Equal(want) {
		t.Errorf("the turn is due at %v, want %v", e.record.Clock.Due, want)
	}
}

func TestOnlyATurnsFirstAccusationEarnsMoreTime(t *testing.T) {
	e, seat := accusing(t)
	first, due := seat.Accusation, e.record.Clock.Due
	e.now = due.Add(-time.Minute)
	e.send(seat.Number, order.Order{Verb: accuseUnsurely, Cards: e.record.Play.AuditView().CaseFile})
	if first.IsOpen() || !e.record.Accusing() || !e.record.Clock.Due.Equal(due) {
		t.Fatalf("the first is %s, and the second is due at %v, want %v", first.State, e.record.Clock.Due, due)
	}
	e.runOut()
	if public := e.record.Play.PublicView(); public.Over || public.Turn.Seat == seat.Number || seat.Accusation.IsOpen() {
		t.Errorf("the game is %s, in seat %d's turn", public.State(), public.Turn.Seat)
	}
}

func TestNobodyInheritsAnAccusationThatWaitsForAYes(t *testing.T) {
	replace := func(with ...mailer.Address) func(*table.Table, *table.Seat) {
		return func(at *table.Table, seat *table.Seat) {
			if err := at.Do(order.Typed{Order: order.Order{Verb: order.Replace, Seat: seat.Number}, People: with}); err != nil {
				t.Fatal(err)
			}
		}
	}
	for heir, handOver := range map[string]func(*table.Table, *table.Seat){
		"a bot":      replace(),
		"a newcomer": replace(mailer.Address{Email: "new@example.org"}),
		"a stand-in": func(t *table.Table, seat *table.Seat) {
			t.Away(seat, t.Now, t.Now.Add(time.Hour))
			t.Advance()
		},
	} {
		e, seat := accusing(t)
		asked := seat.Accusation
		handOver(e.open(), seat)
		if asked.IsOpen() || e.record.Play.PublicView().Over {
			t.Errorf("with %s, the question is %s and the game %s", heir, asked.State, e.record.Play.PublicView().State())
		}
	}
}
