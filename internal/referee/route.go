package referee

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"casefile/internal/conversation"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/ration"
	"casefile/internal/reason"
	"casefile/internal/restore"
	"casefile/internal/role"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/mailer"
	"casefile/parser"
)

// route finds out whom a mail is from, and what proof it has of that.
func (in *inbound) route() error {
	a := in.mail
	if a.Kind == mailer.Bounce {
		return in.noteBounce()
	}
	shaped := tokensIn(a.Recipients, a.Subject, a.References)
	letter, letterErr := firstValid(in.Tx, shaped)
	restored, restoreErr := in.Tx.Restore()
	reader, readerErr := in.reader(letter)
	known, err := in.Tx.PersonAt(a.From.Email)
	if err := errors.Join(letterErr, restoreErr, readerErr, err); err != nil {
		return err
	}
	// A reply to a letter that a restore has undone has a token that the database never knew.
	lost := letter.Text == "" && shaped != nil && restore.MayHaveUndone(restored, a.delivery.Arrived)
	if isReply := letter.Text != "" || lost; a.From.Email == "" || people.SameMailbox(a.From.Email, in.Address.Email) || a.FaultyFrom && !isReply {
		if a.FaultyFrom { // with no token to bear it out, its sender cannot be told
			a.From.Email, a.record.Sender = "", ""
		}
		return nil
	} else if isReply && a.Kind == mailer.Listed {
		a.Kind = mailer.Personal
	}
	if lost && known == nil {
		known, err = in.soleSpelling()
	}
	if letter.Text != "" {
		a.conclude(store.Ignored)
	}
	p := cmp.Or(reader, known)
	if err := errors.Join(err, in.readUnsubscribe(shaped, reader), in.readCalendarAnswer(p, letter)); err != nil || a.Kind != mailer.Personal {
		return err
	}
	if in.Cause.Sender = a.From.Email; p != nil {
		in.Cause.Sender, a.record.Sender = p.Address, p.Address
	}
	if restored.Untold != nil {
		return in.keepForRestore(p, letter, reader != nil && !letter.Retired || lost)
	}
	if err := in.noteWriters(p, letter, reader != nil); err != nil {
		return err
	}
	e, err := in.converse(p, letter, reader != nil, lost)
	if err == nil {
		in.conclude(e)
	}
	return err
}

// noteWriters suspends the planned accusations of whoever may have written a mail. Unless that is proven, it is
// anybody who reads its mailbox, and the owner of its token, who may be writing from elsewhere.
func (in *inbound) noteWriters(p *people.Person, letter question.Token, isReader bool) (err error) {
	writers := []*people.Person{p}
	if !isReader {
		writers, err = in.Tx.PeoplePlanningToAccuse()
		writers = slices.DeleteFunc(writers, func(other *people.Person) bool {
			return !other.Reads(in.mail.From.Email, time.Time{}) && (other != letter.Person || letter.Retired)
		})
	}
	if written := in.mail.written(); p != nil && written.After(p.WroteAt) {
		p.WroteAt = written
	}
	if err == nil {
		in.suspended, err = conversation.Suspend(in.Unit, writers)
	}
	return err
}

// converse deals with a person's mail. It returns the exchange, if the mail led to one.
func (in *inbound) converse(p *people.Person, letter question.Token, isReader, lost bool) (*conversation.Exchange, error) {
	s, err := in.rolesIn(letter, p)
	switch {
	case err != nil:
		return nil, err
	case !letter.Question.Is(question.Draft) && !isDraft(s) && in.asksForGame(letter.Text != ""):
		return in.newGame()
	case isReader && !letter.Retired:
		return in.fromReader(s, letter)
	case isReader && s.Roles != nil:
		return in.turnDown(s, table.Answer{}.Refusing(reason.Reason{Kind: reason.RetiredToken}))
	case s.Roles != nil: // somebody else's letter, from a person who has their own
		return in.turnDown(s, table.Answer{Trouble: table.NoToken})
	case letter.Text == "" || isReader:
		return in.withoutToken(p, lost)
	case letter.Retired || !in.vouchedFor():
		return nil, nil
	}
	owner, err := in.rolesIn(letter, letter.Person)
	if err != nil {
		return nil, err
	}
	var words parser.Words
	if _, refused := in.refuseUnread(); !refused {
		words = in.Parser(nil, 0).FindWords(in.mail.Subject, in.mail.Plain, in.mail.HTML, nil)
	}
	return nil, conversation.Stranger(owner, letter, in.mail.From.Email, words)
}

func isDraft(s role.Sender) bool {
	return slices.ContainsFunc(s.Roles, func(r role.Held) bool {
		guest, invited := r.Role.(role.Guest)
		return invited && guest.Invitation.IsDraft()
	})
}

// fromReader takes the mail of the person to whom its letter was sent.
func (in *inbound) fromReader(s role.Sender, letter question.Token) (e *conversation.Exchange, err error) {
	in.mail.record.Proven = in.vouchedFor()
	isDigest, gone := len(letter.Topics) > 0 && letter.Topics[0].Role == question.Digest, s.Roles == nil && len(letter.Topics) > 0
	if isDigest || s.Roles == nil {
		s = conversation.DigestReader(in.Unit, s.Person, letter)
	}
	mail, err := in.prepare(&s, letter)
	answer, refused := in.refuseUnread()
	switch {
	case err != nil:
		return nil, err
	case refused:
		e, err = conversation.Unread(s, mail)
	case isDigest:
		e, err = conversation.ReadDigestReply(s, mail)
	default:
		e, err = conversation.Read(s, mail)
	}
	if err != nil || gone && !e.Orders.Is(order.Stop) && (!e.Orders.Is(order.Back) || !e.Person.HasStopped) { // as from a player who has been replaced
		return nil, err
	}
	if in.vouchedFor() {
		err = e.RetireIfExposed()
	}
	if refused {
		e.TurnDown(answer)
		return e, err
	}
	in.suspended = in.suspended.Spare(e)
	return e, errors.Join(err, e.Respond())
}

func (in *inbound) turnDown(s role.Sender, answer table.Answer) (*conversation.Exchange, error) {
	e, err := conversation.Unread(s, conversation.Mail{MessageID: in.mail.MessageID})
	if err == nil {
		e.TurnDown(answer)
	}
	return e, err
}

// withoutToken sends a person their current letter. Strangers get nothing. Anybody could have written the
// mail, so chat in it is neither quoted nor offered on, and a guest's answer brings their letter once a day.
func (in *inbound) withoutToken(p *people.Person, lost bool) (*conversation.Exchange, error) {
	if p == nil {
		return nil, nil
	}
	s, err := role.Likeliest(in.Unit, p)
	guest, guestErr := in.awaitedGuest(p)
	if err := errors.Join(err, guestErr); err != nil {
		return nil, err
	}
	current := s.Roles
	if s.Roles = slices.Concat(current, guest); s.Roles == nil {
		s = conversation.DigestReader(in.Unit, p, question.Token{})
	}
	mail, err := in.prepare(&s, question.Token{})
	_, unreadable := in.refuseUnread()
	if unreadable {
		mail.Words = parser.Words{}
	}
	e, readErr := conversation.Read(s, mail)
	if err := errors.Join(err, readErr); err != nil {
		return nil, err
	}
	in.suspended = in.suspended.Spare(e)
	answer := table.Answer{Trouble: table.NoToken}
	switch {
	case lost && e.Certainty == parser.Sure && (e.Orders.Is(order.Stop) || e.Orders.Is(order.Back) && p.HasStopped): // they ask only for no mail, or their own
		return e, e.Respond()
	case guest != nil && e.Best().Has(order.Yes, order.No): // as from Reply All to the starter's own mail
		if allowed, err := in.Ledger().Allows(ration.InvitedAgain, p.Address); !allowed {
			return nil, err
		}
		e.Roles = guest
	case current == nil:
		return nil, nil
	case lost:
		answer = table.Answer{}.Refusing(reason.Reason{Kind: reason.UndoneLetter})
	case e.IsChat() && e.Doubt.Cause == "" && mail.Words.Text != "":
		answer.Chat = &table.Chat{}
	}
	e.TurnDown(answer)
	return e, nil
}

// awaitedGuest finds an invitation, to a game or from a league, that waits for a person's answer.
func (in inbound) awaitedGuest(p *people.Person) ([]role.Held, error) {
	ids, err := in.Tx.OpenInvitationsOf(p)
	open, err := store.LoadEach(ids, err, in.Invitation)
	names, leaguesErr := in.Tx.LeaguesOf(p)
	leagues, leaguesErr := store.LoadEach(names, leaguesErr, in.League)
	var roles []role.Role
	for _, i := range open {
		guest, _ := role.GuestOf(in.Unit, i, p)
		roles = append(roles, guest)
	}
	for _, l := range leagues {
		member, _ := role.LeagueOf(in.Unit, l, p)
		roles = append(roles, member)
	}
	if at := slices.IndexFunc(roles, func(r role.Role) bool { return r.AwaitsAnswer() && !r.Stopped() }); at >= 0 {
		return []role.Held{{Role: roles[at], Seen: -1}}, nil
	}
	return nil, errors.Join(err, leaguesErr)
}

// keepForRestore only notes a mail that has come since a backup.
func (in inbound) keepForRestore(p *people.Person, letter question.Token, proven bool) (err error) {
	if p == nil && (proven || in.asksForGame(false) && in.mayStart()) {
		p, err = in.Tx.Enrol(in.mail.From.Email)
	}
	if p == nil {
		return err
	}
	s := role.Sender{Unit: in.Unit, Person: p}
	mail, err := in.prepare(&s, letter)
	if err != nil {
		return err
	}
	in.mail.conclude(store.Ignored)
	in.mail.aboutStop, err = restore.Note(in.Unit, p, mail, in.mail.Subject, proven && in.vouchedFor() && in.mail.fault == nil)
	return err
}

// conclude asks about any accusation that the mail has suspended, and records what came of it.
func (in inbound) conclude(e *conversation.Exchange) {
	in.suspended.Ask(in.Unit)
	if in.mail.overRation {
		in.Cause.Answer = ration.TurnedAway
	}
	if e == nil {
		return
	}
	if in.mail.conclude(store.Played); e.Effect == table.Nothing {
		in.mail.conclude(store.Answered)
	}
	in.mail.aboutStop, in.mail.record.Trace = e.BearsOnStop(), e.Account()
}
