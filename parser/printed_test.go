package parser_test

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/parser"
	"casefile/templates"
)

// messages is a language's catalog as it is written, by id.
func messages(t *testing.T, code string) map[string]string {
	t.Helper()
	all := map[string]string{}
	for _, name := range catalog.Files(templates.Files(), code) {
		text, _ := fs.ReadFile(templates.Files(), name) // an empty one fails below
		file, err := i18n.ParseMessageFileBytes(text, name, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range file.Messages {
			all[m.ID] = m.Other
		}
	}
	return all
}

var (
	backticked = regexp.MustCompile("`([^`]+)`")
	blank      = regexp.MustCompile(`\{[^}]+\}|\p{Lu}[\p{Lu}’'-]+\p{Lu}( \p{Lu}{2,})*`)
)

// samples fills a blank, by its name in the English. A name is the first of its kind in the theme.
func samples(code string, theme game.Theme) map[string]string {
	name := func(names []game.Name) string {
		if len(names) == 0 {
			return ""
		}
		return catalog.NameIn(code, &theme, names[0]).Full
	}
	suspect, weapon, room := name(theme.Suspects), name(theme.Weapons), name(theme.Rooms)
	return map[string]string{"suspect": suspect, "weapon": weapon, "room": room, "place": room, "country": room, "card": suspect, "entrance": name(theme.Entrances),
		"text": "Zzz zzz", "seat": "2", "address": "zoe@example.org", "name": "Zoe", "zone": "Europe/Paris", "team": "Foxes", "number": "2", "topic": "plan",
		"duration": "36h", "date": "2027-01-20", "time": "2027-01-20 19:00", "start": "2027-01-21 19:00", "orders": string(catalog.BuiltIn(code).Say("order.end", nil))}
}

// filled gives each way to type a printed order: with its blanks filled as the English has them, and with what may follow.
func filled(printed, english string, samples map[string]string) (mails []string) {
	blanks, at := blank.FindAllString(english, -1), -1
	printed = blank.ReplaceAllStringFunc(printed, func(own string) string {
		if at++; own[0] != '{' && at < len(blanks) {
			own = blanks[at]
		}
		name, _, _ := strings.Cut(strings.ToLower(strings.Trim(own, "{}")), ":")
		if name == "place" && strings.HasPrefix(english, string(order.Enter)) {
			name = "entrance"
		} else if name == "what" {
			return "\x00"
		}
		return samples[name]
	})
	if !strings.Contains(printed, "\x00") {
		printed += " \x00"
	}
	for _, more := range []string{"", "1 2 3", samples["team"], samples["name"], samples["card"], samples["seat"], samples["address"], samples["seat"] + " " + samples["address"],
		samples["team"] + " " + samples["address"], samples["seat"] + " " + samples["text"], samples["duration"], samples["zone"], samples["orders"]} {
		mails = append(mails, strings.TrimSpace(strings.Replace(printed, "\x00", more, 1)))
	}
	return mails
}

// printedIn lists a message's orders: it is one itself under "order." or "form.", and may have others between backticks.
func printedIn(id, text string) (all []string) {
	if strings.HasPrefix(id, "order.") || strings.HasPrefix(id, "form.") {
		return []string{text}
	}
	for _, found := range backticked.FindAllStringSubmatch(text, -1) {
		all = append(all, found[1])
	}
	return all
}

// meaning is the first way to type an English order that is sure. It gives -1 for what is no one order of this variant, or is an example of talk.
func meaning(p *parser.Parser, printed string, mails []string, s parser.Situation) (want parser.Reading, at int) {
	at = slices.IndexFunc(mails, func(mail string) bool {
		want = read(p, mail, s)
		return want.Certainty == parser.Sure && (!strings.Contains(printed, "{what}") || want.Orders[0] != order.Order{Verb: want.Orders[0].Verb})
	})
	if at < 0 || len(want.Orders) > 1 || want.Orders.Any(order.Talks) && !blank.MatchString(printed) && strings.HasSuffix(printed, want.Orders[0].Text) {
		return want, -1
	}
	return want, at
}

func TestEveryPrintedOrderIsSureAndMeansWhatTheEnglishDoes(t *testing.T) {
	for _, code := range catalog.Languages()[1:] {
		for _, variant := range variants {
			t.Run(code+"/"+string(variant), func(t *testing.T) { checkPrinted(t, code, standardTheme(t, variant)) })
		}
	}
}

func checkPrinted(t *testing.T, code string, theme game.Theme) {
	own, checked := messages(t, code), 0
	p, inEnglish, inOwn := newParser(theme, order.Anyone&^(order.Guest|order.Invitee)), samples(catalog.Default, theme), samples(code, theme)
	for id, text := range messages(t, catalog.Default) {
		s := parser.Situation{Names: []string{"Foxes"}}
		if strings.HasPrefix(id, "order.to-") {
			s.Offered = "Zzz"
		}
		for _, meant := range printedIn(id, text) {
			want, at := meaning(p, meant, filled(meant, meant, inEnglish), s)
			if at < 0 || id == "order.enter" && theme.Entrances == nil {
				continue
			}
			var got []string
			if checked++; !slices.ContainsFunc(printedIn(id, own[id]), func(printed string) bool {
				mail := filled(printed, meant, inOwn)[at]
				u := read(p.In(code), mail, s)
				got = append(got, mail+" → "+label(u))
				return u.Certainty == parser.Sure && (reply{meant: []string{label(want)}}).isMeant(u.Orders)
			}) {
				t.Errorf("%s: nothing is read as %q: %q", id, label(want), got)
			}
		}
	}
	if t.Log(checked, "orders"); checked < 150 {
		t.Error("too few were checked")
	}
}
