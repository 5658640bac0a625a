package referee

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"casefile/game"
	"casefile/internal/notice/reason"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/parser"
)

// offered is the offer whose letter a mail replies to (T5). Its words are "" once it no longer stands.
type offered struct{ token, words string }

// audiences lists whom the sender could talk to, as orders with no text.
func (r *response) audiences() []game.Order {
	switch sender := r.sender.(type) {
	case seatRole:
		return sender.t.AudiencesOf(sender.from)
	case hostRole:
		return sender.t.HostsAudiences()
	}
	return nil
}

// answerChat offers to pass a mail's words on. Nobody else sees them unless the sender then says who is to.
func (r *response) answerChat(answer table.Answer) (err error) {
	chat := table.Chat{Words: strings.Join(strings.Fields(r.text), " ")}
	if utf8.RuneCountInString(chat.Words) <= parser.MaxTalk {
		chat.Audiences = r.audiences()
	}
	if len(chat.Audiences) > 0 {
		chat.Token, chat.StandsFor = token.New(), r.sender.pass().Token
		err = r.tx.SaveOffer(r.mail.From, r.sender.game(), chat)
	}
	answer.Chat = &chat
	r.sender.answer(answer)
	return err
}

// takeUpOffer makes a reply that picks an audience into the talk that it stands
// for. It reports whether the mail has been answered, and needs no more.
func (r *response) takeUpOffer() (answered bool, err error) {
	if r.offer.token == "" {
		return false, nil
	}
	audiences := r.audiences()
	named, sure := r.namedAudience()
	switch {
	case named.Verb != "":
	case r.offer.words == "" || len(audiences) == 0 || r.mayAnswerOtherwise():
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

// mayAnswerOtherwise reports whether a yes or a no could be for another question than the offer.
func (r *response) mayAnswerOtherwise() bool {
	seat, seated := r.sender.(seatRole)
	polled := seated && seat.t.Play.View(seat.seat().Number).Asked() == game.ForRefutation
	return polled || r.standing.Open || asksYesOrNo(r.sender)
}

var audienceWords = regexp.MustCompile(`(?i)\b(?:(?:send|pass|give|tell) (?:it |that |this )?(?:on )?)?(?:(?:only |just )?(?:to|for) )?` +
	`(?:the |my |our )?(?:(?:seat|team) ([1-9])|(table|everyone|everybody|all the players|all players)|(team)|(host))\b(?: only\b)?`)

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
