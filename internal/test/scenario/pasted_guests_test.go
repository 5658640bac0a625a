package scenario_test

import (
	"strings"
	"testing"

	"casefile/internal/config"
	"casefile/internal/test/corpus"
	"casefile/mailer"
)

func TestGuestsAreTakenAsPeoplePasteThem(t *testing.T) {
	for _, c := range []struct{ subject, body string }{
		{"New game", "invite Bo Diddle <bo@example.org>; Cy Twombly <cy@example.org>"},
		{"New game", `invite "Diddle, Bo" <bo@example.org>; 'Twombly, Cy' <cy@example.org>;`},
		{"New game", "invite Diddle, Bo <bo@example.org>; Twombly, Cy <cy@example.org>"},
		{"New game", "invite bo@example.org<mailto:bo@example.org> and cy@example.org (Cy)"},
		{"New Clue game", "bo@example.org\ncy@example.org"},
		{"Start a game please", "Hello!\n\nPlease invite bo@example.org & cy@example.org.\n\nThanks, Ann"},
	} {
		t.Run(c.subject+" "+c.body, func(t *testing.T) {
			w := lobbyWorld(t)
			w.send(freshMail("ann", c.subject, c.body)).onlyTo("ann").neverSays("ann", "did not use")
			w.reply("ann", "yes").onlyTo("ann", "bo", "cy")
		})
	}
}

func TestACcThatFirstComesWithTheYesGoesIntoANewDraft(t *testing.T) {
	w := lobbyWorld(t)
	draft := w.askForGame("ann", "invite bob@example.org").last("ann")
	w.deliverRaw(append([]byte("Cc: cat@example.org\r\n"), draft.Reply("yes").Bytes()...))
	w.run().onlyTo("ann").says("ann", "Shall we invite them?", "bob@example.org", "cat@example.org")
	w.reply("ann", "yes").onlyTo("ann", "bob", "cat")
}

func TestTheReportedRequestsGiveTheirDrafts(t *testing.T) {
	for name, guests := range map[string]string{"invite-named-list-with-semicolons": "bo cy", "cc-with-semicolons": "bo cy",
		"invite-last-name-first": "bo", "own-alias-is-invited": "bo", "request-in-other-words": "bo"} {
		t.Run(name, func(t *testing.T) {
			raw := corpus.Read(t, "..", "reports", name+".eml")
			mail, err := mailer.Read(raw)
			must(t, err)
			w := lobbyWorld(t, func(c *config.Config) { c.OpenTo = []string{mail.From.Email} })
			w.deliverRaw([]byte(strings.ReplaceAll(string(raw), "clue@example.org", w.Address.Email)))
			starter, _, _ := strings.Cut(mail.From.Email, "@")
			w.run().onlyTo(starter)
			w.reply(starter, "yes").onlyTo(append(strings.Fields(guests), starter)...)
		})
	}
}
