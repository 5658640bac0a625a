package spam_test

import (
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/bot"
	"casefile/internal/league"
	"casefile/internal/league/roster"
	"casefile/internal/lobby"
	"casefile/internal/notice"
	"casefile/internal/order"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/table"
	"casefile/internal/test/directory"
	"casefile/mailer"
)

const ownAddress = "clue@example.org"

// now is fixed, and so are the deals, so that every run scores the same words.
func now() time.Time { return time.Date(2026, 3, 6, 12, 0, 0, 0, time.UTC) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func address(name string) mailer.Address {
	return mailer.Address{Name: name, Email: strings.ToLower(name) + "@example.net"}
}

// club gathers the notices of games, a league and an invitation that are played in memory.
type club struct {
	site    table.Site
	notices []notice.Notice
}

// samples has at least one notice of every kind.
func samples() []notice.Notice {
	c := &club{site: table.Site{Own: ownAddress, Now: now(), Directory: directory.People{}}}
	c.playMansion()
	c.playBrisk()
	c.askQuestions()
	c.runLeague()
	c.invite()
	return c.notices
}

func (c *club) person(name string) *people.Person {
	return must(c.site.Directory.Enrol(address(name).Email))
}

func (c *club) post(notices ...notice.Notice) {
	notice.MarkTold(notices...)
	c.notices = append(c.notices, notices...)
}

func planOf(variant game.Variant, names ...string) table.Plan {
	plan := table.Plan{Box: must(game.StandardBox(variant)), Terms: table.DefaultTerms(), Host: address("Host").Email, Seed: "samples"}
	for i, name := range names {
		plan.Seats = append(plan.Seats, table.SeatPlan{Number: game.Seat(i + 1), Members: []mailer.Address{address(name)}})
	}
	return plan
}

func (c *club) start(plan table.Plan) *table.Table {
	t := must(table.Start("k7m2qx", plan, c.site))
	c.post(notice.OfTable(t, false)...)
	return t
}

// at does one piece of work on a game, and posts what comes of it.
func (c *club) at(t *table.Table, work func(*table.Table)) *table.Table {
	t = table.Open(t.Game, c.site)
	work(t)
	c.post(notice.OfTable(t, false)...)
	return t
}

func (c *club) mail(name string, orders ...order.Order) table.Mail {
	return table.Mail{From: c.person(name), Orders: orders, Own: must(order.List(orders).Typed(c.site.Now)), Written: c.site.Now}
}

// send plays a mail from a player.
func (c *club) send(t *table.Table, name string, orders ...order.Order) *table.Table {
	return c.at(t, func(t *table.Table) {
		answer := table.AnswerTo(orders)
		answer.Direct, answer.InReplyTo = true, "reply@example.net"
		if _, why := t.Receive(c.mail(name, orders...), &answer); why != nil {
			answer = answer.Refusing(why)
		} else {
			answer.Played = orders
		}
		t.Tell(c.person(name), answer)
	})
}

func (c *club) hostDoes(t *table.Table, o order.Typed) {
	c.at(t, func(t *table.Table) { check(t.Do(o)) })
}

func awaited(t *table.Table) string { return t.Seat(t.Play.Waiting().Seat).Members[0].Name() }

// nextOrders is what a bot would send for the awaited seat.
func nextOrders(t *table.Table) order.List {
	seat := t.Play.Waiting().Seat
	view := t.Play.View(seat)
	if view.Asked() == game.ForRefutation {
		return order.List{{Verb: order.Show, Card: view.Turn.Suggestion.Among(view.Player(seat).Hand)[0]}}
	}
	return order.FromPlay(bot.Turn(view, bot.Notepad, t.Play.Whim(seat), false)...)
}

func solution(t *table.Table) order.Order {
	return order.Order{Verb: order.Accuse, Cards: t.Play.AuditView().CaseFile}
}

// finish plays on until a seat may accuse, and has it win.
func (c *club) finish(t *table.Table) *table.Table {
	for range 50 {
		if t = c.send(t, awaited(t), solution(t)); t.Ended() {
			return t
		}
		c.send(t, awaited(t), nextOrders(t)...)
	}
	panic("the game does not end")
}

// playMansion goes from the briefings to the recaps, by way of a refusal, a poll and the host's letters.
func (c *club) playMansion() {
	plan := planOf(game.Mansion, "Ann", "Bob", "Cat")
	plan.Rules.Refutation = game.AskHolder
	t := c.start(plan)
	c.send(t, "Ann", order.Order{Verb: order.Move, Place: "Kitchen"})
	for range 12 { // enough for some cards to be shown
		c.send(t, awaited(t), nextOrders(t)...)
	}

	c.at(t, func(t *table.Table) { t.Tell(c.person("Bob"), table.Answer{Direct: true, Help: true}) })
	c.at(t, func(t *table.Table) {
		t.ReportFailure(table.Failure{Address: address("Cat").Email, Trouble: "550 mailbox is gone"})
	})
	c.hostDoes(t, order.Typed{Order: order.Order{Verb: order.Tell, Seat: 2, Text: "Tea is at four."}})
	c.hostDoes(t, order.Typed{Order: order.Order{Verb: order.Replace, Seat: 3}, People: []mailer.Address{address("Dev")}})
	c.post(notice.To(c.person("Bob")).With(notice.Digest{}).WithNewsOf(t, c.site.Now))

	ann := notice.To(c.person("Ann")).WithSeat(t).With(notice.Seated{})
	c.post(ann.With(notice.PutBack).With(notice.Unplayed{"move Hall"}), ann.WithRecord(nil).With(notice.LastAnswer{}),
		notice.ToPerson(c.person("Eve"), notice.Personal{}, table.Answer{Direct: true, Played: order.Of(order.Stop)}))

	c.finish(t)
	c.post(c.notices[len(c.notices)-1].With(notice.Career{Played: 3, Won: 1}))
}

// playBrisk asks for plans, and takes one.
func (c *club) playBrisk() {
	plan := planOf(game.Mansion, "Ann", "Bob", "Cat")
	plan.Terms.Brisk, plan.Rules.Refutation = true, game.AutoAnswer
	c.send(c.start(plan), "Bob", order.Order{Verb: order.Move, Place: "Lounge", Planned: true})
}

// askQuestions puts each question but a draft's, which invite puts.
func (c *club) askQuestions() {
	t, ann := c.start(planOf(game.Mansion, "Ann", "Bob", "Cat")), c.person("Ann")
	ask := func(kind question.Kind, content question.Content) *question.Question {
		q := question.New(kind, t.Topic(question.Seat, 1), ann, content, c.site.Now)
		q.About, q.Address = ann, "ann@example.com"
		return q
	}
	for _, answer := range []table.Answer{
		{Alone: true, Question: ask(question.Proposal, question.Content{Orders: order.Of(order.End)})},
		{Alone: true, Question: ask(question.Accusation, question.Content{Orders: order.List{solution(t)}})},
		{Alone: true, Question: ask(question.Pause, question.Content{Orders: order.Of(order.Resume)})},
		{Question: ask(question.Stranger, question.Content{Orders: order.List{{Verb: order.Allow, Text: "ann@example.com"}}})},
		{Question: ask(question.Offer, question.Content{Words: "What a puzzle this is."}),
			Trouble: table.NoOrder, Chat: &table.Chat{Audiences: t.AudiencesOf(ann)}},
	} {
		answer.Direct = true
		c.at(t, func(t *table.Table) { t.Tell(ann, answer) })
	}
	games := notice.Personal{Which: []notice.Name{{Called: "k7m2qx", Word: "k7m2qx"}, {Called: "w4x8zz", Word: "w4x8zz"}}}
	c.post(notice.ToPerson(ann, notice.Personal{}, table.Answer{Alone: true, Question: ask(question.Move, question.Content{})}),
		notice.ToPerson(ann, games, table.Answer{Alone: true, Question: ask(question.WhichGame, question.Content{Words: "end"})}))
}

// runLeague goes from a league's founding, through a game night's invitation, to its first report.
func (c *club) runLeague() {
	names, listed := []string{"Ann", "Bob", "Cat"}, roster.Roster{Subscribers: []mailer.Address{address("Sue")}}
	for i, name := range names {
		listed.Teams = append(listed.Teams, roster.Team{Number: game.Seat(i + 1), Name: name + "'s Owls", Members: []mailer.Address{address(name)}})
	}
	games := planOf(game.Showcase)
	games.Terms.Link = "https://meet.example.org/clue"
	l := must(league.Found(league.Plan{Name: "Lagoon", Games: games, Roster: listed, Keeper: address("Kim"), Manager: address("Max"), FillTime: time.Hour}, c.site))
	next := func() {
		c.post(notice.OfLeague(l, false)...)
		l = league.Open(l.State, c.site)
	}
	next()
	night := now().Add(72 * time.Hour)
	check(l.Invite(now().Add(48*time.Hour), night))
	next()
	for _, name := range names {
		check(l.Obey(c.mail(name, order.Order{Verb: order.Yes})))
		l.Answer(c.person(name), table.Answer{Direct: true, Played: order.Of(order.Yes)})
		next()
	}
	c.site.Now = night
	next()
	check(l.Start())
	plan, _ := l.NextGame()
	t := c.start(plan)
	l.Began(t)
	next()
	c.send(t, awaited(t), nextOrders(t)...)
	c.post(notice.To(c.person("Sue")).With(notice.Digest{}).WithThread(l, t))
	l.Finish(c.finish(t))
	next()
}

// invite drafts a game by mail, and sends its invitations.
func (c *club) invite() {
	settings, ann := lobby.Settings{Host: address("Host").Email}, c.person("Ann")
	i := must(lobby.NewDraft(address("Ann"), settings, c.site))
	check(i.Obey(c.mail("Ann", order.Order{Verb: order.InvitePeople, Text: "bob@example.net, cat@example.net"}), settings, c.site))
	i.Answer(ann, table.Answer{Direct: true, Question: question.New(question.Draft, i.Topic(), ann, question.Content{Orders: order.Of(order.Yes)}, c.site.Now)})
	c.post(notice.OfInvitation(i, nil, false)...)
	check(i.Obey(c.mail("Ann", order.Order{Verb: order.Yes}), settings, c.site))
	i.Send(c.site.Now)
	c.post(notice.OfGuest(i, i.Guests()[0]))
}
