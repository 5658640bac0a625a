package main

import (
	"testing"

	"casefile/internal/demo/scripted"
	"casefile/mailer"
)

func TestTheHostSeesOpenInvitations(t *testing.T) {
	sh := newHostShell(t)
	sh.call("status", "--json").printsJSON(`{"invitations": []}`)
	sh.serveOnce()
	sender, err := mailer.Dial(t.Context(), sh.servers.SMTP(), "example.org")
	abortOn(t, err)
	defer sender.Close()
	request := scripted.Reply{From: "host@example.org", To: "clue@example.org", Subject: "new game", Body: "invite ann@example.org, bob@example.org"}
	abortOn(t, sender.Send(t.Context(), request.From, request.To, request.Bytes()))
	sh.reply("host", "yes")
	sh.reply("ann", "yes")
	sh.call("status", "--json").printsJSON(`{"invitations": [{"starter": "host@example.org", "variant": "mansion",
		"guests": [{"address": "ann@example.org", "answer": "yes"}, {"address": "bob@example.org", "answer": "none"}]}]}`)
	sh.call("status").prints("Invitation from host@example.org", "ann@example.org yes, bob@example.org none")
	sh.call("game", "list").prints("Invitation from host@example.org")
	sh.call("game", "list", "--json").printsJSON(`[]`)
	sh.reply("bob", "no")
	sh.call("status", "--json").printsJSON(`{"games_playing": 1, "invitations": []}`)
}

func TestGameWatchInvitesAWatcherOnce(t *testing.T) {
	sh, id := briefedGame(t)
	sh.call("game", "watch", id, "Gran <gran@example.org>").prints()
	sh.mails("gran", "invites you to watch")
	sh.call("game", "log", id).prints(`The host invited "Gran" to watch`)
	sh.call("game", "watch", id, "gran@example.org").refuses(1, "only once")
	sh.call("game", "watch", id, "gran").refuses(2, "not a mail address")
}
