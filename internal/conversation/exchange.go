// Package conversation decides what comes of a mail whose sender is known, as a
// human referee would. It does what is plain, asks when it is not, takes the
// answers to its questions, and never acts on silence.
package conversation

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/question"
	"casefile/internal/ration"
	"casefile/internal/role"
	"casefile/internal/table"
	"casefile/mailer"
	"casefile/parser"
)

// Mail is what the conversation needs of one.
type Mail struct {
	MessageID string
	// Name is the one in its From field.
	Name  string
	Words parser.Words
	// Latest is what was kept of its sender's last two mails, newest first.
	Latest []string
	// Letter is the token of the letter that it answers, or zero if it has none that counts.
	Letter question.Token
	// Disowned says that it failed DMARC.
	Disowned bool
	// Others are the people to whom it also went, apart from us. BadOther says why one could not be read.
	Others   []mailer.Address
	BadOther error
}

// mostKept is how many bytes of a mail's words are kept.
const mostKept = 4096

// Kept is what the inbox table and a question keep of a mail's words.
func Kept(words parser.Words) string {
	all := words.All()
	return strings.ToValidUTF8(all[:min(len(all), mostKept)], "")
}

// Exchange is one mail, as it has been read, and its answer.
type Exchange struct {
	role.Sender
	Mail
	parser.Reading
	// Effect is how much the mail has changed.
	Effect table.Effect

	// asked is the question of the letter that it answers, and standing the sender's open proposal.
	asked, standing *question.Question
	dropped         order.List
	exposed         *table.Exposure
	// answer is the one that it got, and turnedDown says that its words were not acted on.
	answer     table.Answer
	turnedDown bool
	// confirmed says that it is a yes, which is always acknowledged.
	confirmed bool
	// which lists the games that a reply to a digest may be about, if that is still unclear.
	which []notice.Name
}

// Read reads a mail once, against all the orders that its sender may give.
func Read(s role.Sender, mail Mail) (e *Exchange, err error) {
	e = &Exchange{Sender: s, Mail: mail, asked: mail.Letter.Question}
	if err := e.begin(); err != nil {
		return nil, err
	}
	situation := parser.Situation{Names: []string{mail.Name}, Judge: e.refuse, Latest: mail.Latest}
	if e.standing.IsOpen() {
		situation.Standing = e.standing.Orders
	} else if seat, seated := e.Seat(); seated {
		situation.Standing = seat.Seat.Plan.Planned(true)
	}
	if q := e.asked; q.Is(question.Offer) {
		situation.Offered, situation.Proposed = cmp.Or(q.Words, "-"), q.IsOpen() && !e.yesIsTaken(e.Roles[0])
	} else if q != nil && !q.Is(question.WhichGame) {
		situation.Proposed, situation.Final, situation.Earlier = true, q.IsFinal(), q.Words
	}
	if situation.Familiar, err = s.Tx.Signatures(s.Person); err != nil {
		return nil, err
	}
	reader, err := s.Reader(&situation, e.asked.Is(question.Stranger))
	if err == nil {
		e.Reading = reader.Read(mail.Words, situation)
	}
	return e, err
}

// refuse says why a reading could not be carried out. What only answers the letter's question, or takes something back, always can.
func (e *Exchange) refuse(orders order.List) error {
	if e.asked != nil && !e.asked.Is(question.Draft) {
		orders = orders.Without(order.Yes, order.No)
	}
	return e.Check(orders.Without(order.Undo))
}

// Respond plays a sure mail, proposes an unsure one, and settles any question that it answers.
func (e *Exchange) Respond() error {
	if e.Stopped() && !e.Orders.Has(order.Back) {
		return nil
	}
	if err := e.notePresence(); err != nil {
		return err
	}
	if e.Stopped() && e.Certainty != parser.Sure { // the farewell says how to come back
		e.reply(e.Roles[0].Role, table.Answer{})
		return nil
	}
	if e.which != nil && !e.isPersonal() {
		e.askWhichGame()
		return nil
	}
	if answered, err := e.answerQuestion(); answered || err != nil {
		return err
	}
	return e.decide()
}

// answerQuestion hands the mail to the handler for its letter's kind of question, which reports whether that was all there was to it.
func (e *Exchange) answerQuestion() (answered bool, err error) {
	if e.IsDrafting() {
		return true, e.answerDraft(e.Roles[0].Role.(role.Guest), false)
	}
	switch q := e.asked; {
	case q.Is(question.Proposal, question.Accusation):
		return e.answerProposal()
	case q.Is(question.Pause):
		return e.answerPause()
	case q.Is(question.Offer):
		return e.answerOffer()
	case q.Is(question.Move), e.Roles[0].Parts() == order.Somebody && len(e.Letter.Topics) == 0:
		return e.answerMove()
	}
	return e.answerStranger()
}

// notePresence takes what any mail shows, whatever it says: that its sender is there, and what they are called.
func (e *Exchange) notePresence() error {
	if seat, seated := e.Seat(); seated && e.Orders.Any(order.OfTurn) && !e.Disowned && !e.Stopped() && seat.Table.Return(seat.Seat) {
		if e.Effect, e.Cause.Turn = table.Progress, seat.Table; !e.Person.AwayFrom.After(e.At) {
			e.Person.AwayUntil = time.Time{}
		}
	}
	member, name := e.Roles[0].Member(), strings.Join(strings.Fields(e.Name), " ")
	if member.Mailbox().Name == "" && name != "" && e.RefuseName(name) == nil {
		member.Given = lobby.NameToShow(mailer.Address{Name: name})
	}
	if guest, invited := e.Roles[0].Role.(role.Guest); invited && e.Best().Has(order.Yes, order.No) { // even if it comes too late
		return e.Ledger().Answered(guest.Invitation.Starter().Address, e.Person.Address)
	}
	return nil
}

// TurnDown answers a mail that is not read for orders, unless its sender has stopped.
func (e *Exchange) TurnDown(answer table.Answer) {
	by := e.Roles[0].Role
	if seat, seated := e.Seat(); seated && seat.AwaitsAnswer() && !by.AwaitsAnswer() { // the mail may have been its move
		by = seat
	}
	if !e.Stopped() {
		e.reply(by, answer)
	}
	e.Cause.Answer, e.turnedDown = ration.NoOrders, true
}

// Unread begins the exchange for a mail whose words cannot be read or trusted.
func Unread(s role.Sender, mail Mail) (*Exchange, error) {
	e := &Exchange{Sender: s, Mail: mail, Reading: parser.Reading{Certainty: parser.None}}
	return e, e.begin()
}

// begin does what needs no words. Any mail from a guest may be meant for their invitation, whichever letter it answers.
func (e *Exchange) begin() error {
	for _, r := range e.Roles {
		if guest, invited := r.Role.(role.Guest); invited {
			guest.Guest.WroteBack = true
		}
	}
	return e.findStanding()
}

// BearsOnStop reports whether a restore would need this mail, to tell whether its sender has stopped.
func (e *Exchange) BearsOnStop() bool {
	return e.Best().Has(order.Stop, order.Back) || e.dropped.Has(order.Stop) || e.Person.HasStopped
}

// reply is the one way to answer the sender. It puts any proposal that still stands again.
func (e *Exchange) reply(by role.Role, answer table.Answer) {
	if answer.Question == nil && e.stands(e.standing) {
		if by.AsksYesOrNo() && !answer.Alone { // or one letter would ask two things of a yes
			e.drop()
		} else {
			answer.Question, answer.Again = e.standing, true
		}
	}
	answer.Direct, answer.InReplyTo, answer.Exposed = true, e.MessageID, e.exposed
	answer.Alone, answer.Doubted = answer.Alone && answer.Question != nil, e.Disowned
	answer.Dropped = slices.Concat(e.dropped, answer.Dropped)
	answer.Empty = answer.Empty && answer.Question == nil && answer.Exposed == nil && len(answer.Dropped) == 0
	e.heedLanguage(&answer)
	by.Answer(answer)
	e.answer, e.Cause.Answer = answer, e.policy()
	switch by := by.(type) {
	case role.Seat:
		if e.Cause.Current = func() notice.Notice { return notice.To(e.Person).WithSeat(by.Table) }; e.Best().Any(order.Answers) && answer.Question == nil {
			e.Cause.Turn = by.Table
		}
	case role.League:
		if by.League.IsOfficer(e.Person) && answer.Played != nil {
			e.Cause.Steering = answer.Played[0].Verb
		}
	}
}

// policy is the ration for the answer, should the mail not have moved a game on.
func (e *Exchange) policy() ration.Policy {
	best, sure := e.Best(), e.Certainty == parser.Sure
	repeated := len(e.Latest) > 0 && e.Latest[0] == Kept(e.Words) // as a machine's would be
	switch {
	case sure && repeated && (e.Effect == table.Nothing && best.Any(order.OfTurn) || best.Has(order.Say, order.Team)):
		return ration.Repeats
	case e.Effect != table.Nothing:
		return ration.Asides
	case e.IsChat(), !sure && (repeated || e.Stopped()):
		return ration.NoOrders
	}
	return ration.Orders
}
