package referee

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/lobby"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/parser"
)

// offered is the offer whose letter a mail replies to (T5). Its words are "" once it no longer stands.
type offered struct{ token, words string }

// audiencesOf lists whom a sender could talk to, as orders with no text.
func audiencesOf(sender role) []game.Order {
	switch sender := sender.(type) {
	case seatRole:
		return sender.t.AudiencesOf(sender.from)
	case hostRole:
		return sender.t.HostsAudiences()
	}
	if _, organiser := organiserOf(sender); organiser != nil {
		return []game.Order{{Verb: game.ToHost}}
	}
	return nil
}

// organiserOf is who takes the chat of somebody with no seat: their league's
// keeper, or the starter of their open invitation. It is nil if nobody does.
func organiserOf(sender role) (name string, organiser role) {
	switch r := sender.(type) {
	case leagueRole:
		if keeper := r.l.Person(r.l.Keeper); keeper != nil && keeper.Address != r.from {
			return table.NameOf(keeper.Mailbox()), leagueRole{r.x, r.l, keeper.Address}
		}
	case lobbyRole:
		if starter := r.i.Starter(); r.i.Phase == lobby.Open && r.i.Kind != lobby.Watch && starter.Address != r.from && !starter.Stopped {
			return table.NameOf(starter.Mailbox()), lobbyRole{r.x, r.i, starter.Address}
		}
	}
	return "", nil
}

// talker is the role that chat is answered in: a seat that can talk, unless the letter replied to has a question open.
func (r *response) talker() role {
	for _, sender := range r.roles {
		if _, seated := sender.(seatRole); seated && len(audiencesOf(sender)) > 0 && !asksYesOrNo(r.sender) {
			return sender
		}
	}
	return r.sender
}

// turnDownWithoutToken thanks a registered address for its chat. Anybody could
// have written that, so the words are neither quoted nor offered on.
func (in inbound) turnDownWithoutToken(sender role) error {
	answer := table.Answer{Trouble: table.NoToken}
	if _, refused := in.refuseUnread(); !refused {
		h, err := in.hear(store.Token{}, sender)
		if err != nil {
			return err
		}
		if h.rank() == 0 && h.Refusal == nil && h.Doubt.Cause == "" && strings.TrimSpace(h.text) != "" {
			answer.Chat = &table.Chat{}
		}
	}
	return in.turnDown(sender, answer)
}

// answerChat offers to pass a mail's words on. Nobody else sees them unless the sender then says who is to.
func (r *response) answerChat(answer table.Answer) (err error) {
	chat, sender := table.Chat{Words: strings.Join(strings.Fields(r.text), " ")}, r.talker()
	if utf8.RuneCountInString(chat.Words) <= parser.MaxTalk {
		chat.Audiences = audiencesOf(sender)
	}
	if len(chat.Audiences) > 0 {
		chat.Token, chat.StandsFor = token.New(), sender.pass().Token
		chat.Organiser, _ = organiserOf(sender)
		chat.YesIsTaken = r.mayAnswerOtherwise(sender)
		err = r.tx.SaveOffer(r.mail.From, sender.game(), chat)
	}
	answer.Chat = &chat
	sender.answer(answer)
	return err
}

// takeUpOffer makes a reply that picks an audience into the talk that it stands
// for. It reports whether the mail has been answered, and needs no more.
func (r *response) takeUpOffer() (answered bool, err error) {
	if r.offer.token == "" {
		return false, nil
	}
	audiences := audiencesOf(r.sender)
	named, sure := r.namedAudience()
	switch {
	case named.Verb != "":
	case r.offer.words == "" || len(audiences) == 0 || r.mayAnswerOtherwise(r.sender):
		return false, nil
	case isOnly(r.reread(r.text, true), game.No):
		return true, errors.Join(r.answerUnlessHeld(r.mail.Acknowledge()), r.tx.CloseOffer(r.offer.token))
	case isOnly(r.reread(r.text, true), game.Yes): // which does not say to whom
		named = audiences[0]
	default:
		return false, nil
	}
	at := slices.IndexFunc(audiences, func(o game.Order) bool {
		return o == named || o.Verb == game.Announce && named.Verb == game.Say
	})
	switch {
	case r.offer.words == "":
		r.sender.answer(r.mail.With(named).Impossible(reason.Reason{Kind: reason.OfferClosed}))
		return true, nil
	case at < 0:
		r.sender.answer(r.mail.With(named).Impossible(reason.Reason{Kind: reason.NotAnAudience}))
		return true, nil
	}
	if name, organiser := organiserOf(r.sender); organiser != nil {
		return true, r.relay(name, organiser)
	}
	talk := audiences[at]
	talk.Text = r.offer.words
	// The words are judged as though they had been typed after the verb, so that R5 holds.
	typed, orders := r.reread(talk.String(), false), []game.Order{talk}
	if r.Understanding = (parser.Understanding{Certainty: parser.Guess, Proposals: [][]game.Order{orders}}); typed.Doubt.Cause == parser.SecretInTalk {
		r.Doubt = typed.Doubt
	}
	if sure && (talk.Verb != game.Say && talk.Verb != game.ToHost || typed.Certainty == parser.Sure) {
		r.Understanding = parser.Understanding{Certainty: parser.Sure, Reading: parser.Reading{Orders: orders}}
	}
	return false, r.tx.CloseOffer(r.offer.token)
}

// relay sends an offer's words to the sender's organiser.
func (r *response) relay(name string, organiser role) error {
	r.cause.sender, r.cause.role = r.mail.From, r.sender
	organiser.answer(table.Answer{Relayed: &table.Message{From: nameIn(r.sender), Text: r.offer.words}})
	answer := r.mail.Acknowledge()
	answer.Chat = &table.Chat{Organiser: name, Passed: true}
	r.sender.answer(answer)
	return r.tx.CloseOffer(r.offer.token)
}

// nameIn is what a league or an invitation calls a sender.
func nameIn(sender role) string {
	if r, inLeague := sender.(leagueRole); inLeague {
		return table.NameOf(r.l.Person(r.from).Mailbox())
	}
	return table.NameOf(sender.(lobbyRole).person().Mailbox())
}

// mayAnswerOtherwise reports whether a yes or a no could be for another question than the offer.
func (r *response) mayAnswerOtherwise(sender role) bool {
	seat, seated := sender.(seatRole)
	polled := seated && seat.t.Play.View(seat.seat().Number).Asked() == game.ForRefutation
	return polled || r.standing.Open || asksYesOrNo(sender)
}

var audienceWords = regexp.MustCompile(`(?i)\b(?:(?:send|pass|give|tell) (?:it |that |this )?(?:on )?)?(?:(?:only |just )?(?:to|for) )?` +
	`(?:the |my |our )?(?:(?:seat|team) ([1-9])|(table|everyone|everybody|all the players|all players)|(team)|(host|keeper|starter))\b(?: only\b)?`)

// namedAudience finds the one audience in a mail that would be a plain yes with "yes" in its place.
// So the parser judges all the other words, such as a greeting, a name or a doubt.
func (r *response) namedAudience() (audience game.Order, sure bool) {
	found := audienceWords.FindAllStringSubmatch(r.text, 2)
	if len(found) != 1 || r.Certainty == parser.Sure && !isOnly(r.Understanding, game.Yes) && !slices.ContainsFunc(r.Orders, isCourtesy) {
		return audience, false
	}
	rest := r.reread(audienceWords.ReplaceAllString(r.text, "yes"), true)
	if !isOnly(rest, game.Yes) {
		return audience, false
	}
	switch match := found[0]; {
	case match[1] != "":
		seat, _ := strconv.Atoi(match[1]) // one digit
		audience = game.Order{Verb: game.Tell, Seat: game.Seat(seat)}
	case match[2] != "":
		audience.Verb = game.Say
	case match[3] != "":
		audience.Verb = game.Team
	default:
		audience.Verb = game.ToHost
	}
	return audience, rest.Certainty == parser.Sure
}

// isCourtesy spots "host please", which the parser takes for the message "please".
func isCourtesy(order game.Order) bool {
	return table.IsTalk(order) && slices.Contains([]string{"please", "only", "thanks"}, strings.ToLower(strings.Trim(order.Text, " ,.!")))
}

// isOnly reports whether a mail was read as one verb alone, with no more than harmless words beside it.
func isOnly(u parser.Understanding, verb game.Verb) bool {
	return (u.Certainty == parser.Sure || u.Certainty == parser.Likely) && len(u.Orders) > 0 && len(without(u.Orders, verb)) == 0
}
