package scenario_test

import (
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/demo/scripted"
	"casefile/internal/table"
)

func offerOf(code string) string { return string(catalog.BuiltIn(code).Say("language.offer", nil)) }

func (b bag) isIn(person, code string) bag {
	b.t.Helper()
	if l := b.last(person); l.Header.Get("Content-Language") != code {
		b.t.Fatalf("%s's letter is not in %s:\n%s", person, code, l.Text)
	}
	return b
}

func TestSomebodyWhoWritesInAnotherLanguageIsOfferedItOnce(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	w.reply("ann", "about Cocina").neverSays("ann", offerOf("es"))
	offered := w.reply("ann", "Voy al salón, por favor").isIn("ann", "en").says("ann", offerOf("es")).neverSays("amy", offerOf("es")).last("ann")
	w.expectAt(1, "Lounge")
	w.restart()
	w.reply("ann", "Mándame mi cuaderno, por favor").isIn("ann", "en").neverSays("ann", offerOf("es"))

	buttons := offered.Buttons()
	at := slices.IndexFunc(buttons, func(b scripted.Button) bool { return strings.HasSuffix(strings.ToLower(b.Sends), "español") })
	if at < 0 {
		t.Fatalf("no button takes the offer:\n%s", offered.Text)
	}
	w.send(offered.Reply(buttons[at].Sends)).isIn("ann", "es")
	w.reply("amy", "status").isIn("amy", "en")
}

func TestTheShortFormsAreNotWritingInEnglish(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.Language = "fr" })
	for _, words := range []string{"status", "move Lounge", "Où en est la partie ?"} {
		w.reply("ann", words).isIn("ann", "fr").neverSays("ann", offerOf("en"), offerOf("fr"))
	}
	w.reply("ann", "Could you send me my notebook, please?").isIn("ann", "fr").says("ann", offerOf("en"))
}

func TestAnybodyMayChooseALanguageByAnyOfItsNames(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	for _, step := range [][3]string{{"bob", "language Deutsch", "de"}, {"bob", "Sprache Spanisch", "es"}, {"bob", "idioma inglés", "en"}, {"host", "language FR", "fr"}} {
		w.reply(step[0], step[1]).isIn(step[0], step[2]).neverSays(step[0], offerOf("de"), offerOf("es"))
	}
	w.reply("cat", "language Klingon").isIn("cat", "en").says("cat", "lingon", "es")
}

func TestAStarterChoosesTheGamesLanguage(t *testing.T) {
	for name, mails := range map[string][]string{
		"in the request": {"invite bob@example.org, cat@example.org\nlanguage German\npace classic", "ja"},
		"in the draft":   {"invite bob@example.org, cat@example.org", "language de", "variant showcase", "yes"},
		"with the yes":   {"invite bob@example.org, cat@example.org", "yes\nlanguage de"},
	} {
		t.Run(name, func(t *testing.T) {
			w := lobbyWorld(t)
			w.askForGame("ann", mails[0])
			for _, words := range mails[1:] {
				w.reply("ann", words).isIn("ann", "de")
			}
			w.mail.isIn("bob", "de")
			w.reply("bob", "ja")
			w.reply("cat", "ja").isIn("cat", "de")
			if w.expectGames(1); w.record().Terms.Language != "de" || w.person("ann").Language != "" {
				t.Errorf("the game is in %q, and ann has chosen %q", w.record().Terms.Language, w.person("ann").Language)
			}
		})
	}
}

func TestANewcomerIsAnsweredInTheLanguageThatTheyWroteIn(t *testing.T) {
	w := lobbyWorld(t)
	w.send(freshMail("ann", "Nueva partida", "invitar bob@example.org")).onlyTo("ann").isIn("ann", "es").says("ann", "bob@example.org", offerOf("es"))
}

func TestTalkThatNamesASecretCardInAnotherLanguageWaits(t *testing.T) {
	w := mansion(t, "ann, bob, cat")
	theme, held := w.truth().Box.Theme(), w.truth().Player(2).Hand[0]
	for _, code := range catalog.Languages() {
		for _, verb := range []string{"say", "decir"} {
			name := catalog.NameIn(code, &theme, game.Name{Full: string(held)}).Full
			w.reply("bob", verb+" "+name+" ;)").onlyTo("bob").asks("bob", "confirm")
			w.reply("bob", "no").onlyTo("bob")
		}
	}
	if slices.ContainsFunc(w.truth().Log, func(e game.Entry) bool { _, said := e.Fact.(game.Said); return said }) {
		t.Error("the table heard it")
	}
}

func TestARefusedTimeIsNotRepeatedInEnglish(t *testing.T) {
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Terms.Language = "de" })
	w.reply("host", "language de")
	w.reply("host", "verlängern bis 31. Februar").says("host", "Dieses Datum steht nicht im Kalender").neverSays("host", "until", "february")
	w.reply("host", "verlängern um 900 Tage").says("host", "zwischen null und einem Jahr").neverSays("host", "days")
	w.reply("ann", "language es")
	w.reply("ann", "ausente hasta el 31 de febrero").says("ann", "esa fecha no está en el calendario").neverSays("ann", "february")
}

func TestTalkThatOpensWithATeamMatesNameWaits(t *testing.T) {
	w := mansion(t, "ann amy, bob, cat")
	w.unchanged(func() bag { return w.reply("ann", "sag Amy, dass ich Bloom verdächtige") }).onlyTo("ann").asks("ann", "confirm")
	w.reply("ann", "no")
	for _, words := range []string{"say Ann here, good luck", "say Bob, you are next", "say: Amy is our star"} {
		w.reply("ann", words).asks("ann", "turn")
	}
}
