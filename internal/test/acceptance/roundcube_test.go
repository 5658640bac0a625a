package acceptance_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"casefile/internal/demo/scripted"
	"casefile/internal/test/roundcube"
	"casefile/mailer"
)

func TestAButtonPressedInRoundcubeIsPlayed(t *testing.T) {
	in := install(t, tlsPolling)
	// Bob is no person of the installation's, since those take their mail off the server.
	ann, bob, cat := in.person("Ann"), in.address("Bob"), in.person("Cat")
	id := in.newGame([]*person{cat}, "--name", "Tea & Crumpets", "--player", ann.String(), "--player", bob)
	in.serve()
	ann.reply(ann.await("her turn", isQuestion), "end")
	letter := in.awaitOnServer(bob, withHeader("X-Casefile-Asks", "turn"))

	buttons := buttonsOf(t, letter)
	// The test needs a move that names its room, and not one "toward" a room that is out of reach.
	chosen := slices.IndexFunc(buttons, func(b roundcube.Draft) bool {
		return strings.HasPrefix(b.Body, "move ") && !strings.HasPrefix(b.Body, "move toward ")
	})
	if chosen < 0 {
		t.Fatalf("no button moves to a room: %q", buttons)
	}
	want := buttons[chosen]

	tab := roundcube.Login(t, in.rig, bob)
	if shown := tab.Open(letter.Subject); shown != len(buttons) {
		t.Fatalf("Roundcube shows %d buttons, of %d", shown, len(buttons))
	}
	if draft := tab.Press(chosen); draft != want {
		t.Fatalf("the button opened %q, want %q", draft, want)
	}
	before := in.show(id)
	tab.Send()

	character := before.Seats[1].Character
	var room string
	in.until("Bob's piece has moved", func() bool {
		room = in.show(id).Positions[character]
		return room != before.Positions[character]
	})
	if !strings.HasPrefix(want.Body, "move "+room) {
		t.Errorf("after %q, Bob's piece is at %s", want.Body, room)
	}
}

// awaitOnServer waits for a letter in a mailbox, and leaves it there.
func (in *installation) awaitOnServer(address string, wanted filter) (letter scripted.Letter) {
	in.t.Helper()
	in.until("the letter to "+address+" has come", func() bool {
		mails, err := in.rig.Mailbox(address)
		must(in.t, err)
		for _, raw := range mails {
			letter, err = scripted.Open(raw)
			if must(in.t, err); wanted(letter) {
				return true
			}
		}
		return false
	})
	return letter
}

// buttonsOf gives the draft that each mailto link of a letter should open.
func buttonsOf(t *testing.T, letter scripted.Letter) (drafts []roundcube.Draft) {
	t.Helper()
	mail, err := mailer.Read(letter.Raw)
	must(t, err)
	page, err := html.Parse(strings.NewReader(mail.HTML))
	must(t, err)
	for node := range page.Descendants() {
		for _, attribute := range node.Attr {
			if attribute.Key == "href" && strings.HasPrefix(attribute.Val, "mailto:") {
				link, err := url.Parse(attribute.Val)
				must(t, err)
				drafts = append(drafts, roundcube.Draft{To: link.Opaque, Subject: link.Query().Get("subject"), Body: link.Query().Get("body")})
			}
		}
	}
	return drafts
}
