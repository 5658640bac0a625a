package referee

import (
	"cmp"
	"errors"
	"time"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/when"
	"casefile/mailer"
	"casefile/parser"
)

const (
	// echoLetters is how many of our latest letters a reply is compared with.
	echoLetters = 20
	// maxWordsKept is how much of a reply's own words the inbox table records.
	maxWordsKept = 4096
)

func (in inbound) sender() string { return in.mail.From.Email }

// listen reads a known sender's mail, and plays it, proposes it or says why it can do neither.
func (in inbound) listen(pass store.Token, roles ...role) error {
	in.mail.record.Proven = in.vouchedFor()
	h, err := in.hear(pass, roles...)
	if err != nil {
		return err
	}
	if answer, refused := in.refuseUnread(); refused {
		return in.turnDown(h.sender, answer)
	}
	returned := table.Nothing
	if r, seated := h.sender.(seatRole); seated && h.mail.With(h.Orders...).IsForTurn() &&
		(h.Certainty != parser.Sure || r.freshness(h.best()) != table.Fresh) {
		if returned = r.t.Return(r.from); returned != table.Nothing { // other orders are legal now
			in.cause.role, in.cause.turn = r, true
			if h, err = in.hear(pass, r); err != nil {
				return err
			}
		}
	}
	mayBeMachine := h.repeated || h.sender.stopped() && h.Certainty != parser.Sure
	in.mail.aboutStop = h.best().Has(game.Stop) || h.sender.stopped()
	effect, err := in.respond(h)
	if mail := h.best(); err == nil && !in.movedOn() && (effect == table.Nothing && mail.IsForTurn() || mail.Has(game.Say, game.Team)) {
		var before string
		before, err = in.tx.LatestWords(in.sender())
		in.cause.repeat = h.Certainty == parser.Sure && before == in.mail.record.Detail
	}
	return errors.Join(err, in.account(max(returned, effect), h.rank() > 0 && !mayBeMachine))
}

// obey carries out the orders for a role, and then those that are about the person.
// setAside is what came with them, and will cast no doubt another time (R1).
func (x *transaction) obey(sender role, mail table.Mail, setAside []string) (table.Effect, error) {
	x.cause.sender, x.cause.role = mail.From, sender
	x.cause.turn = x.cause.turn || mail.AnswersQuestion()
	if r, inLeague := sender.(leagueRole); inLeague && r.l.IsOfficer(r.from) && len(mail.Local()) > 0 {
		x.cause.steering = mail.Local()[0].Verb
	}
	if mail.Has(game.NewAddress) {
		return x.askToMove(sender, mail)
	}
	zone, err := zoneOf(mail)
	var watchers []*lobby.Invitation
	if err = cmp.Or(err, refuseStop(sender, mail), refuseChosenName(sender, mail)); err == nil {
		watchers, err = x.watchersIn(sender, mail)
	}
	if store.Unavailable(err) {
		return table.Nothing, err
	} else if err != nil {
		tell(sender, mail.Impossible(err))
		return table.Nothing, nil
	}
	mail.Now = mail.Now.In(zone)
	effect, taken, err := sender.obey(mail)
	if err != nil || !taken {
		return effect, err
	}
	if mail.Has(game.Timezone) {
		err = x.tx.SetZone(mail.From, zone.String())
		for _, t := range x.tables {
			t.SetZone(mail.From, zone.String())
		}
	}
	stopEffect, stopErr := x.stopOrRestart(sender, mail)
	return max(effect, stopEffect), errors.Join(err, stopErr, x.rename(mail), x.inviteWatchers(watchers), x.tx.AddFamiliar(mail.From, setAside, x.now))
}

// zoneOf is the sender's time zone, which the mail itself may change.
func zoneOf(mail table.Mail) (zone *time.Location, err error) {
	zone = mail.Now.Location()
	for _, order := range mail.Reading.Orders {
		if order.Verb == game.Timezone && err == nil {
			zone, err = when.Zone(order.Text)
		}
	}
	return zone, err
}

// turnDown answers a mail that was not read for orders. It may have been a
// change of mind, so nothing of its sender's is now played without a yes (R3).
func (in inbound) turnDown(sender answerer, answer table.Answer) error {
	answer.Direct, answer.InReplyTo = true, in.mail.MessageID
	asked, err := in.stopHolds(in.sender(), answer.InReplyTo)
	if !asked {
		tell(sender, answer)
	}
	return errors.Join(err, in.account(table.Nothing, false))
}

// account records a mail's effect, and rations the answer to one that did not move a game on.
func (in inbound) account(effect table.Effect, hasOrders bool) (err error) {
	if in.mail.conclude(store.Played); effect == table.Nothing {
		in.mail.conclude(store.Answered)
	}
	switch {
	case in.mail.overRation:
		if in.allowance, err = in.spend(turnedAway(), in.sender()); in.allowance == lastOne {
			in.allowance = plenty // the refusal has its own warning
		}
	case in.cause.reread && len(in.tables)+len(in.leagues) > 0: // it gets no answer
	case in.movedOn(), in.asksAfresh(): // the answer may hold a question, and is rationed with the other letters
	case in.cause.repeat:
		in.allowance, err = in.spend(forRepeats(), in.sender())
	case effect != table.Nothing:
		in.allowance, err = in.spend(forAsides(), in.sender())
	case !hasOrders:
		in.allowance, err = in.spend(withoutOrders(), in.sender())
	default:
		in.allowance, err = in.spend(withOrders(), in.sender())
	}
	return err
}

// refuseUnread gives the answer to a mail whose words cannot be read or trusted.
func (in inbound) refuseUnread() (answer table.Answer, refused bool) {
	switch {
	case !in.vouchedFor():
		answer.Trouble = table.Unauthenticated
	case in.mail.overRation:
		answer.Trouble, answer.Why = table.Impossible, reason.Reason{Kind: reason.TooManyLetters}
	case errors.Is(in.mail.fault, mailer.ErrEncrypted):
		answer.Trouble = table.Encrypted
	case errors.Is(in.mail.fault, mailer.ErrWinmail):
		answer.Trouble, answer.Why = table.Unreadable, reason.Reason{Kind: reason.Winmail}
	case in.mail.fault != nil:
		answer.Trouble, answer.Why = table.Unreadable, in.mail.fault
	}
	return answer, answer.Refused()
}
