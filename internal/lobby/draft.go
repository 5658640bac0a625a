package lobby

import (
	"cmp"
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
	i.People, i.Bots, i.Character, i.NotPlaying = i.People[:1], 0, "", false
	i.adopt(plan)
	return err
}

func (i *Invitation) adopt(plan table.Plan) {
	i.Box, i.Setup = plan.Box, Setup{Host: i.Host, Terms: plan.Terms, Refutation: plan.Rules.Refutation,
		Dice: plan.Rules.Dice, HostPlays: plan.Rules.HostPlays, Seed: plan.Seed}
}

func (i *Invitation) amend(o order.Typed, s Settings, site table.Site) error {
	ofGuestsOrName := o.Verb == order.InvitePeople || o.Verb == order.Uninvite || o.Verb == order.NameGame
	switch {
	case i.Kind == Rematch && !ofGuestsOrName:
		return reason.Reason{Kind: reason.RematchIsTheSame}
	case i.Phase == Open && !ofGuestsOrName && o.Verb != order.AddBots && (o.Verb != order.Character || i.NotPlaying):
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
	case order.InvitePeople:
		return i.add(o.People, site)
	case order.NameGame:
		i.Terms.Name = o.Text
		return checkGameName(o.Text)
	case order.AddBots:
		i.Bots = o.Number
	case order.Uninvite:
		return i.uninvite(o.Text)
	case order.Character:
		return i.playAs(cmp.Or(string(o.Card), o.Text))
	case order.NotPlaying:
		i.Character, i.NotPlaying = "", true
	case order.TurnTime:
		if i.Terms.TurnTime = o.Length; o.Length == 0 { // it was a date
			return reason.Reason{Kind: reason.NotADuration, Text: o.Text}
		}
	case order.BotLevel:
		i.Terms.BotLevel = o.Text
	case order.Notebook:
		i.Terms.Notebook = cmp.Or(o.Text, i.Terms.Notebook)
	default:
		return i.choose(o.Order, s.Games)
	}
	return nil
}

// choose sets the variant or the pace, and takes all that follows from them from the host's defaults.
func (i *Invitation) choose(o order.Order, defaults rules.Choices) error {
	variant, pace := i.Box.Theme().Variant, i.Terms.Pace()
	if o.Verb == order.Pace {
		pace = o.Text
	} else {
		variant = game.Variant(o.Text)
	}
	plan, err := rules.Choices{Pace: &pace}.Plan(defaults)
	if err == nil && plan.Box.Theme().Variant != variant { // the host's theme is for their own variant
		plan, err = rules.Choices{Pace: &pace, Variant: &variant, Theme: new("")}.Plan(defaults)
	}
	if err != nil {
		return err
	}
	next, chosen := &plan.Terms, i.Terms
	next.Name, next.Language, next.TurnTime, next.BotLevel, next.Notebook = chosen.Name, chosen.Language, chosen.TurnTime, chosen.BotLevel, chosen.Notebook
	if i.adopt(plan); !i.Box.Is(i.Character, game.Suspect) {
		i.Character = ""
	}
	return nil
}

func (i *Invitation) add(listed []mailer.Address, site table.Site) error {
	for _, who := range listed {
		at := slices.IndexFunc(i.People, func(p *Guest) bool { return people.SameMailbox(p.Address, who.Email) })
		switch {
		case people.SameMailbox(who.Email, site.Own):
			return reason.Reason{Kind: reason.OwnMailbox, Name: who.Email}
		case at == 0:
			return reason.Reason{Kind: reason.StarterHasSeat, Case: i.wording(), Name: who.Email}
		case at > 0:
			twice := reason.Reason{Kind: reason.ListedTwice, Name: who.Email}
			if listed := i.People[at].Address; listed != who.Email && i.People[at].Seat == 0 { // the starter typed it
				twice.Text = listed
			}
			return twice
		case len(i.People) > invitationsPerGame:
			return i.tooManySeats(len(listed) + i.Bots)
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

// uninvite takes guests off the list, by address or by name. One whose invitation has arrived answers for themselves.
func (i *Invitation) uninvite(text string) error {
	named, err := mailer.ParseAddresses(text)
	if err != nil {
		named = []mailer.Address{{Name: text}}
	}
	for _, who := range named {
		found := slices.DeleteFunc(slices.Clone(i.Guests()), func(g *Guest) bool {
			if who.Email != "" {
				return !people.SameMailbox(g.Address, who.Email)
			}
			name, typed := strings.ToLower(i.NameOf(g))+" ", strings.ToLower(who.Name)+" "
			return !strings.HasPrefix(name, typed)
		})
		switch {
		case len(found) != 1:
			return reason.Reason{Kind: reason.NotOnTheList, Text: cmp.Or(who.Email, who.Name)}
		case found[0].Invited && !found[0].Unreachable || found[0].Seat != 0:
			return reason.Reason{Kind: reason.HasInvitation, Name: i.NameOf(found[0])}
		}
		i.People = slices.DeleteFunc(i.People, func(g *Guest) bool { return g == found[0] })
	}
	return nil
}

// playAs gives the starter a character, and so a seat. The reader knows only the names of the board that the mail found.
func (i *Invitation) playAs(name string) error {
	character, err := i.Box.Theme().Character(name)
	if err != nil {
		why := reason.Reason{Kind: reason.NoSuchSetting, Name: string(order.Character), Text: name}
		for _, suspect := range i.Box.Cards(game.Suspect) {
			why.Items = append(why.Items, string(suspect))
		}
		return why
	}
	i.Character, i.NotPlaying = character, false
	return nil
}

// checkSeats keeps a seat for everybody who may yet say yes.
func (i *Invitation) checkSeats() error {
	if seats := i.seatsKept() + i.BotSeats(); seats > maxSeats(i.Box) {
		return i.tooManySeats(seats)
	}
	return nil
}

// seatsKept counts a rematch's team once.
func (i *Invitation) seatsKept() (count int) {
	teams := map[game.Seat]bool{}
	for _, p := range i.People {
		if p.mayPlay() && !teams[p.Seat] && (p != i.Starter() || !i.NotPlaying) {
			count, teams[p.Seat] = count+1, p.Seat != 0
		}
	}
	return count
}

// BotSeats is how many bots are to play. In a rematch they make room for newcomers.
func (i *Invitation) BotSeats() int {
	if i.Kind == Rematch {
		return max(min(i.Bots, maxSeats(i.Box)-i.seatsKept()), 0)
	}
	return i.Bots
}

func maxSeats(box *game.Box) int { return min(game.MaxSeats, len(box.Cards(game.Suspect))) }

func (i *Invitation) tooManySeats(seats int) error {
	return reason.Reason{Kind: reason.TooManySeats, Case: i.wording(), Count: seats, Limit: maxSeats(i.Box)}
}

// wording is the Case of a reason whose usual message takes it that the starter has a seat in a new game.
func (i *Invitation) wording() string {
	if i.NotPlaying {
		return "unseated"
	}
	return string(i.Kind)
}
