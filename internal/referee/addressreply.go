package referee

import (
	"errors"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/mailer"
	"casefile/parser"
)

func (x *transaction) newAddressRequest(address, other, league string) store.AddressRequest {
	return store.AddressRequest{Address: address, Other: other, League: league, AskedAt: x.now, Token: token.New(), Open: true}
}

// addressRequestFor returns the request that has been made about two addresses, or else a new one.
func (x *transaction) addressRequestFor(address, other, league string) (r store.AddressRequest, isNew bool, err error) {
	fresh := x.newAddressRequest(address, other, league)
	if err := x.tx.DropAddressRequests(x.now); err != nil {
		return r, false, err
	}
	if r, err = x.tx.AddressRequestLike(fresh); errors.Is(err, store.ErrNotFound) {
		return fresh, true, nil
	}
	return r, false, err
}

// writeAbout sends one party to a request a question or news.
func (x *transaction) writeAbout(r store.AddressRequest, reader string, about notice.Addressing, answer table.Answer) error {
	name, err := x.tx.ChosenName(r.Address)
	if err != nil {
		return err
	}
	about.Name, about.Other, about.League = table.NameOf(mailer.Address{Name: name, Email: r.Address}), r.Other, r.League
	if reader != r.Other || about.Step == notice.Moved { // the new address may be mistyped
		about.Address = r.Address
	}
	if r.League != "" {
		l, err := x.league(r.League)
		if err != nil {
			return err
		}
		about.Team = l.TeamName(r.Address)
	}
	n := notice.To(mailer.Address{Email: reader}).With(about)
	if answer.Direct {
		n = n.WithTrouble(answer.InReplyTo, answer.Trouble, answer.Why)
	}
	x.digests = append(x.digests, n)
	return x.tx.SaveAddressToken(about.Token, reader)
}

// understandAlone reads a mail that is about no game.
func (in inbound) understandAlone(situation parser.Situation) (parser.Understanding, error) {
	words, wordsErr := in.ownWords("")
	familiar, familiarErr := in.tx.Familiar(in.sender())
	box, err := game.StandardBox(game.DefaultVariant)
	if err := errors.Join(wordsErr, familiarErr, err); err != nil {
		return parser.Understanding{}, err
	}
	situation.Names, situation.Familiar = []string{in.mail.From.Name}, familiar
	return parser.New(box.Theme(), parser.Player).Understand(words, situation), nil
}

// routeAddressReply takes the answer to a letter about an address.
func (in inbound) routeAddressReply(pass store.Token) error {
	if err := in.tx.DropAddressRequests(in.now); err != nil {
		return err
	}
	r, err := in.tx.AddressRequest(pass.Token)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if in.sender() != pass.Address {
		return in.strangerAnswers(r)
	}
	answer, refused := in.refuseUnread()
	var word game.Verb
	if !refused {
		if word, err = in.soleWord(); err != nil {
			return err
		}
	}
	about, effect := notice.Addressing{Token: pass.Token}, table.Aside
	switch {
	case word == game.Stop:
		if answered, err := in.stopAbout(&r); answered || err != nil {
			return errors.Join(err, in.account(effect, true))
		}
		about.Step = notice.Barred
	case !r.Open:
		if sender, err := in.likeliestRole(); err != nil {
			return err
		} else if sender != nil { // they may have sent an order
			return in.turnDown(sender, table.Answer{Trouble: table.Impossible, Why: reason.Reason{Kind: reason.AddressSettled}})
		}
		about.Step, effect = notice.Closed, table.Nothing
	case word == game.No:
		about.Step, r.Open = notice.Dropped, false
	case r.League == "" && (word == game.Yes || pass.Token == r.OtherToken && r.Answered || pass.Token == r.Token && r.Confirmed):
		about.Step, answer.Why = in.agreeToMove(&r, pass.Token)
	case word == game.Allow && r.League != "":
		about.Step, answer.Why = in.allowInLeague(&r)
	default:
		about.Step, about.Again, effect = questionOf(r, pass.Token), true, table.Nothing
	}
	if err := unlessReason(answer.Why); err != nil && !refused {
		return err
	}
	if about.Step == notice.Moved || about.Step == notice.Allowed {
		effect = table.Progress
	} else if word == "" {
		effect = table.Nothing
	}
	if r.Token != "" {
		err = in.tx.SaveAddressRequest(r)
	}
	answer.Direct, answer.InReplyTo = true, in.mail.MessageID
	return errors.Join(err, in.writeAbout(r, in.sender(), about, answer), in.account(effect, word != ""))
}

// soleWord is the one order that a mail gives, or "". Only a sure "allow" or "stop" counts.
func (in inbound) soleWord() (game.Verb, error) {
	understood, err := in.understandAlone(parser.Situation{Proposed: true})
	best := heard{Understanding: understood}.best()
	firm := understood.Certainty == parser.Sure || understood.Certainty == parser.Likely && best.Has(game.Yes, game.No)
	if err != nil || !firm || len(best.Reading.Orders) != 1 {
		return "", err
	}
	return best.Reading.Orders[0].Verb, nil
}

func questionOf(r store.AddressRequest, sent string) notice.Step {
	switch inLeague := r.League != ""; {
	case sent == r.OtherToken:
		return notice.AskNew
	case sent == r.Token && inLeague:
		return notice.AskMember
	case sent == r.Token:
		return notice.AskOld
	case inLeague:
		return notice.AskKeeper
	}
	return notice.AskHost
}

// stopAbout drops a request and bars the sender's invitations. If they play, it
// stops that mail too, and reports that the game or the league has answered.
func (in inbound) stopAbout(r *store.AddressRequest) (answered bool, err error) {
	sender, err := in.likeliestRole()
	if r.Open = false; r.Token != "" {
		err = errors.Join(err, in.tx.SaveAddressRequest(*r))
	}
	_, hosts := sender.(hostRole)
	if err = errors.Join(err, in.bar(in.sender(), true)); err != nil || sender == nil || hosts {
		return false, err
	}
	mail := table.Mail{From: in.sender(), MessageID: in.mail.MessageID, Token: sender.pass().Token, Now: in.now}
	_, err = in.obey(sender, mail.With(game.Order{Verb: game.Stop}), nil)
	return true, err
}

// strangerAnswers is for a member who can reply only from the address that they were asked about.
func (in inbound) strangerAnswers(r store.AddressRequest) error {
	if !r.Open || r.League == "" || in.sender() != r.Other {
		return nil
	}
	l, err := in.league(r.League)
	if err != nil {
		return err
	}
	return in.strangerInLeague(l, r.Address)
}

func (in inbound) allowInLeague(r *store.AddressRequest) (notice.Step, error) {
	l, err := in.league(r.League)
	if r.Open = false; err == nil {
		err = l.AddTeamMate(r.Address, r.Other)
	}
	if err != nil {
		return notice.Dropped, err
	}
	return notice.Allowed, nil
}
