package draw_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"casefile/game"
	"casefile/internal/letter/draw"
)

func briefing(v *game.View) draw.Briefing {
	return draw.Briefing{Title: "Thursday League, game 12", View: v, Kinds: [3]string{"Suspects", "Artifacts", "Countries"}, Link: "https://meet.example.org/thursday",
		Date:  time.Date(2027, 3, 4, 18, 0, 0, 0, time.UTC),
		Teams: teams()}
}

func teams() []draw.Team {
	return []draw.Team{
		{Seat: 1, Name: "Night Owls", Members: []string{"Ann Archer", "Bjørn Berg"}},
		{Seat: 2, Name: "Red Herrings", Members: []string{"Chloe\u0301 Caron", "Łukasz Żak", "Дарья"}},
		{Seat: 3, Name: "名探偵", Members: []string{"Eve (Evie) Evans \\o/", "Nguyễn Thị Hồng", "שרה"}},
		{Seat: 4, Name: "Gumshoes 🕵️", Members: []string{"Nguyễn Lan", "山田", "Bell\a\u202e\xff"}},
		{Seat: 5, Members: []string{"محمد", "प्रिया"}},
		{Seat: 6},
	}
}

func TestABriefingGivesGameNight(t *testing.T) {
	b := briefing(deal(boxes()["showcase"], 6, 1).View(1).Untyped())
	b.Start = time.Date(2027, 3, 11, 19, 30, 0, 0, time.UTC)
	if text := pdftotext(t, must(draw.NewPainter().BriefingPDF(b, words))); !strings.Contains(text, "Game night: Thursday 11 March at 19:30 UTC") {
		t.Errorf("the text is\n%s", text)
	}
}

func pdftotext(t *testing.T, pdf []byte, flags ...string) string {
	t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		if os.Getenv("CASEFILE_REQUIRE_TOOLS") != "" {
			t.Fatal(err)
		}
		t.Skip("pdftotext is not installed")
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "pdftotext", append(flags, "-", "-")...)
	command.Stdin, command.Stderr = bytes.NewReader(pdf), &complaints
	text, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pdftotext: %v %s", err, &complaints)
	}
	return string(text)
}

func TestBriefingTextHoldsOnlyTheSeatsOwnCards(t *testing.T) {
	for _, name := range []string{"mansion", "showcase", "example"} {
		box := boxes()[name]
		for _, seats := range []int{3, 6} {
			g := deal(box, seats, 1)
			for seat := game.Seat(1); int(seat) <= seats; seat++ {
				v := g.View(seat)
				pdf := must(draw.NewPainter().BriefingPDF(briefing(v.Untyped()), words))
				keep(t, fmt.Sprintf("%s-%d-of-%d.pdf", name, seat, seats), pdf)
				text := pdftotext(t, pdf)
				for _, card := range box.Deck() {
					want := 0
					// Its own hand, the list of teams, and whose eyes the page is for.
					for _, named := range []bool{slices.Contains(v.Player(seat).Hand, card), v.SeatOf(card) != 0, v.SeatOf(card) == seat} {
						if named {
							want++
						}
					}
					if got := strings.Count(text, string(card)); got != want {
						t.Errorf("%s, seat %d of %d: %s is named %d times, want %d", name, seat, seats, card, got, want)
					}
				}
			}
		}
	}
}

func TestBriefingPrintsAccentsAndSurvivesMissingCharacters(t *testing.T) {
	text := pdftotext(t, must(draw.NewPainter().BriefingPDF(briefing(deal(boxes()["showcase"], 6, 1).View(1).Untyped()), words)))
	for _, want := range []string{"Thursday League, game 12", "4 March 2027", "https://meet.example.org/thursday", "Artifacts", "Countries",
		"Bjørn Berg", "Chloé Caron", "Łukasz Żak", "Дарья", `Eve (Evie) Evans \o/`, "Gumshoes:", "Nguyễn Lan, Bell, and 1 more",
		"2 players, named in the mail", "Played by a bot"} {
		if !strings.Contains(text, want) {
			t.Errorf("the text lacks %q:\n%s", want, text)
		}
	}
}

func crowded(v *game.View, surname string) draw.Briefing {
	b := draw.Briefing{Title: strings.Repeat("A Very Long League ", 9), View: v, Kinds: [3]string{"Suspects", "Artifacts", "Countries"}, Link: "https://example.org/" + strings.Repeat("x", 300)}
	for _, player := range v.Players {
		team := draw.Team{Seat: player.Seat, Name: strings.Repeat("Wide Name ", 8)}
		for member := range 20 {
			team.Members = append(team.Members, fmt.Sprintf("%d%c %s", player.Seat, 'A'+member, surname))
		}
		b.Teams = append(b.Teams, team)
	}
	return b
}

func TestBriefingKeepsEveryoneOnOnePage(t *testing.T) {
	corner := regexp.MustCompile(`<word .* xMax="([\d.]+)" yMax="([\d.]+)"`)
	for _, seats := range []int{3, 6} {
		for _, surname := range []string{"Featherstone", strings.Repeat("W", 77)} {
			b := crowded(deal(boxes()["long-showcase"], seats, 1).View(1).Untyped(), surname)
			pdf := must(draw.NewPainter().BriefingPDF(b, words))
			keep(t, fmt.Sprintf("crowded-%d-%d.pdf", seats, len(surname)), pdf)
			words := pdftotext(t, pdf, "-bbox")
			pages, maps := strings.Count(words, "<page "), bytes.Count(pdf, []byte("/Subtype /Image"))
			if pages != 1 || maps != 1 || len(pdf) > 80_000 {
				t.Errorf("%d pages and %d maps in %d bytes", pages, maps, len(pdf))
			}
			for _, team := range b.Teams {
				for _, member := range team.Members {
					if !strings.Contains(words, ">"+member[:2]) {
						t.Errorf("%s is missing", member)
					}
				}
			}
			for _, m := range corner.FindAllStringSubmatch(words, -1) {
				if must(strconv.ParseFloat(m[1], 64)) > 595-36 || must(strconv.ParseFloat(m[2], 64)) > 792-36 {
					t.Errorf("a word is in the margin: %s", m[0])
				}
			}
		}
	}
}

func TestBriefingIsRepeatableAndIgnoresOtherSeatsSecrets(t *testing.T) {
	g := deal(boxes()["mansion"], 4, 1)
	knowsAll := g.AuditView()
	knowsAll.Seat = 2
	if !bytes.Equal(must(draw.NewPainter().BriefingPDF(briefing(g.View(2).Untyped()), words)), must(draw.NewPainter().BriefingPDF(briefing(knowsAll), words))) {
		t.Error("the bytes differ")
	}
}

func TestBriefingNeedsASeat(t *testing.T) {
	for _, v := range []*game.View{nil, deal(boxes()["mansion"], 3, 1).HostView().Untyped()} {
		if _, err := draw.NewPainter().BriefingPDF(briefing(v), words); err == nil {
			t.Error("a view without a seat was briefed")
		}
	}
}

func BenchmarkBriefing(b *testing.B) {
	briefing, painter := briefing(deal(boxes()["showcase"], 6, 1).View(1).Untyped()), draw.NewPainter()
	for b.Loop() {
		b.ReportMetric(float64(len(must(painter.BriefingPDF(briefing, words)))), "bytes")
	}
}
