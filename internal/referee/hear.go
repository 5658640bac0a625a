package referee

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// heard is a mail as one of its sender's roles understands it.
type heard struct {
	parser.Understanding
	sender role
	// roles are all that the mail could have been sent in.
	roles []role
	// mail has no orders yet: which it gets depends on how sure they are.
	mail table.Mail
	// answers is the token of the proposal whose letter it replies to, or "".
	answers string
	// repeated marks an unsure mail with the same words as the one before, as a machine's would have.
	repeated bool
	offer    offered
	// text is the sender's own words, and reread understands others in their place.
	text   string
	reread func(text string, proposed bool) parser.Understanding
}

// best is the orders that the mail most probably gives, whether or not they may be played.
func (h heard) best() table.Mail {
	switch {
	case h.Certainty == parser.Sure:
		return h.mail.With(h.Orders...)
	case len(h.Proposals) > 0:
		return h.mail.With(h.Proposals[0]...)
	}
	return h.mail.With(h.Illegal...)
}

// rank is higher the more a role has made of a mail, and 0 for chat.
func (h heard) rank() int {
	if h.Certainty == parser.None {
		return min(len(h.Problems)+len(h.Illegal), 1)
	}
	return 2 + slices.Index([]parser.Certainty{parser.Guess, parser.Likely, parser.Sure}, h.Certainty)
}

// hear understands the mail in the role that makes most of it, or else in the first.
func (in inbound) hear(pass store.Token, roles ...role) (best heard, err error) {
	words, wordsErr := in.ownWords(roles[0].game())
	familiar, familiarErr := in.tx.Familiar(in.sender())
	now, err := in.localTime(in.sender())
	chat, isOffer, offerErr := in.tx.Offered(pass.Proposal, in.sender())
	if err := errors.Join(wordsErr, familiarErr, offerErr, err); err != nil {
		return best, err
	}
	for i, sender := range roles {
		h := heard{sender: sender, roles: roles, mail: table.Mail{From: in.sender(), MessageID: in.mail.MessageID, Token: pass.Token, Now: now}}
		if i == 0 && isOffer {
			h.offer = offered{pass.Proposal, chat}
		} else if i == 0 {
			h.answers = pass.Proposal
		}
		if err := in.understand(&h, words, familiar); err != nil {
			return best, err
		}
		if i == 0 || h.rank() > best.rank() {
			best = h
		}
	}
	return best, nil
}

func (in inbound) understand(h *heard, words parser.Words, familiar []string) error {
	situation := parser.Situation{Proposed: h.answers != "" || h.isAboutStranger(), Names: []string{in.mail.From.Name}, Familiar: familiar,
		Legal: func(orders []game.Order) bool { return h.refuse(orders) == nil }}
	reader := h.sender.reader(&situation)
	h.Understanding, h.text = reader.Understand(words, situation), words.Text
	h.Orders, h.Illegal = league.NameAnswers(h.Orders), league.NameAnswers(h.Illegal)
	for i, orders := range h.Proposals {
		h.Proposals[i] = league.NameAnswers(orders)
	}
	h.reread = func(text string, proposed bool) parser.Understanding {
		s := situation
		s.Proposed, s.Legal = proposed, nil
		return reader.Understand(parser.Words{Text: text}, s)
	}
	// "Count us in" answers the invitation, even where a plain yes would confirm a proposed no.
	if r, inLeague := h.sender.(leagueRole); inLeague && h.answers != "" && h.best().Has(game.Yes, game.No) {
		plain := in.parsers.of(r.l.Box, parser.Host).Understand(words, parser.Situation{Proposed: true, Names: situation.Names, Familiar: familiar})
		if !h.mail.With(plain.Orders...).Has(game.Yes, game.No) && asksYesOrNo(r) {
			h.answers = ""
		}
	}
	if h.Certainty == parser.Sure {
		return nil
	}
	if r, seated := h.sender.(seatRole); seated && len(r.seat().Members) == 1 { // a seat of one has nobody to confer with
		if rest := slices.DeleteFunc(slices.Clone(h.Proposals), func(p []game.Order) bool { return h.mail.With(p...).Has(game.Team) }); len(rest) > 0 {
			h.Proposals = rest
		}
	}
	earlier, err := in.tx.LatestWords(in.sender())
	h.repeated = earlier == words.Text
	if situation.Proposed || isConfirming(h.sender) {
		if yes, ok := yesAboveFooter(reader, words, earlier, situation); ok {
			h.Understanding = yes
		}
	}
	return err
}

// yesAboveFooter reads a yes whose only other lines are harmless, and also ended the mail that
// gave the orders. They are a footer, which would otherwise keep its owner from ever confirming.
func yesAboveFooter(reader *parser.Parser, words parser.Words, earlier string, s parser.Situation) (parser.Understanding, bool) {
	isYes := func(u parser.Understanding) bool { return slices.Equal(u.Orders, []game.Order{{Verb: game.Yes}}) }
	if whole := reader.Understand(words, parser.Situation{Proposed: true, Names: s.Names}); whole.Certainty != parser.Likely || !isYes(whole) {
		return whole, false
	}
	now, before := strings.Split(words.Text, "\n"), strings.Split(earlier, "\n")
	for len(now) > 1 && len(before) > 1 && now[len(now)-1] == before[len(before)-1] {
		now, before = now[:len(now)-1], before[:len(before)-1]
	}
	words.Text = strings.Join(now, "\n")
	bare := reader.Understand(words, s)
	words.Text = strings.Join(before, "\n")
	return bare, bare.Certainty == parser.Sure && isYes(bare) && !isYes(reader.Understand(words, s))
}

// isAboutStranger reports whether the mail replies to a letter that asks about an unknown address.
func (h heard) isAboutStranger() bool {
	r, seated := h.sender.(seatRole)
	return seated && r.t.AsksAboutStranger(h.mail.Token)
}

// refuse says why a reading could not be played, apart from the rules of play.
func (h heard) refuse(orders []game.Order) error {
	if h.answers != "" || h.isAboutStranger() { // these are for that letter's own question
		orders = without(orders, game.Yes, game.No)
	}
	mail := h.mail.With(orders...)
	_, err := zoneOf(mail)
	return cmp.Or(err, refuseStop(h.sender, mail), refuseChosenName(h.sender, mail), h.sender.check(mail))
}

func without(orders []game.Order, verbs ...game.Verb) []game.Order {
	return slices.DeleteFunc(slices.Clone(orders), func(o game.Order) bool { return slices.Contains(verbs, o.Verb) })
}

// ownWords is what the sender typed, less any echo of our letters about a game.
func (in inbound) ownWords(gameID string) (parser.Words, error) {
	a := in.mail
	if a.words == nil {
		sent, err := in.tx.RecentTexts(in.sender(), gameID, echoLetters)
		if err != nil {
			return parser.Words{}, err
		}
		words := parser.FindWords(a.Subject, a.Plain, a.HTML, sent)
		a.words, a.record.Detail = &words, strings.ToValidUTF8(words.Text[:min(len(words.Text), maxWordsKept)], "")
	}
	return *a.words, nil
}
