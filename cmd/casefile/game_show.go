package main

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"casefile/game"
	"casefile/internal/daemon"
	"casefile/internal/order"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/when"
)

func (a gameArg) load(e *env, d *daemon.Daemon) (*table.Game, error) {
	return store.Get(e.ctx, d.Store, func(tx *store.Tx) (*table.Game, error) {
		id, err := tx.GameCalled(a.ID)
		if err != nil {
			return nil, err
		}
		return tx.Game(id)
	})
}

type waitingJSON struct {
	Seat game.Seat     `json:"seat"`
	For  game.Question `json:"for"`
}

func waitingOf(waiting game.Waiting) *waitingJSON {
	if waiting.Seat == 0 {
		return nil
	}
	return &waitingJSON{waiting.Seat, waiting.For}
}

func (w *waitingJSON) String() string {
	if w == nil {
		return "-"
	}
	return fmt.Sprintf("seat %d (%s)", w.Seat, w.For)
}

type gameListCommand struct {
	JSON bool `help:"Print JSON."`
}

type summaryJSON struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	Variant game.Variant `json:"variant"`
	Status  game.State   `json:"status"`
	Turn    int          `json:"turn"`
	Players int          `json:"players"`
	Waiting *waitingJSON `json:"waiting"`
	Started time.Time    `json:"started"`
	StartAt time.Time    `json:"start_at,omitzero"`
}

func (c gameListCommand) Run(e *env) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		games, err := store.Get(e.ctx, d.Store, (*store.Tx).Games)
		if err != nil {
			return err
		}
		list := make([]summaryJSON, len(games))
		for i, g := range games {
			list[i] = summaryJSON{g.ID, g.Name, g.Variant, g.State, g.Waiting.Turn, g.Seats, waitingOf(g.Waiting), g.CreatedAt.In(d.Zone), g.OpensAt}
		}
		if c.JSON {
			return printJSON(e, list)
		}
		out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(out, "ID\tVARIANT\tSTATUS\tSEATS\tTURN\tWAITING FOR\tSTARTED\tNAME")
		for _, g := range list {
			waiting := g.Waiting.String()
			if g.Waiting != nil && !g.StartAt.IsZero() {
				waiting = "its start, " + g.StartAt.In(d.Zone).Format("2006-01-02 15:04")
			}
			fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%d\t%s\t%s\t%s\n", g.ID, g.Variant, g.Status, g.Players, g.Turn, waiting,
				g.Started.Format("2006-01-02 15:04"), g.Name)
		}
		invitations, err := openInvitations(e, d)
		defer printInvitations(e, invitations)
		return errors.Join(err, out.Flush())
	})
}

// viewArgs choose a game and how much of it to see.
type viewArgs struct {
	gameArg
	Secrets bool `help:"Include the hands, the case file, the cards shown and the plans."`
	JSON    bool `help:"Print JSON."`
}

func (a viewArgs) withView(e *env, work func(*daemon.Daemon, *table.Game, *game.View) error) error {
	return e.withDaemon(func(d *daemon.Daemon) error {
		record, err := a.load(e, d)
		if err != nil {
			return err
		}
		if a.Secrets {
			return work(d, record, record.Play.AuditView())
		}
		return work(d, record, record.Play.PublicView().Untyped())
	})
}

type gameLogCommand struct{ viewArgs }

func (c gameLogCommand) Run(e *env) error {
	return c.withView(e, func(d *daemon.Daemon, _ *table.Game, view *game.View) error {
		thread, err := d.Writer.Thread(view, 0)
		if err != nil {
			return err
		}
		if c.JSON {
			return printJSON(e, orEmpty(thread))
		}
		for _, line := range thread {
			e.printf("%s\n", line)
		}
		return nil
	})
}

type gameShowCommand struct{ viewArgs }

type gameJSON struct {
	ID         string                   `json:"id"`
	Name       string                   `json:"name"`
	Variant    game.Variant             `json:"variant"`
	Status     game.State               `json:"status"`
	Pace       string                   `json:"pace"`
	Refutation game.Refutation          `json:"refutation"`
	Turn       int                      `json:"turn"`
	Seats      []seatJSON               `json:"seats"`
	Positions  map[game.Card]game.Place `json:"positions"`
	Waiting    *waitingJSON             `json:"waiting"`
	Due        time.Time                `json:"due,omitzero"`
	StartAt    time.Time                `json:"start_at,omitzero"`
	League     string                   `json:"league,omitempty"`
	Page       string                   `json:"page,omitempty"`
	LastRoll   *int                     `json:"last_roll"`
	Winner     *game.Seat               `json:"winner"`
	CaseFile   *caseFileJSON            `json:"case_file,omitempty"`
}

type seatJSON struct {
	Seat      game.Seat   `json:"seat"`
	Team      string      `json:"team,omitempty"`
	Character game.Card   `json:"character"`
	Addresses []string    `json:"addresses"`
	Bot       bool        `json:"bot"`
	Out       bool        `json:"out"`
	Cards     int         `json:"cards"`
	Hand      []game.Card `json:"hand,omitempty"`
	// Plan is absent unless secrets are shown, and then null if the seat has none.
	Plan *[]string `json:"plan,omitempty"`
}

type caseFileJSON struct {
	Suspect game.Card `json:"suspect"`
	Weapon  game.Card `json:"weapon"`
	Room    game.Card `json:"room"`
}

func (c gameShowCommand) Run(e *env) error {
	return c.withView(e, func(d *daemon.Daemon, record *table.Game, view *game.View) error {
		g := describe(record, view)
		g.Page = d.PageOf(record)
		if c.Secrets {
			for i, seat := range record.Seats {
				g.Seats[i].Plan = new(shortForms(seat.Plan))
			}
		}
		if c.JSON {
			return printJSON(e, g)
		}
		return g.print(e, d.Zone)
	})
}

func shortForms(plan order.List) (orders []string) {
	for _, o := range plan {
		o.Planned = false
		orders = append(orders, o.String())
	}
	return orders
}

func describe(record *table.Game, view *game.View) gameJSON {
	g := gameJSON{ID: record.ID, Name: record.Terms.Name, Variant: view.Box.Theme().Variant, Status: view.State(), Refutation: view.Rules.Refutation,
		Turn: view.Turn.Number, Positions: view.Pieces, Waiting: waitingOf(record.Play.Waiting()),
		Due: record.Clock.Due, League: record.League, LastRoll: unlessZero(view.LastRoll), Winner: unlessZero(view.Winner)}
	if !view.Over {
		g.StartAt = record.OpensAt
	}
	if g.Pace = record.Terms.Pace(); record.Accusing() {
		g.Waiting.For = game.ForConfirmation
	}
	if view.Rules.HostPlays && view.CaseFile == (game.Trio{}) { // either would betray a rival's private question
		g.Waiting, g.Due = waitingOf(view.Waiting), time.Time{}
	}
	for _, seat := range record.Seats {
		player := view.Player(seat.Number)
		s := seatJSON{Seat: seat.Number, Character: player.Character, Addresses: []string{}, Bot: player.Control != game.Person, Team: seat.Team,
			Out: player.Out, Cards: player.HandSize, Hand: player.Hand}
		for _, member := range seat.Members {
			s.Addresses = append(s.Addresses, member.Address)
		}
		g.Seats = append(g.Seats, s)
	}
	g.CaseFile = unlessZero(caseFileJSON{view.CaseFile[game.Suspect], view.CaseFile[game.Weapon], view.CaseFile[game.Room]})
	return g
}

func unlessZero[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}

func (g gameJSON) print(e *env, zone *time.Location) error {
	e.printf("Game %s: %s, %s, turn %d\n", g.ID, g.Variant, g.Status, g.Turn)
	if g.Name != "" {
		e.printf("Name: %s\n", g.Name)
	}
	e.printf("Pace: %s\n", g.Pace)
	if !g.StartAt.IsZero() {
		e.printf("Starts: %s\nFirst to move: seat %d\n", when.Stamp(g.StartAt.In(zone)), g.Waiting.Seat)
	} else if g.Waiting != nil {
		e.printf("Waiting for: %s\n", g.Waiting)
	}
	if !g.Due.IsZero() {
		e.printf("Due: %s\n", when.Stamp(g.Due.In(zone)))
	}
	if g.Page != "" {
		e.printf("Page: %s\n", g.Page)
	}
	if g.Winner != nil {
		e.printf("Winner: seat %d\n", *g.Winner)
	}
	if file := g.CaseFile; file != nil {
		e.printf("Case file: %s, %s, %s\n", file.Suspect, file.Weapon, file.Room)
	}
	for _, seat := range g.Seats {
		if seat.Plan != nil && *seat.Plan != nil {
			e.printf("Plan of seat %d: %s\n", seat.Seat, strings.Join(*seat.Plan, "; "))
		}
	}
	out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "\nSEAT\tCHARACTER\tPLACE\tPLAYED BY\tCARDS")
	for _, seat := range g.Seats {
		character, cards := string(seat.Character), fmt.Sprint(seat.Cards)
		if seat.Out {
			character += " (out)"
		}
		for i, card := range seat.Hand {
			cards += [...]string{": ", ", "}[min(i, 1)] + string(card)
		}
		players := seat.Addresses
		if seat.Bot {
			players = append(players, "a bot")
		}
		fmt.Fprintf(out, "%d\t%s\t%s\t%s\t%s\n", seat.Seat, character, g.Positions[seat.Character], strings.Join(players, ", "), cards)
	}
	return out.Flush()
}
