package parser_test

import (
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/parser"
	"casefile/parser/language"
	"casefile/templates"
)

// fromEverybody reads a text as from a sender of each language.
func fromEverybody(p *parser.Parser, text string, s parser.Situation, check func(own string, u parser.Reading)) {
	for _, own := range catalog.Languages() {
		check(own, read(p.In(own), text, s))
	}
}

func TestLanguagesMayBeMixed(t *testing.T) {
	p := mansionPlayer(t)
	for text, want := range map[string]string{
		"move Cocina":                              "move Kitchen",
		"voy a la Kitchen":                         "move Kitchen",
		"suggest Mora, Seil":                       "suggest Professor Plum, Rope",
		"suggest Violet, Corde":                    "suggest Professor Plum, Rope",
		"move to the Salle de bal":                 "move Ballroom",
		"ich gehe in die Bibliothèque":             "move Library",
		"je vais dans la Küche":                    "move Kitchen",
		"move Salón":                               "move Lounge",
		"move Petit salon":                         "move Lounge",
		"move Halle":                               "move Hall",
		"gehe in die Kueche":                       "move Kitchen",
		"verdaechtige Frau Weiss mit dem Seil":     "suggest Mrs. White, Rope",
		"j’entre dans la cuisine":                  "move Kitchen",
		"j entre dans la cuisine":                  "move Kitchen",
		"¡Voy a la cocina!":                        "move Kitchen",
		"voy a la cocina\nsuggest Plum, Rope":      "move Kitchen | suggest Professor Plum, Rope",
		"Hola a todos,\nmove Hall\nUn abrazo, Ana": "move Hall",
		"Hi all,\nich gehe in die Küche\nCheers":   "move Kitchen",
		"decir I am so very glad to be here":       "say I am so very glad to be here",
		"say no sé qué hacer con todo esto":        "say no sé qué hacer con todo esto",
		"dire\u00a0: bonjour à tous":               "say bonjour à tous",
		"language español":                         "language es",
		"language Deutsch":                         "language de",
		"idioma francés":                           "language fr",
		"Sprache English":                          "language en",
		"langue de":                                "language de",
		"language Klingon":                         "language Klingon",
		"move Hall\n\nEnviado desde mi iPhone":     "move Hall",
		"end\n\nEl vie, 1 mar 2030 a las 12:00, Casefile <clue@example.org> escribió:\n> mover Cocina":   "end",
		"end\n\nLe ven. 1 mars 2030 à 12:00, Casefile <clue@example.org> a écrit :\n> aller Cuisine":     "end",
		"end\n\nAm Fr., 1. März 2030 um 12:00 Uhr schrieb Casefile <clue@example.org>:\n> gehe in Küche": "end",
	} {
		fromEverybody(p, text, parser.Situation{}, func(own string, u parser.Reading) {
			if label(u) != want {
				t.Errorf("%s: %q is %s, want %s", own, text, label(u), want)
			}
		})
	}
}

func TestAWordOfTwoLanguagesNeverMakesAWrongReadingSure(t *testing.T) {
	p, poll := mansionPlayer(t), parser.Situation{Asks: game.ForRefutation}
	proposal := parser.Situation{Proposed: true, Standing: order.List{{Verb: order.Move, Place: "Hall"}}}
	for _, row := range []struct {
		own, text string
		situation parser.Situation
		sure      string
	}{
		{"en", "show rose", poll, ""}, // it is a slip of the finger from the Rope
		{"fr", "show rose", poll, "show Miss Scarlet"},
		{"es", "pass", poll, "pass"},
		{"de", "pass auf", poll, ""},
		{"fr", "pas", poll, ""},
		{"en", "sí", proposal, "yes"},
		{"en", "ja", proposal, "yes"},
		{"es", "ja ja ja", proposal, ""},
		{"en", "oui", proposal, "yes"},
		{"en", "ok, nein", proposal, "no"},
		{"fr", "si tu veux attendre", proposal, ""},
		{"en", "si puedo voy a la cocina", parser.Situation{}, ""},
		{"en", "¿voy a la cocina", parser.Situation{}, ""},
		{"es", "Acusó a Mora con la cuerda en el salón", parser.Situation{}, ""},
		{"en", "Entró en la cocina", parser.Situation{}, ""},
		{"en", "Fini la cuisine", parser.Situation{}, ""},
		{"en", "die Küche nicht", parser.Situation{}, ""},
		{"en", "Hier, Cuisine", parser.Situation{}, ""},
		{"en", "move Hall, halt", parser.Situation{}, ""},
	} {
		u := read(p.In(row.own), row.text, row.situation)
		if isSure := u.Certainty == parser.Sure && u.Orders.Except(order.Tells) != nil; isSure != (row.sure != "") || isSure && label(u) != row.sure {
			t.Errorf("%s: %q is %s, want sure of %q", row.own, row.text, label(u), row.sure)
		}
	}
}

func TestSecondThoughtsInAnyLanguageKeepAnOrderInAnyOtherFromBeingSure(t *testing.T) {
	p := mansionPlayer(t)
	proposal := parser.Situation{Proposed: true, Standing: order.List{{Verb: order.Move, Place: "Hall"}}}
	doubts := []string{"maybe", "not yet", "scratch that", "just kidding", "quizás", "todavía no", "olvídalo", "mejor no", "peut-être", "pas encore", "laisse tomber", "vielleicht", "noch nicht", "doch nicht", "vergiss es"}
	tried := 0
	for _, doubt := range doubts {
		check := func(text string, s parser.Situation) {
			tried++
			own := catalog.Languages()[tried%len(catalog.Languages())]
			if u := read(p.In(own), text, s); u.Certainty == parser.Sure && u.Orders.Has(order.Move, order.Yes) {
				t.Errorf("%s: %q is sure", own, text)
			}
		}
		for _, move := range []string{"move Kitchen", "I'll head to the Kitchen", "voy a la cocina", "je vais dans la cuisine", "ich gehe in die Küche"} {
			for _, text := range []string{move + ", " + doubt, move + "\n\nThanks,\nAnn\n\n" + doubt, "Hi,\n" + move + "\n" + strings.ToUpper(doubt[:1]) + doubt[1:]} {
				check(text, parser.Situation{})
			}
		}
		for _, yes := range []string{"yes", "sí", "oui", "ja"} {
			check(yes+"\n"+doubt, proposal)
		}
	}
	for _, doubt := range []string{"Maybe", "Quizás", "Peut-être", "Vielleicht"} {
		for _, move := range []string{"move to the Kitchen please", "mover a la cocina", "aller dans la cuisine", "ich gehe in die Küche"} {
			fromEverybody(p, doubt+".\n"+move, parser.Situation{}, func(own string, u parser.Reading) {
				if u.Certainty == parser.Sure {
					t.Errorf("%s: %q is sure after %q", own, move, doubt)
				}
			})
		}
	}
}

func TestEveryNameIsKnownInEveryLanguageAndIsASecretInTalk(t *testing.T) {
	for _, variant := range variants {
		theme := standardTheme(t, variant)
		p := newParser(theme, order.Player)
		for _, code := range catalog.Languages() {
			for _, card := range slices.Concat(theme.Suspects, theme.Weapons, theme.Rooms) {
				name := catalog.NameIn(code, &theme, card)
				checkKnownToEverybody(t, p, card, name, code)
				for _, typed := range append(name.Aliases, name.Full) {
					if u := read(p, "say I have got "+typed, parser.Situation{}); u.Doubt.Cause != reason.SecretInTalk {
						t.Errorf("talk of %q is %s", typed, label(u))
					}
				}
			}
		}
	}
}

func checkKnownToEverybody(t *testing.T, p *parser.Parser, card, name game.Name, code string) {
	for _, own := range catalog.Languages() {
		show := string(catalog.BuiltIn(own).Say("order.show", catalog.Facts{"card": catalog.Words(name.Full)}))
		if u := read(p.In(own), show, parser.Situation{Asks: game.ForRefutation}); u.Best().String() != "show "+card.Full ||
			u.Certainty != parser.Sure && own == code || u.WrittenIn != "" {
			t.Errorf("%s: %q is %s in %q", own, show, label(u), u.WrittenIn)
		}
		for _, alias := range name.Aliases {
			if u := read(p.In(own), "show "+alias, parser.Situation{Asks: game.ForRefutation}); u.Certainty == parser.Sure && label(u) != "show "+card.Full || u.WrittenIn != "" {
				t.Errorf("%s: %q is %s in %q, and %s calls %s that", own, alias, label(u), u.WrittenIn, code, card.Full)
			}
		}
	}
}

func TestThePluralOfACardIsASecretInTalk(t *testing.T) {
	p := newParser(standardTheme(t, game.Mansion), order.Player)
	for code, talk := range map[string]string{"en": "say the ropes are mine", "es": "decir las cuerdas son mías",
		"fr": "dire oubliez les cordes", "de": "sag Seile sind toll"} {
		if u := read(p.In(code), talk, parser.Situation{}); u.Doubt != (parser.Doubt{Cause: reason.SecretInTalk, Words: "Rope"}) {
			t.Errorf("%q is %s, with the doubt %v", talk, label(u), u.Doubt)
		}
	}
}

func TestTimesAreReadInEachLanguage(t *testing.T) {
	p := newParser(standardTheme(t, game.Mansion), order.Player|order.Keeper)
	now := time.Date(2027, 6, 2, 10, 0, 0, 0, time.UTC) // a Wednesday
	for text, want := range map[string]string{
		"invite by mañana a las 19:30":          "Jun 3 19:30",
		"invite by pasado mañana a las 20":      "Jun 4 20:00",
		"invite by el 14 de junio":              "Jun 14 23:59",
		"invite by 14/6":                        "Jun 14 23:59",
		"invite by 14 juin 19h30":               "Jun 14 19:30",
		"invite by demain à 19h":                "Jun 3 19:00",
		"invite by vendredi 18 h 30":            "Jun 4 18:30",
		"invite by le 1er juillet":              "Jul 1 23:59",
		"invite by Freitag, 18 Uhr":             "Jun 4 18:00",
		"invite by morgen um 19.30 Uhr":         "Jun 3 19:30",
		"invite by Montag, 14. Juni, 19 Uhr 30": "Jun 14 19:30",
		"ausente hasta el lunes":                "Jun 7 00:00",
		"ausente dos semanas":                   "Jun 16 10:00",
		"ausente until monday":                  "Jun 7 00:00",
		"absent jusqu'à lundi":                  "Jun 7 00:00",
		"absente 3 jours":                       "Jun 5 10:00",
		"absent 12jours":                        "Jun 14 10:00",
		"invite by demain 9h30":                 "Jun 3 09:30",
		"abwesend bis Montag":                   "Jun 7 00:00",
		"abwesend bis 14.6.2027":                "Jun 14 00:00",
		"abwesend 2 Tage":                       "Jun 4 10:00",
		"away 36h":                              "Jun 3 22:00",
	} {
		own := "en"
		if strings.HasSuffix(text, "14/6") { // which only a language can settle
			own = "es"
		}
		u := read(p.In(own), text, parser.Situation{})
		typed, err := u.Orders.Typed(now)
		if u.Certainty != parser.Sure || err != nil || typed[0].Until.Format("Jan 2 15:04") != want {
			t.Errorf("%q is %s, %v, %v; want %s", text, label(u), typed, err, want)
		}
	}
}

func TestAMailShowsWhichOtherLanguageItIsIn(t *testing.T) {
	p := mansionPlayer(t)
	for _, row := range [][3]string{
		{"en", "voy a la cocina", "es"}, {"en", "Ich bin heute leider krank", "de"}, {"de", "je vais dans la cuisine", "fr"}, {"es", "I'll head to the Kitchen", "en"},
		{"es", "voy a la cocina", ""}, {"es", "move Kitchen; suggest Plum, Rope", ""}, {"fr", "Kitchen", ""}, {"en", "Salle de bal", ""}, {"de", "away until 2027-01-20", ""},
		{"en", "move Hall\nDale", ""}, {"en", "Gracias! move Hall", ""},
	} {
		if got := read(p.In(row[0]), row[1], parser.Situation{}).WrittenIn; got != row[2] {
			t.Errorf("%s: %q is in %q, want %q", row[0], row[1], got, row[2])
		}
	}
}

func TestEnglishMailIsNotTakenForAnotherLanguage(t *testing.T) {
	for _, row := range slices.Concat(replyTables(t)["voices-1.tsv"], replyTables(t)["everyday-1.tsv"], replyTables(t)["blind-a.tsv"]) {
		if u := row.understand(); u.WrittenIn != "" && !strings.Contains(row.text, "Nein") {
			t.Errorf("%q is in %s", row.text, u.WrittenIn)
		}
	}
}

func TestAFifthLanguageIsOneFolder(t *testing.T) {
	folders := fstest.MapFS{"nl/words.txt": {Data: []byte("== articles\nde | het\n== doubts\nmisschien\n== languages\nnl = nederlands")},
		"nl/orders.txt": {Data: []byte("== move {place}\nfirm [ik] ga naar {place}")}}
	names, _ := fs.Glob(templates.Files(), "en/*.txt") // without them, nothing below is read
	for _, name := range names {
		text, _ := fs.ReadFile(templates.Files(), name)
		folders[name] = &fstest.MapFile{Data: text}
	}
	english, err := language.LoadAll(folders)
	if err != nil {
		t.Fatal(err)
	}
	p := parser.New(english, standardTheme(t, game.Mansion), order.Player)
	for text, want := range map[string]string{"ik ga naar de Kitchen; end": "move Kitchen | end", "language Nederlands": "language nl", "Misschien.\nmove to the Hall": "~move Hall"} {
		if got := label(read(p, text, parser.Situation{})); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

// inEachLanguage runs a property over the rows of each language's tables, as from somebody whose own it is.
func inEachLanguage(t *testing.T, property func(t *testing.T, code string, rows []reply, chance *rand.Rand)) {
	for _, code := range catalog.Languages() {
		t.Run(code, func(t *testing.T) {
			rows := everyEnglishReply(t)
			if code != catalog.Default {
				rows = spokenBy(code, readReplies(t, string(ownTable(t, code, "wording.tsv"))))
			}
			property(t, code, rows, rand.New(rand.NewPCG(7, 8)))
		})
	}
}
