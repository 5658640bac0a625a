package lobby

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/internal/table/rules"
	"casefile/mailer"
)

// Settings are a host's choices for the games that are started by mail.
type Settings struct {
	// OpenTo is the addresses and the "@domains" that may start one (T1).
	OpenTo []string
	// Games is the defaults for their rules.
	Games rules.Choices
	// Host hosts them, and Own is the daemon's address.
	Host, Own string
}

// Names reports whether an address is the host's, or is listed by itself.
func (s Settings) Names(address string) bool {
	return table.SameMailbox(address, s.Host) ||
		slices.ContainsFunc(s.OpenTo, func(entry string) bool { return entry[0] != '@' && table.SameMailbox(address, entry) })
}

// DomainOf returns the listed domain that an address is in, or "".
func (s Settings) DomainOf(address string) string {
	if _, domain, _ := strings.Cut(address, "@"); slices.Contains(s.OpenTo, "@"+domain) {
		return "@" + domain
	}
	return ""
}

// NewDraft is a game with only its starter in it. It is Blank until it has been given orders.
func NewDraft(id string, starter mailer.Address, s Settings, now time.Time) (*Invitation, error) {
	i := &Invitation{ID: id, Kind: NewGame, Phase: Blank, Due: now.Add(AnswerTime), People: []*Person{newPerson(starter)}}
	return i, i.reset(s)
}

// Amends reports whether an order only changes what a draft says.
func Amends(order game.Order) bool {
	return slices.Contains([]game.Verb{game.NewGame, game.InvitePeople, game.NameGame, game.AddBots, game.PickVariant, game.Pace}, order.Verb)
}

func (i *Invitation) reset(s Settings) error {
	plan, err := rules.Choices{}.Plan(s.Games)
	plan.Host, i.People, i.Bots = s.Host, i.People[:1], 0
	i.adopt(plan)
	return err
}

func (i *Invitation) adopt(plan table.Plan) {
	i.Box, i.Setup = plan.Box, Setup{Host: plan.Host, Terms: plan.Terms, Refutation: plan.Rules.Refutation,
		Dice: plan.Rules.Dice, HostPlays: plan.Rules.HostPlays, Seed: plan.Seed}
}

func (i *Invitation) amend(order game.Order, s Settings) (err error) {
	switch {
	case i.Kind == Rematch && order.Verb != game.NameGame:
		return reason.Reason{Kind: reason.RematchIsTheSame}
	case i.Phase == Open && (order.Verb == game.NewGame || order.Verb == game.PickVariant || order.Verb == game.Pace):
		return reason.Reason{Kind: reason.RulesAreSent}
	case i.Phase == Blank:
		i.Phase = Draft
	}
	switch order.Verb {
	case game.NewGame:
		return i.reset(s)
	case game.InvitePeople:
		return i.add(order.Text, s.Own)
	case game.NameGame:
		i.Terms.Name = order.Text
		return checkGameName(order.Text)
	case game.AddBots:
		if i.Bots, err = strconv.Atoi(order.Text); err != nil || i.Bots < 0 || i.Bots >= game.MaxSeats {
			return reason.Reason{Kind: reason.BadBots, Text: order.Text, Limit: game.MaxSeats - 1}
		}
		return nil
	}
	return i.choose(order, s.Games)
}

// choose sets the variant or the pace, and takes all that follows from them from the host's defaults.
func (i *Invitation) choose(order game.Order, defaults rules.Choices) error {
	variant, pace := i.Box.Theme().Variant, rules.Classic
	if i.Terms.Brisk {
		pace = rules.Brisk
	}
	word, known := strings.ToLower(order.Text), []string{rules.Classic, rules.Brisk}
	if order.Verb == game.Pace {
		pace = word
	} else {
		variant, known = game.Variant(word), nil
		for _, v := range game.Variants() {
			known = append(known, string(v))
		}
	}
	if !slices.Contains(known, word) {
		return reason.Reason{Kind: reason.NoSuchSetting, Name: string(order.Verb), Text: order.Text, Items: known}
	}
	plan, err := rules.Choices{Pace: &pace}.Plan(defaults)
	if err == nil && plan.Box.Theme().Variant != variant { // the host's theme is for their own variant
		plan, err = rules.Choices{Pace: &pace, Variant: &variant, Theme: new("")}.Plan(defaults)
	}
	plan.Host, plan.Terms.Name = i.Host, i.Terms.Name
	i.adopt(plan)
	return err
}

func (i *Invitation) add(list, own string) error {
	people, err := mailer.ParseAddresses(list)
	if err != nil {
		return err
	}
	for _, who := range people {
		at := slices.IndexFunc(i.People, func(p *Person) bool { return table.SameMailbox(p.Address, who.Email) })
		switch {
		case table.SameMailbox(who.Email, own):
			return reason.Reason{Kind: reason.OwnMailbox, Name: who.Email}
		case at == 0:
			return reason.Reason{Kind: reason.StarterHasSeat, Name: who.Email}
		case at > 0:
			return reason.Reason{Kind: reason.ListedTwice, Name: who.Email, Text: i.People[at].Address}
		case len(i.People) > invitationsPerGame:
			return i.tooManySeats(len(people))
		}
		i.People = append(i.People, newPerson(who))
	}
	return nil
}

// invitationsPerGame bounds the people who can be asked in turn, as others say no.
const invitationsPerGame = 20

// checkSeats keeps a seat for everybody who may yet say yes.
func (i *Invitation) checkSeats() error {
	people := len(slices.DeleteFunc(slices.Clone(i.People), func(p *Person) bool { return p.Reply == No || p.Unreachable }))
	if i.Kind == NewGame && people+i.Bots > i.maxSeats() {
		return i.tooManySeats(people)
	}
	return nil
}

func (i *Invitation) maxSeats() int { return min(game.MaxSeats, len(i.Box.Cards(game.Suspect))) }

func (i *Invitation) tooManySeats(people int) error {
	return reason.Reason{Kind: reason.TooManySeats, Count: people + i.Bots, Limit: i.maxSeats()}
}
