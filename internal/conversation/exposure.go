package conversation

import (
	"slices"
	"time"

	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/role"
	"casefile/internal/table"
)

// RetireIfExposed stops the letter's token from working if the reply also went to outsiders, and has the answer say so.
// A draft's Cc invites, and a draft holds no secret, so there the next letter simply brings a fresh token.
func (e *Exchange) RetireIfExposed() error {
	exposure := table.Exposure{}
	for _, who := range e.Others {
		isMate := func(r role.Held) bool {
			return slices.ContainsFunc(r.Mates(), func(p *people.Person) bool { return people.SameMailbox(p.Address, who.Email) })
		}
		if !e.Person.Reads(who.Email, time.Time{}) && !isMate(e.Roles[0]) {
			exposure.To = append(exposure.To, who.Email)
		}
	}
	if exposure.To == nil {
		return nil
	}
	for _, topic := range slices.Backward(e.Letter.Topics) {
		if topic.Role == question.Seat || topic.Role == question.Host {
			exposure.Role = topic.Role
		}
	}
	if guest, invited := e.Roles[0].Role.(role.Guest); !invited || !guest.Invitation.IsDraft() {
		e.exposed = &exposure
	}
	return e.Tx.RetireToken(e.Letter.Text)
}
