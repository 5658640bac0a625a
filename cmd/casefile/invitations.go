package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/lobby"
	"casefile/internal/store"
	"casefile/internal/when"
)

// invitationJSON is a game that waits for its people's answers.
type invitationJSON struct {
	Starter   string       `json:"starter"`
	Name      string       `json:"name,omitempty"`
	Variant   game.Variant `json:"variant"`
	RematchOf string       `json:"rematch_of,omitempty"`
	BeginsBy  time.Time    `json:"begins_by"`
	Guests    []guestJSON  `json:"guests"`
}

type guestJSON struct {
	Address string `json:"address"`
	Answer  string `json:"answer"` // yes, no, none or undelivered
}

func openInvitations(e *env, d *daemon.Daemon) ([]invitationJSON, error) {
	open, err := store.Get(e.ctx, d.Store, (*store.Tx).OpenInvitations)
	if err != nil {
		return nil, err
	}
	list := make([]invitationJSON, len(open))
	for at, i := range open {
		list[at] = invitationJSON{i.Starter().Address, i.Terms.Name, i.Box.Theme().Variant, i.About, i.Due.In(d.Zone), guestsOf(i)}
	}
	return list, nil
}

func guestsOf(i *lobby.Invitation) (guests []guestJSON) {
	for _, p := range i.Guests() {
		guest := guestJSON{p.Address, cmp.Or(string(p.Reply), "none")}
		if p.Unreachable {
			guest.Answer = "undelivered"
		}
		guests = append(guests, guest)
	}
	return guests
}

func printInvitations(e *env, list []invitationJSON) {
	for _, i := range list {
		what := fmt.Sprintf("a %s game", i.Variant)
		if i.RematchOf != "" {
			what = "a rematch of " + i.RematchOf
		}
		if i.Name != "" {
			what += fmt.Sprintf(" (%s)", i.Name)
		}
		var answers []string
		for _, guest := range i.Guests {
			answers = append(answers, guest.Address+" "+guest.Answer)
		}
		e.printf("Invitation from %s to %s, which begins by %s. Answers: %s\n", i.Starter, what, when.Stamp(i.BeginsBy), strings.Join(answers, ", "))
	}
}
