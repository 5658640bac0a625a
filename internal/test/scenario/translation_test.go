package scenario_test

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/config"
	"casefile/internal/demo/scripted"
	"casefile/internal/demo/webmail"
	"casefile/internal/league"
	"casefile/internal/letter/proof"
	"casefile/internal/table"
	"casefile/internal/theme"
	"casefile/templates"
)

var keepLetters = flag.String("keep-letters", "", "save the letters of each language in this folder, with their pictures")

// tours each cause many kinds of letter, in a language. They type only the English short forms.
var tours = map[string]func(t *testing.T, code string) *world{
	"mansion": func(t *testing.T, code string) *world {
		t.Parallel()
		w := (&world{t: t, now: justNow(), pictured: *keepLetters != ""}).install([]func(*config.Config){func(c *config.Config) { c.Language = code }})
		w.start(game.Mansion, "ann amy, bob, cat", brisk, func(plan *table.Plan) { plan.Terms.Language = code })
		for _, words := range []string{"help", "options", "rules", "about Rope", "log", "notebook", "record", "say Zzz", "team Zzz", "host Zzz",
			"move Kitchen", "show Rope", "accuse Plum, Rope, Hall", "no", "show first Rope, Kitchen", "autoshow off", "away 2d", "back", "timezone Europe/Paris", "call me Ana"} {
			w.reply("ann", words)
		}
		for _, words := range []string{"help", "status", "pause", "resume", "extend 1d", "announce Zzz", "tell 2 Zzz", "copies nightly", "resend 2"} {
			w.reply("host", words)
		}
		w.reply("cat", "watcher sue@example.org")
		w.reply("sue", "yes")
		w.wait(4 * day)
		w.digest()
		w.reply("ann", "status")
		w.playOut(func(bag) {})
		w.reply("bob", "rematch")
		w.reply("ann", "no")
		return w
	},
	"league": func(t *testing.T, code string) *world {
		w := lagoon(t, 3, func(plan *league.Plan) { plan.Games.Terms.Language = code })
		if w.pictured = *keepLetters != ""; w.pictured {
			w.restart()
		}
		for _, step := range [][2]string{{"kim", "help"}, {"max", "help"}, {"max", "drop Zzz"}, {"kim", "invite by 3d at 4d"}, {"kim", "yes"}, {"ann", "yes"}, {"bob", "no"},
			{"kim", "remind"}, {"kim", "status"}, {"wes", "yes"}, {"cat", "yes"}, {"kim", "start"}, {"kim", "resume"}} {
			w.reply(step[0], step[1])
		}
		w.league()
		w.digest()
		w.playOut(func(bag) {})
		w.reply("sue", "standings")
		w.reply("sue", "stop")
		return w
	},
	"invitation": func(t *testing.T, code string) *world {
		w := lobbyWorld(t, func(c *config.Config) { c.Language = code })
		w.inviteBobAndCat()
		for _, step := range [][2]string{{"bob", "help"}, {"bob", "yes"}, {"ann", "status"}, {"ann", "remind"}, {"cat", "no"}, {"ann", "start"}} {
			w.reply(step[0], step[1])
		}
		return w
	},
}

var (
	aWord = regexp.MustCompile(`\pL{2,}`)
	// notWords is what a catalog or a letter holds that is in no language: ids, blanks, addresses, tags and hashes.
	notWords = regexp.MustCompile(`(?m)^\s*(#.*|\[.*\]|[\w."-]+ =)|\{.*?\}|\[.*?\]|\S*[@/]\S*|\b\w*\d\w*\b`)
)

func plainWords(text string) []string {
	return aWord.FindAllString(strings.ToLower(notWords.ReplaceAllString(text, " ")), -1)
}

// onlyEnglish is the words of the English catalog and of the English names that another language's catalog never uses.
func onlyEnglish(code string) map[string]bool {
	english := map[string]bool{}
	mark := func(text string, is bool) {
		for _, word := range plainWords(text) {
			english[word] = is
		}
	}
	for _, variant := range game.Variants() {
		mark(strings.NewReplacer("[", " ", "]", " ", "{", " ", "}", " ").Replace(fmt.Sprint(orPanic(game.StandardTheme(variant)).Lists())), true)
	}
	for _, language := range []string{catalog.Default, code} {
		for _, name := range catalog.Files(templates.Files(), language) {
			mark(string(orPanic(fs.ReadFile(templates.Files(), name))), language != code)
		}
	}
	mark(string(catalog.English().Say("language.name", nil))+" ann amy bob cat sue kim max wes zoe host lagoon", false)
	return english
}

func TestNoEnglishIsLeftInAnotherLanguage(t *testing.T) {
	t.Parallel()
	for _, code := range catalog.Languages()[1:] {
		english := onlyEnglish(code)
		for name, tour := range tours {
			t.Run(code+"/"+name, func(t *testing.T) {
				left := map[string]string{}
				for person, letters := range tour(t, code).mail.letters {
					for i, l := range letters {
						keep(t, l, filepath.Join(code, fmt.Sprintf("%s-%s-%03d", name, person, i)))
						if got := l.Header.Get("Content-Language"); got != code {
							t.Errorf("%s got a letter in %q:\n%s", person, got, l.Text)
						}
						noteEnglish(l, english, left)
					}
				}
				for _, word := range slices.Sorted(maps.Keys(left)) {
					t.Errorf("%q in: %s", word, strings.TrimSpace(left[word]))
				}
			})
		}
	}
}

// noteEnglish keeps, for each English word in a letter, a line that has it. A blank that was not filled counts too.
func noteEnglish(l scripted.Letter, english map[string]bool, left map[string]string) {
	for line := range strings.Lines(l.Subject + "\n" + l.Text) {
		for _, word := range plainWords(line) {
			if english[word] || strings.Contains(line, "{") {
				left[word] = line
			}
		}
	}
}

func keep(t *testing.T, l scripted.Letter, name string) {
	if *keepLetters == "" {
		return
	}
	name = filepath.Join(*keepLetters, name)
	must(t, os.MkdirAll(filepath.Dir(name), 0o700))
	page := orPanic(orPanic(webmail.Open(l.Raw)).Document(func(string) string { return "#" }))
	for ending, content := range map[string]string{".txt": l.Subject + "\n\n" + l.Text, ".html": page, ".eml": string(l.Raw)} {
		must(t, os.WriteFile(name+ending, []byte(content), 0o600))
	}
}

func TestAMixedTableReadsTheSameEventsEachInTheirOwnLanguage(t *testing.T) {
	speaks := map[string]string{"ann": "es", "amy": "de", "bob": "fr", "cat": "en"}
	w := mansion(t, "ann amy, bob, cat")
	for person, code := range speaks {
		w.reply(person, "language "+code)
	}
	w.reply("ann", "say ¿Quién será, amigos?")
	w.digest().says("bob", "¿Quién será, amigos?").says("cat", "¿Quién será, amigos?")
	w.playOut(func(bag) {})
	theme, solution := w.truth().Box.Theme(), w.truth().CaseFile
	var first proof.Verified
	for person, code := range speaks {
		letters := w.mail.letters[person]
		for _, l := range letters[1:] {
			if got := l.Header.Get("Content-Language"); got != code {
				t.Fatalf("%s reads %s, and got a letter in %s:\n%s", person, code, got, l.Text)
			}
		}
		result := w.mail.last(person)
		for _, card := range solution {
			if name := catalog.NameIn(code, &theme, game.Name{Full: string(card)}).Full; !strings.Contains(result.Text, name) {
				t.Errorf("%s's result does not name %s:\n%s", person, name, result.Text)
			}
		}
		verified, err := proof.Verify(result.Text)
		if first = cmp.Or(first, verified); err != nil || verified != first || verified.Themed || proof.LanguageOf(result.Text) != code {
			t.Errorf("%s's result gives %+v, %v:\n%s", person, verified, err, result.Text)
		}
	}
}

func TestAnInvitationIsInTheGamesLanguageAndOffersTheOthers(t *testing.T) {
	w := lobbyWorld(t, func(c *config.Config) { c.Language = "de" })
	invitation := w.inviteBobAndCat().last("bob")
	buttons := invitation.Buttons()
	for i, code := range []string{"en", "es", "fr"} {
		name := string(catalog.BuiltIn(code).Say("language.name", nil))
		at := slices.IndexFunc(buttons, func(b scripted.Button) bool { return strings.HasSuffix(b.Sends, name) })
		if invitation.Header.Get("Content-Language") != "de" || at < 0 {
			t.Fatalf("%s is not offered in German:\n%s", name, invitation.Text)
		}
		again := w.send(invitation.Reply(buttons[at].Sends)).onlyTo("bob").last("bob")
		if again.Header.Get("Content-Language") != code || i == 0 && !strings.Contains(again.Text, "ann") {
			t.Errorf("%q brought:\n%s", buttons[at].Sends, again.Text)
		}
	}
	w.reply("bob", "oui")
	briefings := w.reply("cat", "ja")
	for person, code := range map[string]string{"ann": "de", "bob": "fr", "cat": "de"} {
		if got := briefings.last(person).Header.Get("Content-Language"); got != code {
			t.Errorf("%s's briefing is in %s, want %s", person, got, code)
		}
	}
}

func TestAThemeHasItsOwnNamesInEachLanguageOrElseKeepsThem(t *testing.T) {
	path := filepath.Join(t.TempDir(), "theme.toml")
	must(t, os.WriteFile(path, []byte(`story = "A cold night."
weapons = ["Icicle", "Salon", "Pendulum"]

[languages.es]
story = "Una noche fría."
weapons = [["Carámbano", "Hielo"], "Secador", "Péndulo"]
`), 0o600))
	w := mansion(t, "ann, bob, cat", func(plan *table.Plan) { plan.Box, plan.Terms.Language = orPanic(theme.Load(path, "")), "es" })
	w.mail.says("ann", "Una noche fría.").neverSays("ann", "A cold night", "Icicle", "Pendulum")
	w.restart()
	w.reply("bob", "language de")
	w.toLounge()
	w.reply("ann", "suggest Mora, hielo").says("ann", "Carámbano").neverSays("ann", "Icicle")
	w.reply("bob", "status").says("bob", "Icicle", "Professor Bloom", "Lounge") // the theme has taken the German for it
}

func TestATimeIsRepeatedInTheReadersLanguageAndCanBeSentBack(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{"es": "1 de marzo", "fr": "1er mars", "de": "1. März"} {
		t.Run(code, func(t *testing.T) {
			w := lagoonAt(t, time.Date(2027, 2, 20, 12, 0, 0, 0, time.UTC), 3, func(plan *league.Plan) { plan.Games.Terms.Language = code })
			asked := w.reply("kim", "invite by 26 February at 1 March 7:30").onlyTo("kim").says("kim", want).last("kim")
			at := slices.IndexFunc(asked.Buttons(), func(b scripted.Button) bool {
				return strings.Contains(b.Sends, want+" ") || strings.Contains(b.Sends, want+",")
			})
			if at < 0 {
				t.Fatalf("no button has the time:\n%s", asked.Text)
			}
			answer := w.send(asked.Reply(asked.Buttons()[at].Sends))
			if night := w.league().Night.At.UTC(); night.Format("Jan 2 :04") != "Mar 1 :30" {
				t.Errorf("%q set the start to %v:\n%s", asked.Buttons()[at].Sends, night, answer.last("kim").Text)
			}
		})
	}
}
