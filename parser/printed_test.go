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

// An order that a letter prints is a message under "order." or "form.", or stands between backticks.
func TestEveryPrintedOrderIsSureAndMeansWhatTheEnglishDoes(t *testing.T) {
	english := messages(t, catalog.Default)
	printedIn := func(id, text string) (all []string) {
		if strings.HasPrefix(id, "order.") || strings.HasPrefix(id, "form.") {
			return []string{text}
		}
		for _, found := range backticked.FindAllStringSubmatch(text, -1) {
			all = append(all, found[1])
		}
		return all
	}
	for _, code := range catalog.Languages()[1:] {
		t.Run(code, func(t *testing.T) {
			own, checked, wrong := messages(t, code), 0, map[string]bool{}
			for _, variant := range variants {
				theme := standardTheme(t, variant)
				p, inEnglish, inOwn := newParser(theme, order.Anyone&^(order.Guest|order.Invitee)), samples(catalog.Default, theme), samples(code, theme)
				s := parser.Situation{Names: []string{"Foxes"}}
				for id, text := range english {
					if s.Offered = ""; strings.HasPrefix(id, "order.to-") {
						s.Offered = "Zzz"
					}
					if id == "order.enter" && theme.Entrances == nil {
						continue
					}
					for _, meant := range printedIn(id, text) {
						mails := filled(meant, meant, inEnglish)
						var want parser.Reading
						at := slices.IndexFunc(mails, func(mail string) bool {
							want = read(p, mail, s)
							return want.Certainty == parser.Sure && (want.Orders[0].Text != "" || !strings.Contains(meant, "{what}") || want.Orders[0].Card != "" || want.Orders[0].Seat != 0 || want.Orders.IsPlanned())
						})
						if at < 0 || len(want.Orders) > 1 { // it is for the other variant, or is no one order
							continue
						}
						if text := want.Orders[0].Text; !blank.MatchString(meant) && want.Orders.Any(order.Talks) && strings.HasSuffix(meant, text) { // an example of talk
							continue
						}
						var got []string
						if checked++; !slices.ContainsFunc(printedIn(id, own[id]), func(printed string) bool {
							mail := filled(printed, meant, inOwn)[at]
							u := read(p.In(code), mail, s)
							got = append(got, mail+" → "+label(u))
							return u.Certainty == parser.Sure && (reply{meant: []string{label(want)}}).isMeant(u.Orders)
						}) && !wrong[id+meant] {
							wrong[id+meant] = true
							t.Errorf("%s: nothing is read as %q: %q", id, label(want), got)
						}
					}
				}
			}
			if t.Log(checked, "orders"); checked < 300 {
				t.Error("too few were checked")
			}
		})
	}
}
