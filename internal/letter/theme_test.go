package letter_test

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/table"
)

func retheme(plan *table.Plan, change func(*game.Theme)) {
	theme := plan.Box.Theme()
	change(&theme)
	plan.Box = must(game.NewBox(theme))
}

func briefingOf(plan table.Plan) sent {
	_, notices := start("k7m2qx", plan)
	return write(notices[slices.IndexFunc(notices, func(n notice.Notice) bool { return write(n).To.Name == "ann" })])
}

func expectPhrases(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in:\n%s", phrase, text)
		}
	}
}

func TestABriefingTellsTheThemesStory(t *testing.T) {
	for _, variant := range game.Variants() {
		plan := planOf(variant, "a", 3)
		retheme(&plan, func(theme *game.Theme) {
			theme.Title, theme.Story = "Fog & <Folly>", "# 1 Quay Street was dark.\nThen <b>somebody</b> screamed."
			theme.Weapons = []game.Name{{Full: "扇子", Aliases: []string{"Fan"}}, {Full: "Oar"}}
		})
		mail := briefingOf(plan)
		expectPhrases(t, mail.Subject, "- Fog & <Folly> [")
		expectPhrases(t, mail.Text, "== Fog & <Folly> ==", "\n# 1 Quay Street was dark.\n", "Then <b>somebody</b> screamed.", "cannot spell 扇子, so they show Fan.")
		expectPhrases(t, mail.HTML, "Then &lt;b&gt;somebody")
		if regexp.MustCompile("murdered|a theft").MatchString(mail.Text) {
			t.Errorf("the standard story is told too:\n%s", mail.Text)
		}
	}
}

func TestThePDFIsHeadedWithAName(t *testing.T) {
	titled := func(plan *table.Plan) { retheme(plan, func(theme *game.Theme) { theme.Title = "Fog" }) }
	for want, change := range map[string]func(*table.Plan){
		"Theft at the lagoon": func(*table.Plan) {},
		"Fog":                 func(p *table.Plan) { titled(p); p.Terms.Name = "霧" },
		"Gran at 80":          func(p *table.Plan) { titled(p); p.Terms.Name = "Gran at 80" },
		"lagoon, game 12":     func(p *table.Plan) { titled(p); p.League, p.Terms.Number = "lagoon", 12 },
	} {
		plan := planOf(game.Showcase, "a", 3)
		change(&plan)
		title := must(binary.Append([]byte("/Title (\xfe\xff"), binary.BigEndian, utf16.Encode([]rune(want))))
		if !bytes.Contains(briefingOf(plan).Attachments[0].Data, append(title, ')')) {
			t.Errorf("the PDF is not headed %q", want)
		}
	}
}
