package referee

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
	"casefile/parser"
)

// A sender can be forged, so "new game" brings only a draft, to that address
// alone, and only so many (T2). In an open domain each forged address is a new
// one, so those who have never played also share a ration.
func drafts() ration         { return ration{"drafts", 10} }
func draftsInDomain() ration { return ration{"domain-drafts", 10} }

// asksForGame reports whether a person's mail has "new game" as its subject or
// its first line. A mail with a token must hold nothing else, or an order would be lost.
func (in inbound) asksForGame(hasToken bool) bool {
	a := in.mail
	if a.Kind != mailer.Personal || hasToken && !in.mayStart() {
		return false
	}
	if !strings.Contains(strings.ToLower(a.Subject+cmp.Or(a.Plain, a.HTML)), "game") { // which spares most mail a reading
		return false
	}
	words := parser.FindWords(a.Subject, a.Plain, a.HTML, nil)
	return words.StartsGame() && (!hasToken ||
		parser.New(game.Theme{}, parser.Starter).Understand(words, parser.Situation{Names: []string{a.From.Name}}).Certainty == parser.Sure)
}

func (r *Referee) lobbySettings() lobby.Settings {
	return lobby.Settings{OpenTo: r.OpenTo, Games: r.Games, Host: r.HostAddress, Own: r.Address.Email}
}

// mayStart reports whether the sender is somebody who may start a game (T1).
func (in inbound) mayStart() bool {
	s := in.lobbySettings()
	return (s.Names(in.sender()) || s.DomainOf(in.sender()) != "") && in.vouchedFor()
}

// newGame answers a request for a game with its draft, or else only counts it.
func (in inbound) newGame() error {
	if welcome, err := in.admitStarter(); err != nil {
		return err
	} else if !welcome {
		return in.tx.TurnAway()
	}
	i, err := lobby.NewDraft(token.New(), in.mail.From, in.lobbySettings(), in.now)
	if err != nil {
		return err
	}
	in.invitations = append(in.invitations, i)
	in.mail.conclude(store.Answered)
	sender := lobbyRole{in.transaction, i, in.sender()}
	h, err := in.hear(sender.pass(), sender)
	if err := errors.Join(err, in.tx.LookUpPeople(i)); err != nil {
		return err
	}
	if answer, refused := in.refuseUnread(); refused {
		answer.Direct, answer.InReplyTo = true, in.mail.MessageID
		sender.answer(answer)
		return nil
	}
	// Nothing else in a mail that anybody could have written is obeyed, least of all a yes.
	mail := onlyAmendments(h, draftMail(h))
	mail.Reading.Orders = slices.Insert(without(mail.Reading.Orders, game.NewGame), 0, game.Order{Verb: game.NewGame})
	_, err = in.amendDraft(sender, mail, nil)
	return err
}

func (in inbound) admitStarter() (bool, error) {
	barred, barredErr := in.isBarred(in.sender())
	played, err := in.tx.HasPlayed(in.sender())
	if err := errors.Join(barredErr, err); err != nil || barred || !in.mayStart() {
		return false, err
	}
	left, err := in.spend(drafts(), table.MailboxOf(in.sender()))
	if s := in.lobbySettings(); err == nil && left != usedUp && !s.Names(in.sender()) && !played && in.AuthServer == "" {
		left, err = in.spend(draftsInDomain(), s.DomainOf(in.sender()))
	}
	return left != usedUp, err
}

// draftMail is the best reading of a mail about a draft. The draft is itself a
// proposal, which is shown again after each change, so no other is made.
func draftMail(h heard) table.Mail {
	mail := h.best()
	if h.Certainty != parser.Sure && len(h.Orders) > 0 {
		mail = h.mail.With(h.Orders...)
	}
	mail.Reading.Problems = h.Problems
	// The draft asks who will play, so a bare list of addresses answers it.
	if words := strings.Fields(h.text); !mail.Has(game.InvitePeople) && len(words) > 0 && strings.Contains(words[0], "@") {
		if list := h.reread(string(game.InvitePeople)+" "+h.text, false); list.Certainty == parser.Sure {
			mail = h.mail.With(list.Orders...)
		}
	}
	return mail
}

// onlyAmendments leaves out a mail's other orders, and marks it if they or any other words go unused.
func onlyAmendments(h heard, mail table.Mail) table.Mail {
	before := len(mail.Reading.Orders)
	mail.Reading.Orders = slices.DeleteFunc(mail.Reading.Orders, func(o game.Order) bool { return !lobby.Amends(o) })
	mail.PartUnused = len(mail.Reading.Orders) < before || len(h.Orders) > 0 && h.Certainty == parser.Guess
	return mail
}

// listenToDraft takes only a sure yes, and holds none, so that no auto-responder can send the invitations.
func (in inbound) listenToDraft(sender lobbyRole, pass store.Token) error {
	h, err := in.hear(pass, sender)
	if err != nil {
		return err
	}
	if answer, refused := in.refuseUnread(); refused {
		return in.turnDown(sender, answer)
	}
	mail, effect := draftMail(h), table.Nothing
	switch {
	case isSilenced(sender, mail):
	case h.Certainty != parser.Sure && mail.Has(game.Yes):
		sender.answer(mail.Impossible(reason.Reason{Kind: reason.PlainYes}))
	case h.Certainty != parser.Sure: // only what the next letter shows, and can take back
		mail = onlyAmendments(h, mail)
		fallthrough
	default:
		effect, err = in.amendDraft(sender, mail, h.SetAside)
	}
	return errors.Join(err, in.account(effect, h.rank() > 0 && !h.repeated))
}

// amendDraft obeys a mail, in which the other addresses in To and Cc are invited too.
func (in inbound) amendDraft(sender lobbyRole, mail table.Mail, setAside []string) (table.Effect, error) {
	copied, err := slices.Clone(in.mail.Addressees), in.mail.BadAddressee
	if err != nil {
		sender.answer(mail.Impossible(err))
		return table.Nothing, nil
	}
	if spare, err := sender.i.After(mail, in.lobbySettings()); err == nil && spare.Phase != lobby.Cancelled {
		copied = slices.DeleteFunc(copied, func(who mailer.Address) bool {
			return spare.Person(who.Email) != nil || table.SameMailbox(who.Email, in.sender()) || table.SameMailbox(who.Email, in.Address.Email)
		})
		var list []string
		for _, who := range copied {
			list = append(list, who.String())
		}
		if list != nil {
			mail.Reading.Orders = append(mail.Reading.Orders, game.Order{Verb: game.InvitePeople, Text: strings.Join(list, ", ")})
		}
	}
	if answer := mail.Answer(); answer.Refused() {
		sender.answer(answer)
		return table.Nothing, nil
	}
	return in.obey(sender, mail, setAside)
}
