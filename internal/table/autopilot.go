package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/letter"
)

// maxBotMails bounds one transaction, far above what bots need to finish a game.
const maxBotMails = 5000

// advance lets bots play until a person is asked, the game parks, or it ends.
func (t *Table) advance() {
	if view := t.Play.PublicView(); !inGame(view, game.Person) && !inGame(view, game.StandIn) {
		t.unpark() // no player is left to come back, so the bots finish (D5)
	}
	for mails := 0; ; mails++ {
		view := t.Play.PublicView()
		switch {
		case view.State() != game.StatePlaying:
			return
		case unattended(view):
			t.park(game.Unattended)
		case view.GoingNowhere() || mails == maxBotMails:
			t.park(game.Stalled)
		case view.Player(view.Waiting.Seat).Control == game.Person:
			return
		default:
			t.playBot(view.Waiting.Seat)
		}
	}
}

func inGame(view *game.View, control game.Control) bool {
	return slices.ContainsFunc(view.Players, func(p game.Player) bool { return !p.Out && p.Control == control })
}

// unattended reports whether every person's seat still in the game has a stand-in (D5).
func unattended(view *game.View) bool {
	return inGame(view, game.StandIn) && !inGame(view, game.Person)
}

func (t *Table) playBot(number game.Seat) {
	view, level := t.Play.View(number), bot.Master
	if len(t.Seat(number).Members) == 0 {
		level = bot.Level(t.Terms.BotLevel)
	}
	// A stand-in plays only while a person is still in, so it never accuses (D3, D5).
	mayAccuse := view.Player(number).Control == game.Bot
	orders := bot.Turn(view, level, t.Play.Whim(number), mayAccuse)
	if len(orders) == 0 || t.Play.Play(number, "", orders...) != nil {
		t.Play.TimeOut() // a faulty bot must not stall the people
	}
	t.settle(true)
}

func (t *Table) park(why game.Halt) {
	if t.pause(why) == nil && t.hostAnswer == nil {
		t.hostAnswer = &letter.Answer{}
	}
}

// unpark resumes a parked game if somebody is there to play it.
func (t *Table) unpark() bool {
	view := t.Play.PublicView()
	return view.Halt != "" && view.Halt != game.ByHost && !unattended(view) && t.resume() == nil
}
