package referee

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/reason"
	"casefile/internal/table"
	"casefile/parser"
)

// chosenName is the name that a mail asks for with "call me" (T4), or "".
func chosenName(mail table.Mail) (name string) {
	for _, order := range mail.Reading.Orders {
		if order.Verb == game.CallMe {
			name = strings.Join(strings.Fields(order.Text), " ")
		}
	}
	return name
}

// refuseChosenName says why a mail's "call me" cannot be obeyed.
func refuseChosenName(sender role, mail table.Mail) error {
	if !mail.Has(game.CallMe) {
		return nil
	}
	return refuseName(sender, chosenName(mail))
}

// refuseName tries a name out below an order. The parser lets anyone at the table
// sign with it, so it must not be one that would add to their order or take it back.
func refuseName(sender role, name string) error {
	if err := table.CheckName(name); err != nil {
		return err
	}
	var known parser.Situation
	signed := sender.reader(&known).Understand(parser.Words{Text: string(game.Help) + "\n" + name},
		parser.Situation{OtherRoles: []parser.Role{parser.Player, parser.Host}})
	isCharacter := known.View != nil && slices.ContainsFunc(known.View.Box.Cards(game.Suspect), func(c game.Card) bool {
		return strings.EqualFold(string(c), name)
	})
	if isCharacter || len(signed.Orders) != 1 || signed.Doubt.Cause == parser.Withdrawn || signed.Doubt.Cause == parser.Corrected {
		return reason.Reason{Kind: reason.MisleadingName, Name: name}
	}
	return nil
}

// rename carries out a mail's "call me", in all the sender's running games and leagues, and for later ones.
func (x *transaction) rename(mail table.Mail) error {
	name := chosenName(mail)
	if name == "" {
		return nil
	}
	err := errors.Join(x.tx.SetChosenName(mail.From, name), x.loadAllOf(mail.From))
	for _, t := range x.tables {
		if _, member := t.Member(mail.From); member != nil {
			member.Name = name
		}
	}
	for _, l := range x.leagues {
		if person := l.Person(mail.From); person != nil {
			l.Rename(person, name)
		}
	}
	return err
}

// useChosenNames names those who have just taken a seat as they have asked, whatever others call them.
func (x *transaction) useChosenNames() error {
	var errs []error
	for _, t := range x.tables {
		for _, seat := range t.Seats {
			for _, member := range seat.Members {
				if member.Seen == 0 {
					chosen, err := x.tx.ChosenName(member.Address)
					member.Name, errs = cmp.Or(chosen, member.Name), append(errs, err)
				}
			}
		}
	}
	return errors.Join(errs...)
}

// learnName gives a sender who has no name the one on their mail, if they could have chosen it.
func learnName(sender role, shown string) {
	var name *string
	switch r := sender.(type) {
	case seatRole:
		_, member := r.t.Member(r.from)
		name = &member.Name
	case leagueRole:
		name = &r.l.Person(r.from).Name
	}
	if shown = strings.Join(strings.Fields(shown), " "); name != nil && *name == "" && refuseName(sender, shown) == nil {
		*name = shown
	}
}

// renameSeats keeps the loaded games in step with their leagues' teams. The store renames the rest.
func (x *transaction) renameSeats() {
	for _, l := range x.leagues {
		if t := x.loadedTable(l.Game); t != nil {
			for _, seat := range t.Seats {
				seat.Team = league.NameAfter(l.Outcome().Renamed, seat.Team)
			}
		}
	}
}
