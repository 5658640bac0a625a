package parser_test

import (
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/order"
	"casefile/parser"
)

var familyNames = []string{"Tom Reed", "The Night Owls", "Gumshoes", "No Clue"}

// hear reads a mail from somebody with the roles, and sums it up as "certainty: orders".
func hear(t *testing.T, subject, text string, roles ...order.Role) string {
	s := parser.Situation{Names: familyNames,
		Seats: map[string]game.Seat{"Tom Reed": 2, "Ann Reed": 3, "Ann Lee": 4, "The Night Owls": 5, "Sam": 0, "Sam Hill": 6, "": 1}}
	var all order.Role
	for _, role := range roles {
		all |= role
	}
	p := newParser(standardTheme(t, game.Mansion), all)
	u := p.Read(p.FindWords(subject, text, "", nil), s)
	orders := u.Orders
	if u.Certainty != parser.Sure {
		orders = nil
		if len(u.Proposals) > 0 {
			orders = u.Proposals[0]
		}
	}
	return strings.TrimSpace(string(u.Certainty) + ": " + shortForm(orders))
}

// expect checks lines of "mail => certainty: orders". The certainty "unsure" is any but sure, and ⏎ breaks a line.
func expect(t *testing.T, table string, roles ...order.Role) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if want == "same" {
			want = "sure: " + text
		}
		got := hear(t, "Re: Your game", strings.ReplaceAll(text, "⏎", "\n"), roles...)
		if got != want && (want != "unsure" || strings.HasPrefix(got, "sure")) {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}

func TestAnybodyCanSayWhoAndWhereTheyAre(t *testing.T) {
	for _, role := range everyRole {
		expect(t, `
			call me Tom => same
			call me tom => same
			call me J. R. Hartley => same
			call me Ludwig van Dyke => same
			call me 美咲 => same
			Please call me Grandma Jo. => sure: call me Grandma Jo
			You can call me May from now on, thanks => sure: call me May
			Call me Tom and Ann => sure: call me Tom and Ann
			call me Tom; status => same
			call me nana => guess: call me nana
			Call me later => none:
			Call me Tuesday => none:
			Call me Sat => none:
			Call me Tom Tomorrow => none:
			Call me - Mum => none:
			Call me, Tom => none:
			Thanks,⏎Tom⏎⏎call me Tommy => sure: call me Tommy
			CALL ME URGENTLY => none:
			call me when you get home => unsure
			call me on 555 0100 => none:
			Call me 555 0100 => none:
			Call me crazy => unsure
			Call me old-fashioned, but I like paper => unsure
			Don't call me Shirley => none:
			They call me Trouble => unsure
			address tom+clue@example.org => same
			address stop.it@example.org; record => same
			My new address is tom@example.org. => sure: address tom@example.org
			Please change my email address to Tom <tom@example.org> => sure: address Tom <tom@example.org>
			address tom@example.org<mailto:tom@example.org> => sure: address tom@example.org
			address tom@example.org if this one bounces => unsure
			address a@example.org, b@example.org => unsure
			Address: 12 High St => none:
			Address: tom@example.org => none:
			Email address: tom@example.org => none:
			Address all complaints to tom@example.org => none:
			record => same
			Show me my record please => sure: record
			For the record => none:
			Record time! => none:
			That must be a record => none:`, role)
	}
}

func TestAPlayerReachesTheHostAndOthers(t *testing.T) {
	expect(t, `
		host I am stuck => same
		host passage does not work; end => same
		Host: is Sunday all right? => sure: host is Sunday all right?
		Host, I am stuck => sure: host I am stuck
		Host I never got my cards => sure: host I never got my cards
		Please tell the host I am away on Monday => sure: host I am away on Monday
		move Hall⏎host the map is tiny => sure: move Hall; host the map is tiny
		host why can I not show the Rope => guess: host why can I not show the Rope
		host: why can I not show the Rope => sure: host why can I not show the Rope
		host sorry; team I hold it => unsure
		Host of the year, you are => none:
		move Hall⏎⏎Host: The Breakfast Show => unsure
		Thanks, host => none:
		Hello host,⏎move Hall => sure: move Hall
		Don't tell the host I peeked => none:
		watcher gran@example.org => same
		Add a watcher: Gran <gran@example.org> => sure: watcher Gran <gran@example.org>
		watcher gran@example.org and gus@example.org => sure: watcher gran@example.org, gus@example.org
		watcher gran@example.org⏎The dog has eaten the sofa again today => guess: watcher gran@example.org
		Watcher of the skies => none:
		rematch => same
		Rematch! => sure: rematch
		pause => none:`, order.Player)
	expect(t, `
		start => same
		cancel => same
		pause => same
		resume => same
		extend 2d => same
		move Hall => same
		move Hall⏎cancel => unsure
		Cancel that => unsure
		Name the murderer => unsure`, order.Player, order.StartersSeat)
}

func TestTheHostTellsOneSeat(t *testing.T) {
	expect(t, `
		tell 2 reply with move Hall; then pause => same
		tell Professor Plum that was clever => same
		Tell seat 3: no hurry => sure: tell 3 no hurry
		Tell Plum, your cards are in the first letter => sure: tell Professor Plum your cards are in the first letter
		Tell Tom it is his turn => sure: tell 2 it is his turn
		tell Ann Lee well done => sure: tell 4 well done
		tell the Night Owls well done => sure: tell 5 well done
		tell Ann well done => none:
		tell Sam well done => none:
		tell Sam Hill well done => sure: tell 6 well done
		tell Bob to pause => unsure
		tell 2 => none:
		Tell everyone we eat at six => guess: announce we eat at six
		Tell me more => none:
		watcher gran@example.org => same`, order.Host)
}

func TestAStarterSetsUpAGame(t *testing.T) {
	expect(t, `
		new game; invite a@example.org, b@example.org; name Sunday mystery; bots 2; variant showcase; pace brisk => same
		New game!⏎Invite a@example.org and b@example.org.⏎2 bots⏎Thanks => sure: new game; invite a@example.org, b@example.org; bots 2
		New Game: Sunday mystery => sure: new game; name Sunday mystery
		new game: invite a@example.org => sure: new game; invite a@example.org
		invite Ann Lee <ann@example.org>, "Reed, Bob" <bob@example.org> => sure: invite Ann Lee <ann@example.org>, Reed Bob <bob@example.org>
		invite a@example.org b+c@example.org; stop.me@example.org => sure: invite a@example.org, b+c@example.org, stop.me@example.org
		Invite:⏎- a@example.org⏎- Bob (b@example.org)⏎no bots => sure: invite a@example.org, Bob <b@example.org>; bots 0
		invite mailto:a@example.org, b@example.org <mailto:b@example.org> => sure: invite a@example.org, b@example.org
		invite a@example.org,⏎b@example.org & c@example.org please => sure: invite a@example.org, b@example.org, c@example.org
		invite a@example.org, bob.example.org, carol, d@@example => same
		invite a@example.org and add two bots => sure: invite a@example.org; bots 2
		invite a@example.org if she is free => unsure
		invite a@example.org but not b@example.org => unsure
		invite a@example.org⏎Email: tom@example.org => guess: invite a@example.org
		invite a@example.org (Ann), b@example.org (Bob Lee) => sure: invite Ann <a@example.org>, Bob Lee <b@example.org>
		invite ann @example.org, b@example.org => unsure
		invite my sister a@example.org => guess: invite a@example.org
		Yes, send them => sure: yes
		invite Ann and Bob => none:
		name Who stole the cake? => same
		name Stop, thief! => same
		Call it "Boxing Day", no bots => sure: name Boxing Day; bots 0
		Name: Tom Reed => unsure
		name Tom => same
		Name the day => none:
		Bots: none => sure: bots 0
		bots 12 => same
		Bots are no fun => unsure
		variant junior => same
		Yes please => sure: yes
		no => same
		start => same
		Cancel the game => sure: cancel
		cancel⏎The dog has eaten the sofa again today => guess: cancel
		stop => same`, order.Starter)
}

func TestLooseWordsAboutPeopleAreGuessedAt(t *testing.T) {
	expect(t, `
		My name is Rosa, by the way => guess: call me Rosa
		I go by Peg => none:
		I have a new email now, rosa@example.org => guess: address rosa@example.org
		New address: rosa@example.org => guess: address rosa@example.org
		Uncle Raj (raj@example.org) would love to watch => guess: watcher Uncle Raj <raj@example.org>
		Don't let raj@example.org watch => none:
		Could you let the host know that my pictures are missing => guess: host my pictures are missing
		How many games have I won? => sure: record`, order.Player)
	expect(t, `
		I want to play with a@example.org and b@example.org => guess: invite a@example.org, b@example.org
		Throw in two computer players => guess: bots 2
		We fancy the showcase one => guess: variant showcase
		Better call it off, the children are ill => guess: cancel`, order.Starter)
	expect(t, `
		The Gumshoes said yes on the phone => guess: yes for Gumshoes
		Night Owls can't make it but Gumshoes are in => guess: no for The Night Owls; yes for Gumshoes
		Ask whether the Gumshoes are in? => unsure
		Could you chase the slow ones => guess: remind
		invite by Thursday, start Friday 19:00 => sure: invite by Thursday at Friday 19:00
		Who is winning? => sure: standings`, order.Keeper)
	expect(t, `
		Please add a@example.org to the Gumshoes => guess: add Gumshoes a@example.org
		Put a@example.org on the mailing list => guess: subscribe a@example.org
		Could we delete a@example.org from the list => guess: remove a@example.org`, order.Manager)
}

func TestARematchIsGuessedAtOnlyWhenNothingIsAsked(t *testing.T) {
	p := mansionPlayer(t)
	for _, text := range []string{"Again!", "Another game?", "Rematch?", "That was fun, let's play again", "rematch⏎The dog has eaten the sofa again today"} {
		words := parser.Words{Text: strings.ReplaceAll(text, "⏎", "\n")}
		if u := p.Read(words, parser.Situation{View: viewAfter(t, game.Mansion, nil, game.Finished{})}); u.Certainty != parser.Guess || shortForm(u.Proposals[0]) != "rematch" {
			t.Errorf("%q is %s %v", text, u.Certainty, u.Proposals)
		}
	}
	expect(t, "Same again => none:", order.Player)
}

func TestNewGameIsInTheSubjectOrTheFirstLine(t *testing.T) {
	p := mansionPlayer(t)
	for _, c := range []struct{ subject, text, want string }{
		{"new game", "", "sure: new game"},
		{"New game!", "bots 2", "sure: new game; bots 2"},
		{"new game please", "new game", "sure: new game"},
		{"New Game: Sunday mystery", "bots 1", "sure: new game; name Sunday mystery; bots 1"},
		{"New game - Sunday", "name Monday", "sure: new game; name Monday"},
		{"Hello", "Hi,\n\nNew game please", "sure: new game"},
		{"Re: new game", "new game", "sure: new game"},
		{"Re: new game", "thanks", ""},
		{"Fwd: New game", "", ""},
		{"AW: new game", "", ""},
		{"New game releases this week", "", ""},
		{"No new game", "", ""},
		{"Hello", "We had a lovely week.\nnew game", ""},
		{"Hello", "> new game", ""},
		{"", "", ""},
	} {
		starts := p.StartsGame(p.FindWords(c.subject, c.text, "", nil))
		if got := hear(t, c.subject, c.text, order.Starter); starts != (c.want != "") || starts && got != c.want {
			t.Errorf("%q, %q: starts a game: %v, as %q; want %q", c.subject, c.text, starts, got, c.want)
		}
	}
}

func TestAGuestAnswersAsAnInviteeDoes(t *testing.T) {
	expect(t, `
		yes => same
		Count me in! => sure: yes
		Yes please⏎Call me Gran => sure: yes; call me Gran
		No thanks => sure: no
		Sorry, I can't make it => sure: no
		Sorry, can't => sure: no
		Sounds fun => sure: yes
		stop => same
		back => same
		timezone Europe/Paris => same
		Love to the children => none:
		character Plum => none:`, order.Guest)
}

func TestALeagueIsSteeredByMail(t *testing.T) {
	keepers := `
		announce We start at seven; bring cake => same
		extend 2d => same
		announce Hello⏎all of you => guess: announce Hello all of you
		remind => same
		Please send a reminder => sure: remind
		Remind me to buy milk => unsure
		Cancel the invitation => sure: cancel
		yes Gumshoes => sure: yes for Gumshoes
		Yes the night owls => sure: yes for The Night Owls
		yes No Clue; no Gumshoes => sure: yes for No Clue; no for Gumshoes
		yes Gumshoes, no Night Owls => sure: yes for Gumshoes; no for The Night Owls
		no for team 2 => sure: no for 2
		yes a@example.org => sure: yes for a@example.org
		yes Gumshoes and Night Owls => sure: yes for Gumshoes; yes for The Night Owls
		No for team 1, team 2 and the Gumshoes. => sure: no for 1; no for 2; no for Gumshoes
		yes Gumshoes and Night Owls are thinking => unsure
		yes Gumshoes, Night Owls not yet => unsure
		yes Gumshoes⏎no Gumshoes => unsure
		yes Gumshoes, if Tom is back => unsure
		no Gumshoes yet => unsure
		yes please => sure: yes
		No Thanks => sure: no
		No Problem => unsure
		invite by Thursday at Friday 19:00 => same
		standings => same`
	expect(t, keepers, order.Keeper)
	expect(t, keepers, order.Keeper, order.Manager, order.Invitee)
	expect(t, `
		add Gumshoes a@example.org, b@example.org => same
		Add The Late Comers: a@example.org and b@example.org => sure: add The Late Comers a@example.org, b@example.org
		add Gumshoes Ann Lee <a@example.org>, Bob <b@example.org> => sure: add Gumshoes: Ann Lee <a@example.org>, Bob <b@example.org>
		Add me to the list => unsure
		subscribe a@example.org => same
		Subscribe to our newsletter => none:
		remove a@example.org => same
		Remove the Gumshoes => sure: drop Gumshoes
		Keep everyone => sure: keep everyone
		Keep them all, thanks => sure: keep everyone
		Keep everyone guessing => unsure
		standings => same`, order.Manager)
}
