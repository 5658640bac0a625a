package referee

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"casefile/game"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// heard is a mail as one of its sender's roles understands it.
type heard struct {
	parser.Understanding
	sender role
	// mail has no orders yet: which it gets depends on how sure they are.
	mail table.Mail
	// answers is the token of the proposal whose letter it replies to, or "".
	answers string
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
	if err := errors.Join(wordsErr, familiarErr, err); err != nil {
		return best, err
	}
	for i, sender := range roles {
		h := heard{sender: sender, mail: table.Mail{From: in.sender(), MessageID: in.mail.MessageID, Token: pass.Token, Now: now}}
		if i == 0 {
			h.answers = pass.Proposal
		}
		situation := parser.Situation{Proposed: h.answers != "", Names: []string{in.mail.From.Name}, Familiar: familiar,
			Legal: func(orders []game.Order) bool { return h.refuse(orders) == nil }}
		reader := sender.reader(&situation)
		h.Understanding = reader.Understand(words, situation)
		if h.Certainty != parser.Sure && (h.answers != "" || isConfirming(sender)) {
			earlier, err := in.tx.LatestWords(in.sender())
			if err != nil {
				return best, err
			}
			bare := reader.Understand(withoutRepeatedEnd(words, earlier), situation)
			if bare.Certainty == parser.Sure && slices.Equal(bare.Orders, []game.Order{{Verb: game.Yes}}) {
				h.Understanding = bare
			}
		}
		if i == 0 || h.rank() > best.rank() {
			best = h
		}
	}
	return best, nil
}

// withoutRepeatedEnd leaves off the last lines that the sender's previous mail had
// too. They are a footer, and would otherwise keep its owner from ever saying a sure yes.
func withoutRepeatedEnd(words parser.Words, earlier string) parser.Words {
	now, before := strings.Split(words.Text, "\n"), strings.Split(earlier, "\n")
	for len(now) > 1 && len(before) > 1 && now[len(now)-1] == before[len(before)-1] {
		now, before = now[:len(now)-1], before[:len(before)-1]
	}
	words.Text = strings.Join(now, "\n")
	return words
}

// refuse says why a reading could not be played, apart from the rules of play.
func (h heard) refuse(orders []game.Order) error {
	if h.answers != "" { // these are for the proposal
		orders = without(orders, game.Yes, game.No)
	}
	mail := h.mail.With(orders...)
	_, err := zoneOf(mail)
	return cmp.Or(err, refuseStop(h.sender, mail), h.sender.check(mail))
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
