package notice

import (
	"slices"

	"casefile/game"
	"casefile/internal/table"
)

// Messages are private talk for the reader, from the host or from a seat.
type Messages []table.Message

func (Messages) section() {}

func (d *dueLetters) messages(wanted func(table.Message) bool) (found Messages) {
	for _, message := range d.outcome.Messages {
		if wanted(message) {
			found = append(found, message)
		}
	}
	return found
}

func (d *dueLetters) fromHost(seat *table.Seat) Messages {
	return d.messages(func(m table.Message) bool { return m.From == "" && m.Seat == seat.Number })
}

// forHost divides what seats wrote to the host between the host's letter and
// their seat's. One who plays has it in the seat's if that goes anyway, so as to get one mail.
func (d *dueLetters) forHost() (asHost, asPlayer Messages) {
	all := d.messages(func(m table.Message) bool { return m.From != "" })
	if seat, member := d.Member(d.Host); all != nil && seat != nil && !member.Stopped() && !d.Ended() {
		if answer, answered := d.outcome.Answers[d.Host]; answered && !answer.Empty || d.isDue(seat, member) {
			return nil, all
		}
	}
	return all, nil
}

// hearsAfterwards reports whether another seat has just spoken in a game that was over, where no later letter would bring it.
func (d *dueLetters) hearsAfterwards(seat *table.Seat) bool {
	return d.Play.Waiting().Seat == 0 && slices.ContainsFunc(d.NewEvents(), func(e game.Event) bool {
		said, isSaid := e.Fact.(game.Said)
		return isSaid && said.Seat != seat.Number
	})
}
