package acceptance_test

import (
	"fmt"
	"strings"
	"testing"

	"casefile/internal/test/mailrig"
)

// installOnCyrusAndExim has casefile move the mail that it has handled to a folder.
func installOnCyrusAndExim(t *testing.T, via link, moveTo string) *installation {
	t.Helper()
	t.Parallel()
	return installOn(t, mailrig.StartCyrusAndExim(t), via, fmt.Sprintf("move_to = %q", moveTo))
}

func TestAGameThroughCyrusAndEximWithJunkAndABounce(t *testing.T) {
	const handled, junk = "INBOX.Casefile", "INBOX.Spam"
	in := installOnCyrusAndExim(t, startTLSPolling, handled)
	mailbox := in.rig.Login(t, mailrig.CyrusUser)
	in.casefile("check")
	players := in.readers("Ann", "Bob", "Cat")
	ann := players[0]
	id := in.newGame(players[1:], "--player", ann.String()+", gone@example.org", "--refutation", "auto", "--seed", "cyrus")
	in.serve()

	// Exim gives its reason only in the bounce's text.
	in.host.await("the bounce's reason", about(id), saying("gone@example.org"), saying("mailbox is gone"))

	// A filter takes the game's first order for spam, along with some real spam.
	mailbox.File(junk, []byte("From: offers@example.net\r\nTo: clue@example.org\r\nSubject: Watches\r\n\r\nend\r\n"))
	playAsTeam(players[1])
	playAsTeam(players[2])
	first := ann.await("her turn", isQuestion).Reply("end")
	playAsTeam(ann)
	mailbox.File(junk, first.Bytes())
	in.awaitResult(id, in.people...)

	if state := in.show(id); state.Status != "finished" || state.Winner == 0 {
		t.Errorf("the game has no winner: %+v", state)
	}
	if answers := ann.find(withHeader("In-Reply-To", first.MessageID)); len(answers) != 1 {
		t.Errorf("the order in junk got %d answers", len(answers))
	}
	orders := 1
	for _, p := range players {
		orders += len(p.sent)
	}
	in.until("the orders have been moved, and only the spam is left in junk", func() bool {
		return mailbox.Count(handled) >= orders && mailbox.Count(junk) == 1
	})
}

// Exim takes any number of letters on a connection, but delivers only the first ten at once.
func TestABurstOfFortyLettersGetsThroughExim(t *testing.T) {
	in := installOnCyrusAndExim(t, tlsIdling, "")
	var flags []string
	for seat := range 4 {
		var team []string
		for member := range 10 {
			team = append(team, in.person(fmt.Sprintf("seat%d.%d", seat, member)).address)
		}
		flags = append(flags, "--player", strings.Join(team, ", "))
	}
	id := in.newGame(nil, flags...)
	in.serve()
	in.expectEveryLetterToArrive()
	for _, p := range in.people {
		if letters := p.find(about(id)); len(letters) != 1 || p.doubles != nil {
			t.Errorf("%s got %d letters and %d doubles, want one letter", p.name, len(letters), len(p.doubles))
		}
	}
}

func TestCheckFindsAMoveToThatCyrusRefuses(t *testing.T) {
	in := installOnCyrusAndExim(t, tlsIdling, "Casefile") // Cyrus wants INBOX.Casefile
	if got := in.try("check"); got.code != 1 || !strings.Contains(got.stdout, "move_to") {
		t.Errorf("check: %+v, want a failure that names move_to", got)
	}
}
