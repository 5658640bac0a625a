package draw_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"casefile/game"
	"casefile/internal/letter/draw"
)

func TestOnlyWhatCanBeSpelledIsDrawn(t *testing.T) {
	for text, want := range map[string]string{
		"Nguyễn Thị Hồng": "Nguyễn Thị Hồng", "Ştefan Țurcanu": "Ştefan Țurcanu", "Ɗanjuma Əliyev": "Ɗanjuma Əliyev",
		"Ἀθηνᾶ": "Ἀθηνᾶ", "Қайрат Їжак": "Қайрат Їжак", "Hawaiʻi": "Hawaiʻi",
		"Ｋｅｎ 𝓐nn": "Ken Ann", "Owls 🦉\ufe0f": "Owls", "田中 Taro": "Taro", "Tシャツ": "", "Adébáyọ̀": "Adébáyọ",
		"שרה": "", "محمد": "", "प्रिया": "", "สมชาย": "", "김민준": "",
	} {
		for _, form := range []norm.Form{norm.NFC, norm.NFD} {
			if got := draw.Printable(form.String(text)); got != want {
				t.Errorf("%+q is drawn as %q, want %q", form.String(text), got, want)
			}
		}
	}
}

func TestANameThatCannotBeSpelledHasAStandIn(t *testing.T) {
	want := []draw.StandIn{{"紫式部", "Murasaki", true}, {"رشید", "#5", false}, {"Adébáyọ̀", "Adébáyọ", false},
		{"扇子", "Fan", true}, {"தீபம்", "#3", false},
		{"القاهرة", "Cairo", true}, {"서울", "#4", false}, {"Old 京都", "Old", false}, {"שער", "Gate", true}}
	if got := draw.StandIns(boxes()["scripts"].Theme()); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	alike := game.Theme{Rooms: []game.Name{{Full: "Old 京都"}, {Full: "Old 東京"}, {Full: "Inn 🏨"}}}
	if got := draw.StandIns(alike); !slices.Equal(got, []draw.StandIn{{"Old 京都", "#1", false}, {"Old 東京", "#2", false}}) {
		t.Errorf("got %v", got)
	}
}

// A theme's board is, to the byte, that of a theme which has the stand-ins for names.
func TestStandInsAreUsedThroughout(t *testing.T) {
	mansion := boxes()["mansion"].Theme()
	mansion.Suspects[0], mansion.Rooms[8] = game.Name{Full: "紅"}, game.Name{Full: "書斎", Aliases: []string{"Den"}}
	for _, theme := range []game.Theme{boxes()["scripts"].Theme(), mansion} {
		spelled, standIns := theme, draw.StandIns(theme)
		for _, list := range []*[]game.Name{&spelled.Suspects, &spelled.Weapons, &spelled.Rooms, &spelled.Entrances} {
			*list = slices.Clone(*list)
			for i, name := range *list {
				if at := slices.IndexFunc(standIns, func(s draw.StandIn) bool { return s.Name == name.Full }); at >= 0 {
					(*list)[i] = game.Name{Full: standIns[at].Shown + "\u200b"} // unseen; without it "#4" would be refused, as a square
				}
			}
		}
		drawings := func(theme game.Theme) []byte {
			v, painter := midgame(t, must(game.NewBox(theme))).View(1), draw.NewPainter()
			return append(must(painter.Board(v.Untyped(), teams(), words)).PNG, must(painter.BriefingPDF(briefing(v.Untyped()), words))...)
		}
		if !bytes.Equal(drawings(theme), drawings(spelled)) {
			t.Errorf("the %s differs", theme.Variant)
		}
	}
}

func TestTheLegendSaysWhoPlays(t *testing.T) {
	for name, want := range map[string][]string{
		"showcase": {"you · team 1 · Night Owls", "team 2 · Red Herrings", `team 3 · Eve (Evie) Evans \o/, Nguyễn Thị Hồng +1`, "team 4 · Gumshoes", "team 5", "team 6 · a bot"},
		"mansion":  {"you · Night Owls", "Red Herrings", `Eve (Evie) Evans \o/, Nguyễn Thị Hồng +1`, "Gumshoes", "seat 5", "a bot"},
	} {
		var got []string
		words := wordsFor(boxes()[name])
		must(draw.NewPainter().Board(deal(boxes()[name], 6, 1).View(1).Untyped(), teams(), draw.Words{Language: "en", Say: func(name string, facts any) string {
			if name == "caption/piece" {
				got = append(got, words.Say(name, facts))
			}
			return words.Say(name, facts)
		}}))
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n%s", name, strings.Join(got, "\n"))
		}
	}
}
