package scenario_test

import (
	"fmt"
	"testing"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/config"
	"casefile/internal/lobby"
	"casefile/internal/order"
	"casefile/internal/store"
)

// choices sums up ann's draft.
func (w *world) choices() string {
	ann := w.person("ann")
	i, err := store.Get(w.t.Context(), w.Store, func(tx *store.Tx) (*lobby.Invitation, error) {
		return tx.Invitation(orPanic(tx.OpenInvitationsOf(ann))[0])
	})
	must(w.t, err)
	return fmt.Sprintf("%v, %s, %s, %q, not playing %t, %d guests", i.Terms.TurnTime, i.Terms.BotLevel, i.Terms.Notebook, i.Character, i.NotPlaying, len(i.Guests()))
}

func TestAStarterChoosesInEachLanguage(t *testing.T) {
	for code, c := range map[string]struct{ hours, plum, everyday, leaving, rematch string }{
		"es": {"3 horas", "Profesor Mora", "2 días por jugada\nQue los bots sean fáciles\nlibreta con deducciones\nQuiero ser la Señora Celeste\nQuita a Cat de la lista", "Yo solo miro", "Revancha, e invita a"},
		"fr": {"3 heures", "Professeur Violet", "2 jours par coup\nDes robots faciles\ncarnet avec déductions\nJe veux être Madame Pervenche\nRetire Cat de la liste", "Je ne joue pas", "Revanche, et invite"},
		"de": {"3 Stunden", "Professor Bloom", "2 Tage pro Zug\nMach die Bots leicht\nNotizbuch mit Schlüssen\nIch möchte Baronin von Porz sein\nNimm Cat von der Liste", "Ich spiele nicht mit", "Revanche mit"},
	} {
		t.Run(code, func(t *testing.T) {
			w := lobbyWorld(t, func(c *config.Config) { c.Language = code })
			say := func(id, what string) string {
				return string(catalog.BuiltIn(code).Say("order."+id, catalog.Facts{"what": catalog.Text(what), "card": catalog.Text(what)})) + "\n"
			}
			w.askForGame("ann", "invite bob@example.org, Cat <cat@example.org>, dev@example.org")
			for _, step := range [][2]string{
				{say("turn-time", c.hours) + say("bot-level-master", "") + say("notebook-odds", "") + say("character", c.plum) + say("uninvite", "dev@example.org"),
					`3h0m0s, master, odds, "Professor Plum", not playing false, 2 guests`},
				{say("bot-level-deducer", "") + say("notebook-facts", "") + say("not-playing", ""), `3h0m0s, deducer, facts, "", not playing true, 2 guests`},
				{c.everyday, `48h0m0s, notepad, deduce, "Mrs. Peacock", not playing false, 1 guests`},
				{c.leaving, `48h0m0s, notepad, deduce, "", not playing true, 1 guests`},
			} {
				if letter := w.reply("ann", step[0]).last("ann"); w.choices() != step[1] {
					t.Errorf("after %q the draft has %s, want %s:\n%s", step[0], w.choices(), step[1], letter.Text)
				}
			}
			w.start(game.Mansion, "eve, fay, gus")
			w.do(order.Order{Verb: order.Abort})
			w.reply("eve", c.rematch+" hal@example.org").onlyTo("eve", "fay", "gus", "hal")
		})
	}
}
