package acceptance_test

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"casefile/internal/demo/scripted"
)

func TestSixPlayersReachAWinnerInEachRefutationMode(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		mode          string
		via           link
		shows, passes bool // whether players send them
	}{
		{"ask", tlsPolling, true, false},
		{"auto", startTLSIdling, false, false},
		{"manual", startTLSPolling, true, true},
	} {
		t.Run(c.mode, func(t *testing.T) {
			in := install(t, c.via)
			players := in.players("Ann", "Bob", "Cat", "Dev", "Eve", "Fay")
			in.serve()
			id := in.newGame(players, "--refutation", c.mode, "--seed", sixPlayerSeed)
			in.awaitResult(id, in.people...)

			state := in.show(id)
			expectWinner(t, id, state, players)
			if shows, passes := anySent(players, "show "), anySent(players, "pass"); shows != c.shows || passes != c.passes {
				t.Errorf("players showed cards: %t, and passed: %t; want %t and %t", shows, passes, c.shows, c.passes)
			}
			thread := in.thread(id)
			for i, player := range players {
				expectOnlyOwnShowings(t, player, state.Seats[i].Character, thread)
			}
			expectAuditCopies(t, in.host, state, showingsIn(thread, anyLine))
			expectVerifiable(t, in, players[0].await("the result", scripted.Letter.Closes))
		})
	}
}

// sixPlayerSeed deals a game that scripted players finish soon.
const sixPlayerSeed = "teatime"

func TestATeamOfTwoAddressesPlaysOneSeatToTheEnd(t *testing.T) {
	in := install(t, tlsIdling)
	ann, amy := in.person("Ann"), in.person("Amy")
	playAsTeam(ann, amy)
	rivals := in.players("Bob", "Cat", "Dev", "Eve", "Fay")
	id := in.newGame(rivals, "--player", ann.String()+", "+amy.String(), "--refutation", "auto", "--seed", sixPlayerSeed)
	in.serve()
	in.awaitResult(id, in.people...)

	state := in.show(id)
	expectWinner(t, id, state, append([]*person{ann}, rivals...))
	for member, mate := range map[*person]*person{ann: amy, amy: ann} {
		expectPhrases(t, member.name+"'s briefing", member.await("the briefing", saying("== The case ==")).Text, state.Seats[0].Hand...)
		in.until(mate.name+" has heard of each order from "+member.name, func() bool {
			return len(mate.find(saying("We read "+member.name+"'s mail as"))) == len(member.sent)
		})
		if len(member.sent) == 0 {
			t.Errorf("%s never gave an order", member.name)
		}
	}
}

func anySent(people []*person, verb string) bool {
	return slices.ContainsFunc(people, func(p *person) bool {
		return slices.ContainsFunc(p.sent, func(o order) bool { return strings.HasPrefix(o.words, verb) && o.words != "passage" })
	})
}

// expectWinner takes a player for each seat, in order.
func expectWinner(t *testing.T, id string, state gameState, players []*person) {
	t.Helper()
	if state.Status != "finished" || state.Winner == 0 {
		t.Fatalf("game %s has no winner: %+v", id, state)
	}
	for i, player := range players {
		result := player.await("the result", about(id), scripted.Letter.Closes).Text
		expectPhrases(t, player.name+"'s result", withoutPlayers(result), map[bool]string{true: "You", false: state.Seats[state.Winner-1].Character}[i+1 == state.Winner]+" named all three")
		if won := strings.Contains(result, "you solved it"); won != (i+1 == state.Winner) {
			t.Errorf("seat %d won, but seat %d was told:\n%s", state.Winner, i+1, result)
		}
	}
}

// showing is the card that was shown on one turn.
type showing struct{ turn, card string }

var (
	showingSentence = regexp.MustCompile(`(?m)^(?:- )?Turn (\d+)(?: ★)?: .*? showed (?:you )?(?:the )?([\w. ]+?)(?: card)?(?: to [\w. ]+?)?\.(?: You| \(|$)`)
	evidence        = regexp.MustCompile(`showed you (?:the )?((?:Mrs?\. )?[\w ]+?)(?: card)?\.`)
	playedBy        = regexp.MustCompile(`(\w) \([^()]*\)`)
	htmlTag         = regexp.MustCompile(`<[^>]*>`)
)

// withoutPlayers makes "Mr. Green (Tom)" into "Mr. Green".
func withoutPlayers(text string) string { return playedBy.ReplaceAllString(text, "$1") }

// showingsIn finds those in the lines of some text that are wanted.
func showingsIn(text string, wanted func(line string) bool) (found []showing) {
	for line := range strings.Lines(text) {
		if match := showingSentence.FindStringSubmatch(line); match != nil && wanted(line) {
			found = append(found, showing{match[1], match[2]})
		}
	}
	return found
}

func anyLine(string) bool { return true }

func expectOnlyOwnShowings(t *testing.T, player *person, character, thread string) {
	t.Helper()
	own := showingsIn(thread, func(line string) bool {
		return strings.Contains(line, ": "+character+" ") || strings.Contains(line, character+" showed")
	})
	if all := showingsIn(thread, anyLine); len(own) == 0 || len(own) == len(all) {
		t.Fatalf("%s took part in %d of %d showings, which proves nothing", character, len(own), len(all))
	}
	var told []showing
	for _, letter := range player.letters {
		isTold := func(line string) bool { return !letter.Closes() || strings.Contains(line, "You s") } // the recap tells everybody's
		for _, part := range []string{letter.Text, html.UnescapeString(htmlTag.ReplaceAllString(letter.HTML, ""))} {
			told = append(told, showingsIn(part, isTold)...)
			for _, match := range evidence.FindAllStringSubmatch(part, -1) {
				if !slices.ContainsFunc(own, func(s showing) bool { return s.card == match[1] }) {
					t.Errorf("%s was shown %s in a letter, but not in the game", character, match[1])
				}
			}
		}
		if letter.Header.Get("X-Casefile-Audit") != "" {
			t.Errorf("%s got an audit copy: %s", player.name, letter.Subject)
		}
	}
	if extra := missingFrom(own, told); extra != nil {
		t.Errorf("%s was told of %v", character, extra)
	}
	if untold := missingFrom(told, own); untold != nil {
		t.Errorf("%s was never told of %v", character, untold)
	}
}

func missingFrom[T comparable](list, wanted []T) (missing []T) {
	for _, item := range wanted {
		if !slices.Contains(list, item) {
			missing = append(missing, item)
		}
	}
	return missing
}

func expectAuditCopies(t *testing.T, host *person, state gameState, shown []showing) {
	t.Helper()
	isAudit := withHeader("X-Casefile-Audit", "yes")
	deal := host.await("the deal", isAudit, saying("The case file holds"))
	for _, seat := range state.Seats {
		expectPhrases(t, "the host's copy of the deal", withoutPlayers(deal.Text), seat.Character+" holds: "+strings.Join(seat.Hand, ", "))
	}
	host.in.until("the host has a copy of every card shown", func() bool {
		var copied []showing
		for _, letter := range host.find(isAudit) {
			copied = append(copied, showingsIn(letter.Text, anyLine)...)
		}
		return missingFrom(copied, shown) == nil
	})
}

var caseFileLine = regexp.MustCompile(`(?m)^(- Case file: [^,]+, )([^,]+)`)

func expectVerifiable(t *testing.T, in *installation, result scripted.Letter) {
	t.Helper()
	if got := runBinary(t, "verify", in.write("result.eml", string(result.Raw))); got.code != 0 {
		t.Errorf("verify rejects the real result: %+v", got)
	}
	weapon := "Rope"
	if caseFileLine.FindStringSubmatch(result.Text)[2] == weapon {
		weapon = "Knife"
	}
	forged := caseFileLine.ReplaceAllString(string(result.Raw), "${1}"+weapon)
	if got := runBinary(t, "verify", in.write("forged.eml", forged)); got.code != 1 || !strings.Contains(got.stderr, "does not check out") {
		t.Errorf("verify on a result with another weapon: %+v", got)
	}
}
