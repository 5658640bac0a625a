package referee

import (
	"errors"

	"casefile/internal/conversation"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/ration"
	"casefile/internal/table"
	"casefile/mailer"
	"casefile/parser"
)

// asksForGame reports whether a person's mail has "new game" as its subject or
// its first line. A mail with a token must hold nothing else, or an order would be lost.
func (in inbound) asksForGame(hasToken bool) bool {
	a := in.mail
	if hasToken && !in.mayStart() {
		return false
	}
	words := in.Parser(nil, 0).FindWords(a.Subject, a.Plain, a.HTML, nil)
	return in.Parser(nil, 0).StartsGame(words) && (!hasToken || in.Parser(nil, order.Starter).Read(words, parser.Situation{Draft: true, Names: []string{a.From.Name}}).Certainty == parser.Sure)
}

// mayStart reports whether the sender is somebody who may start a game.
func (in inbound) mayStart() bool {
	return (in.Lobby.Names(in.Cause.Sender) || in.Lobby.DomainOf(in.Cause.Sender) != "") && in.vouchedFor()
}

// newGame answers a request for a game with its draft, or else only counts it.
func (in *inbound) newGame() (*conversation.Exchange, error) {
	if welcome, err := in.admitStarter(); !welcome {
		return nil, errors.Join(err, in.Tx.TurnAway())
	}
	s, err := conversation.NewDraft(in.Unit, mailer.Address{Name: in.mail.From.Name, Email: in.Cause.Sender})
	if err != nil {
		return nil, err
	}
	if answer, refused := in.refuseUnread(); refused {
		return in.turnDown(s, answer)
	}
	mail, mailErr := in.prepare(&s, question.Token{})
	e, err := conversation.Read(s, mail)
	if err := errors.Join(mailErr, err); err != nil {
		return nil, err
	}
	err = e.Draft()
	in.Cause.Answer, e.Effect = "", table.Nothing // drafts have their own ration, and anybody could have asked
	return e, err
}

// admitStarter allows only so many drafts, since a sender can be forged. In an open domain
// each forged address is a new one, so those who have never played also share a ration.
func (in inbound) admitStarter() (bool, error) {
	address := in.Cause.Sender
	barred, barredErr := in.Tx.IsBarred(address)
	played, err := in.Tx.HasPlayed(address)
	if err := errors.Join(barredErr, err); err != nil || barred || !in.mayStart() {
		return false, err
	}
	allowed, err := in.Ledger().Allows(ration.Drafts, people.MailboxOf(address))
	if allowed && !in.Lobby.Names(address) && !played && in.authServer == "" {
		return in.Ledger().Allows(ration.Drafts, in.Lobby.DomainOf(address))
	}
	return allowed, err
}
