package table

import (
	"slices"

	"casefile/game"
	"casefile/internal/bot"
)

// maxBotMails bounds one transaction, far above what bots need to finish a game.
const maxBotMails = 5000

// Advance plays plans and lets bots play until a person is asked, the game parks, or it ends.
func (t *Table) Advance() {
	if public := t.Play.PublicView(); !inGame(public, game.Person) && !inGame(public, game.StandIn) {
		t.unpark() // no player is left to come back, so the bots finish
	}
	for mails := 0; ; mails++ {
		public := t.Play.PublicView()
		switch {
		case public.State() != game.StatePlaying, t.isBeforeStart():
			return
		case unattended(public):
			t.park(game.Unattended)
		case public.GoingNowhere() || mails == maxBotMails:
			t.park(game.Stalled)
		case public.Waiting.For == game.ForTurn && t.Seat(public.Waiting.Seat).Plan != nil: // a stand-in plays it too
			t.playPlan(t.Seat(public.Waiting.Seat))
		case public.Player(public.Waiting.Seat).Control == game.Person:
			return
		default:
			t.playBot(public.Waiting.Seat)
		}
	}
}

func inGame(public game.PublicView, control game.Control) bool {
	return slices.ContainsFunc(public.Players, func(p game.Player) bool { return !p.Out && p.Control == control })
}

// unattended reports whether every person's seat still in the game has a stand-in.
func unattended(public game.PublicView) bool {
	return inGame(public, game.StandIn) && !inGame(public, game.Person)
}

func (t *Table) playBot(number game.Seat) {
	known, level := t.Play.View(number), bot.Master
	if len(t.Seat(number).Members) == 0 {
		level = bot.Level(t.Terms.BotLevel)
	}
	// A stand-in plays only while a person is still in, so it never accuses.
	mayAccuse := known.Player(number).Control == game.Bot
	orders := bot.Turn(known, level, t.Play.Whim(number), mayAccuse)
	if len(orders) == 0 || t.Play.Play(number, orders...) != nil {
		t.Play.TimeOut() // a faulty bot must not stall the people
	}
	t.settle(true)
}

func (t *Table) park(why game.Halt) {
	if t.pause(why) == nil && t.outcome.HostAnswer == nil {
		t.outcome.HostAnswer = &Answer{}
	}
}

// unpark resumes a parked game if somebody is there to play it.
func (t *Table) unpark() bool {
	public := t.Play.PublicView()
	return public.Halt != "" && public.Halt != game.ByHost && !unattended(public) && t.resume() == nil
}
