package lobby

import (
	"errors"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/table/rules"
	"casefile/internal/token"
	"casefile/mailer"
)

// Settings are a host's choices for the games that are started by mail.
type Settings struct {
	// OpenTo is the addresses and the "@domains" that may start one.
	OpenTo []string
	// Games is the defaults for their rules.
	Games rules.Choices
	// Host hosts them.
	Host string
}

// Names reports whether an address is the host's, or is listed by itself.
func (s Settings) Names(address string) bool {
	return people.SameMailbox(address, s.Host) ||
		slices.ContainsFunc(s.OpenTo, func(entry string) bool { return entry[0] != '@' && people.SameMailbox(address, entry) })
}

// DomainOf returns the listed domain that an address is in, or "".
func (s Settings) DomainOf(address string) string {
	if _, domain, _ := strings.Cut(address, "@"); slices.Contains(s.OpenTo, "@"+domain) {
		return "@" + domain
	}
	return ""
}

// NewDraft is a game with only its starter in it. It is Blank until it has been given orders.
func NewDraft(starter mailer.Address, s Settings, site table.Site) (*Invitation, error) {
	guest, guestErr := newGuest(site.Directory, starter)
	host, err := site.Directory.Enrol(s.Host)
	i := &Invitation{ID: token.New(), Kind: NewGame, Phase: Blank, Due: site.Now.Add(AnswerTime), People: []*Guest{guest}}
	i.Host = host
	return i, errors.Join(guestErr, err, i.reset(s))
}

func (i *Invitation) reset(s Settings) error {
	plan, err := rules.Choices{}.Plan(s.Games)
	i.People, i.Bots = i.People[:1], 0
	i.adopt(plan)
	return err
}

func (i *Invitation) adopt(plan table.Plan) {
	i.Box, i.Setup = plan.Box, Setup{Host: i.Host, Terms: plan.Terms, Refutation: plan.Rules.Refutation,
		Dice: plan.Rules.Dice, HostPlays: plan.Rules.HostPlays, Seed: plan.Seed}
}

func (i *Invitation) amend(o order.Typed, s Settings, site table.Site) error {
	switch {
	case i.Kind == Rematch && o.Verb != order.NameGame:
		return reason.Reason{Kind: reason.RematchIsTheSame}
	case i.Phase == Open && (o.Verb == order.NewGame || o.Verb == order.PickVariant || o.Verb == order.Pace):
		return reason.Reason{Kind: reason.RulesAreSent}
	case i.Phase == Blank:
		i.Phase = Draft
	}
	i.Revision++
	switch o.Verb {
	case order.NewGame:
		return i.reset(s)
	case order.Language:
		i.Terms.Language = o.Text
		return nil
	case order.InvitePeople:
		return i.add(o.People, site)
	case order.NameGame:
		i.Terms.Name = o.Text
		return checkGameName(o.Text)
	case order.AddBots:
		i.Bots = o.Number
		return nil
	}
	return i.choose(o.Order, s.Games)
}

// choose sets the variant or the pace, and takes all that follows from them from the host's defaults.
func (i *Invitation) choose(o order.Order, defaults rules.Choices) error {
	variant, pace := i.Box.Theme().Variant, i.Terms.Pace()
	if i.Terms.Language != "" {
		defaults.Language = &i.Terms.Language
	}
	if o.Verb == order.Pace {
		pace = o.Text
	} else {
		variant = game.Variant(o.Text)
	}
	plan, err := rules.Choices{Pace: &pace}.Plan(defaults)
	if err == nil && plan.Box.Theme().Variant != variant { // the host's theme is for their own variant
		plan, err = rules.Choices{Pace: &pace, Variant: &variant, Theme: new("")}.Plan(defaults)
	}
	plan.Terms.Name = i.Terms.Name
	i.adopt(plan)
	return err
}

func (i *Invitation) add(listed []mailer.Address, site table.Site) error {
	for _, who := range listed {
		at := slices.IndexFunc(i.People, func(p *Guest) bool { return people.SameMailbox(p.Address, who.Email) })
		switch {
		case people.SameMailbox(who.Email, site.Own):
			return reason.Reason{Kind: reason.OwnMailbox, Name: who.Email}
		case at == 0:
			return reason.Reason{Kind: reason.StarterHasSeat, Name: who.Email}
		case at > 0:
			twice := reason.Reason{Kind: reason.ListedTwice, Name: who.Email}
			if listed := i.People[at].Address; listed != who.Email {
				twice.Text = listed
			}
			return twice
		case len(i.People) > invitationsPerGame:
			return i.tooManySeats(len(listed))
		}
		guest, err := newGuest(site.Directory, who)
		if err != nil {
			return err
		}
		i.People = append(i.People, guest)
	}
	return nil
}

// invitationsPerGame bounds the people who can be asked in turn, as others say no.
const invitationsPerGame = 20

// checkSeats keeps a seat for everybody who may yet say yes.
func (i *Invitation) checkSeats() error {
	seats := len(slices.DeleteFunc(slices.Clone(i.People), func(p *Guest) bool { return p.Reply == No || p.Unreachable }))
	if i.Kind == NewGame && seats+i.Bots > i.maxSeats() {
		return i.tooManySeats(seats)
	}
	return nil
}

func (i *Invitation) maxSeats() int { return min(game.MaxSeats, len(i.Box.Cards(game.Suspect))) }

func (i *Invitation) tooManySeats(seats int) error {
	return reason.Reason{Kind: reason.TooManySeats, Count: seats + i.Bots, Limit: i.maxSeats()}
}
