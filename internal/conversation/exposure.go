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
	if len(e.Others) == 0 {
		return nil
	}
	shown, err := e.rolesShown()
	if err != nil {
		return err
	}
	exposure := table.Exposure{}
	for _, who := range e.Others {
		isOutside := func(r role.Role) bool {
			return !slices.ContainsFunc(r.Mates(), func(p *people.Person) bool { return people.SameMailbox(p.Address, who.Email) })
		}
		if !e.Person.Reads(who.Email, time.Time{}) && slices.ContainsFunc(shown, isOutside) {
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

// rolesShown lists the sender's roles in the letter's games, or else its own role. Only a team-mate in each of them may see it.
func (e *Exchange) rolesShown() (shown []role.Role, err error) {
	for _, topic := range e.Letter.Topics {
		if topic.Role != question.Seat && topic.Role != question.Host {
			continue
		}
		s, err := role.For(e.Unit, e.Person, topic, []question.Topic{topic})
		if err != nil {
			return nil, err
		}
		if s.Roles != nil {
			shown = append(shown, s.Roles[0].Role)
		}
	}
	if shown == nil {
		shown = append(shown, e.Roles[0].Role)
	}
	return shown, nil
}
