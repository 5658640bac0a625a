package people_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/test/directory"
	"casefile/mailer"
)

var noon = time.Date(2030, 3, 1, 12, 0, 0, 0, time.UTC)

func join(t *testing.T, known directory.People, name string) people.Member {
	t.Helper()
	member, err := people.Join(known, mailer.Address{Name: name, Email: "ann@example.org"})
	if err != nil {
		t.Fatal(err)
	}
	return member
}

func TestSameMailbox(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Ann+clue@Example.org", "ann@example.org"}:    true,
		{"a.nn@gmail.com", "ann+x@googlemail.com"}:     true,
		{"a.nn@example.org", "ann@example.org"}:        false,
		{"ann@example.org", "ann@example.org.example"}: false,
	} {
		if got := people.SameMailbox(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %t", pair, got)
		}
	}
}

func TestAStopHoldsInEveryPlaceButOneGivenAfterwards(t *testing.T) {
	known := directory.People{}
	first, second := join(t, known, ""), join(t, known, "")
	first.SetStopped(true)
	later, unasked := join(t, known, ""), join(t, known, "")
	unasked.Unasked = true
	expect := func(when string, want [4]bool) {
		t.Helper()
		if got := [4]bool{first.Stopped(), second.Stopped(), later.Stopped(), unasked.Stopped()}; got != want {
			t.Errorf("%s: stopped is %v, want %v", when, got, want)
		}
	}
	expect("after a stop", [4]bool{true, true, false, true})
	later.SetStopped(true)
	expect("after another", [4]bool{true, true, true, true})
	second.SetStopped(false)
	expect("after coming back", [4]bool{})
}

func TestAChosenNameHoldsEverywhereAndNoNameIsAWholeAddress(t *testing.T) {
	known := directory.People{}
	named, bare := join(t, known, "Ann Lee"), join(t, known, "")
	if named.Name() != "Ann Lee" || bare.Name() != "ann" {
		t.Errorf("they are called %q and %q", named.Name(), bare.Name())
	}
	if named.Chosen = "Annie"; named.Name() != "Annie" || bare.Mailbox() != (mailer.Address{Name: "Annie", Email: "ann@example.org"}) {
		t.Errorf("after choosing, they are %q and %v", named.Name(), bare.Mailbox())
	}
}

func TestAFormerMailboxCountsOnlyForWhatBeganBeforeTheMove(t *testing.T) {
	p := people.Person{Address: "new@example.org", Former: []people.Former{{Address: "old@example.org", Until: noon}}}
	for _, c := range []struct {
		address string
		since   time.Duration
		want    bool
	}{
		{"new+x@example.org", time.Hour, true},
		{"old+x@example.org", -time.Hour, true},
		{"old@example.org", 0, true},
		{"old@example.org", time.Hour, false},
		{"other@example.org", -time.Hour, false},
	} {
		if got := p.Reads(c.address, noon.Add(c.since)); got != c.want {
			t.Errorf("%s, since %v after the move: got %t", c.address, c.since, got)
		}
	}
}

func TestTimesAreInThePersonsZoneIfItIsKnown(t *testing.T) {
	for zone, hour := range map[string]int{"": 12, "Asia/Tokyo": 21, "UTC+2": 14, "Nowhere/Land": 12} {
		if got := (&people.Person{Zone: zone}).Local(noon); got.Hour() != hour || !got.Equal(noon) {
			t.Errorf("in %q, noon is %v", zone, got)
		}
	}
}

// Otherwise a move or a `forget` would miss the copy in a league or an invitation.
func TestOtherRecordsStoreOnlyAPersonsID(t *testing.T) {
	p := &people.Person{ID: "p1", Address: "ann@example.org", Former: []people.Former{{Address: "old@example.org"}}, Chosen: "Annie",
		Zone: "UTC", AwayUntil: noon, DigestAt: noon, HasStopped: true, Stops: 2, Barred: true}
	stored, err := json.Marshal(people.Member{Person: p, Given: "Ann", StopsBefore: 1, Unasked: true})
	if want := `{"person":"p1","name":"Ann","stops_before":1,"unasked":true}`; err != nil || string(stored) != want {
		t.Errorf("got %s and %v, want %s", stored, err, want)
	}
}

func TestANameCannotPoseAsSomethingElse(t *testing.T) {
	for want, names := range map[reason.Kind][]string{
		"":                    {"Ann", "Mary-Jo O’Neil Jr.", "李明", "Abbot", "Hostetler", "You Young", strings.Repeat("é", 40)},
		reason.BadName:        {"", "2nd", "ann@example.org", "Ann\nBob", "Ann [x]", "a\u202eb", "bcdfghjkmnpqrstvwx", strings.Repeat("é", 41)},
		reason.MisleadingName: {"The Host", "you", "Casefile", "ho\u200dst", "ｂｏｔ"},
	} {
		for _, name := range names {
			if why, _ := errors.AsType[reason.Reason](people.CheckName(name)); why.Kind != want {
				t.Errorf("%q: got %q, want %q", name, why.Kind, want)
			}
		}
	}
}
