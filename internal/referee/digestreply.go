package referee

import (
	"cmp"
	"regexp"
	"slices"

	"casefile/game"
	"casefile/internal/notice"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
)

// maxGuesses bounds how many games a reply to a digest is tried against.
const maxGuesses = 20

// routeDigestReply finds the game or league that a reply to a digest is about:
// the one that it names, else the only one that it can mean. Otherwise it asks.
func (in inbound) routeDigestReply(pass store.Token) error {
	if in.sender() != pass.Address {
		return in.withoutToken()
	}
	parts, err := in.tx.DigestParts(pass.Token)
	if err != nil {
		return err
	}
	ask := whichGame{in, notice.Digest{Token: pass.Token, Which: topics(parts)}}
	if answer, refused := in.refuseUnread(); refused {
		return in.turnDown(ask, answer)
	}
	words, err := in.ownWords("")
	if err != nil {
		return err
	}
	names, err := in.namesIn(&words.Text, in.sender())
	if in.mail.words = &words; err != nil {
		return err
	}
	meant := slices.DeleteFunc(slices.Clone(parts), func(p store.DigestPart) bool {
		return len(names) > 1 || names != nil && topicOf(p) != names[0]
	})
	if len(meant) > 1 && len(meant) <= maxGuesses {
		if meant, err = in.narrow(meant); err != nil {
			return err
		}
	}
	if len(topics(meant)) == 1 {
		return in.routeBy(meant[0].Token)
	}
	return in.turnDown(ask, table.Answer{Trouble: table.WhichGame})
}

// whichGame answers a reply to a digest that could not be passed to a game or a league.
type whichGame struct {
	in     inbound
	digest notice.Digest
}

func (w whichGame) stopped() bool { return false }

func (w whichGame) answer(answer table.Answer) {
	w.in.digests = append(w.in.digests, notice.To(w.in.mail.From).With(w.digest).WithTrouble(answer.InReplyTo, answer.Trouble, answer.Why))
}

func topicOf(part store.DigestPart) string { return cmp.Or(part.Game, part.League) }

func topics(parts []store.DigestPart) []string {
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = topicOf(part)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// namesIn lists the games that a reply names anywhere, and the sender's leagues
// that it names at the start of a line, whether or not the digest covered them.
// It takes a name that starts a line out of the words.
func (x *transaction) namesIn(words *string, from string) (names []string, err error) {
	unlabel := func(name string) (found bool) {
		label := regexp.MustCompile(`(?im)^[ \t]*(?:(?:in|for) )?(?:(?:case|game|league) )?` + regexp.QuoteMeta(name) + `(?:[:,.\s-]+|$)`)
		found, *words = label.MatchString(*words), label.ReplaceAllString(*words, "")
		return found
	}
	for _, id := range token.FindIDs(*words) {
		known, err := x.tx.HasGame(id)
		if err != nil {
			return nil, err
		}
		if known && !slices.Contains(names, id) {
			names = append(names, id)
			unlabel(id)
		}
	}
	leagues, err := x.tx.LeaguesOf(from)
	for _, name := range leagues {
		if unlabel(name) && names == nil { // beside a game's name, it only says whose game that is
			names = append(names, name)
		}
	}
	return names, err
}

// narrow keeps the parts in which the words are an order and, if that order
// answers a question, those that were waiting for one.
func (in inbound) narrow(parts []store.DigestPart) ([]store.DigestPart, error) {
	var fitting, awaited []store.DigestPart
	for _, part := range parts {
		sender, err := in.roleOf(in.sender(), part.Token)
		if err != nil {
			return nil, err
		} else if sender == nil {
			continue
		}
		h, err := in.hear(part.Token, sender)
		switch mail := h.best(); {
		case err != nil:
			return nil, err
		case h.rank() == 0:
			continue
		case len(mail.Reading.Orders) == 1 && mail.Has(game.Stop, game.ShowRecord, game.Timezone, game.NewAddress): // the same wherever it is played
			return []store.DigestPart{part}, nil
		case part.Awaited && mail.AnswersQuestion():
			awaited = append(awaited, part)
		}
		fitting = append(fitting, part)
	}
	in.discard()
	switch {
	case awaited != nil:
		return awaited, nil
	case fitting != nil:
		return fitting, nil
	}
	return parts, nil
}
