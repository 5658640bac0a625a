package referee

import (
	"cmp"
	"regexp"
	"slices"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/parser"
)

// maxGuesses bounds how many games a reply to a digest is tried against.
const maxGuesses = 20

// routeDigestReply finds the game or league that a reply to a digest is about:
// the one that it names, else the only one that it can mean. Otherwise it asks.
func (d *desk) routeDigestReply(a *arrival, pass store.Token) error {
	if a.From.Email != pass.Address {
		return d.withoutToken(a)
	}
	parts, err := d.tx.DigestParts(pass.Token)
	if err != nil {
		return err
	}
	ask := func(answer letter.Answer) {
		d.digests = append(d.digests, letter.Notice{To: a.From, Token: pass.Token, Answer: answer,
			Digest: &letter.Digest{Which: topics(parts)}})
	}
	if answer, refused := d.refuseUnread(a); refused {
		return d.turnDown(a, ask, answer)
	}
	words, err := d.ownWords(a, "")
	if err != nil {
		return err
	}
	names, err := d.namesIn(&words, a.From.Email)
	if a.words = &words; err != nil {
		return err
	}
	meant := slices.DeleteFunc(slices.Clone(parts), func(p store.DigestPart) bool {
		return len(names) > 1 || names != nil && topicOf(p) != names[0]
	})
	if len(meant) > 1 && len(meant) <= maxGuesses {
		if meant, err = d.narrow(meant, a.From.Email, words); err != nil {
			return err
		}
	}
	if len(topics(meant)) == 1 {
		return d.routeBy(a, meant[0].Token)
	}
	return d.turnDown(a, ask, letter.Answer{Trouble: letter.WhichGame})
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
func (d *desk) namesIn(words *string, from string) (names []string, err error) {
	unlabel := func(name string) (found bool) {
		label := regexp.MustCompile(`(?im)^[ \t]*(?:(?:in|for) )?(?:(?:case|game|league) )?` + regexp.QuoteMeta(name) + `(?:[:,.\s-]+|$)`)
		found, *words = label.MatchString(*words), label.ReplaceAllString(*words, "")
		return found
	}
	for _, id := range token.FindIDs(*words) {
		known, err := d.tx.HasGame(id)
		if err != nil {
			return nil, err
		}
		if known && !slices.Contains(names, id) {
			names = append(names, id)
			unlabel(id)
		}
	}
	leagues, err := d.tx.LeaguesOf(from)
	for _, name := range leagues {
		if unlabel(name) && names == nil { // beside a game's name, it only says whose game that is
			names = append(names, name)
		}
	}
	return names, err
}

// narrow keeps the parts in which the words are an order and, if that order
// answers a question, those that were waiting for one.
func (d *desk) narrow(parts []store.DigestPart, from, words string) ([]store.DigestPart, error) {
	var fitting, awaited []store.DigestPart
	for _, part := range parts {
		read, err := d.readerFor(part.Token, from)
		if err != nil {
			return nil, err
		}
		mail := table.Mail{Reading: read(words)}
		switch {
		case isEmpty(mail.Reading):
			continue
		case len(mail.Reading.Orders) == 1 && mail.Has(game.Stop, game.Timezone): // the same wherever it is played
			return []store.DigestPart{part}, nil
		case part.Awaited && (mail.IsForTurn() || mail.Has(game.Show, game.Pass, game.Yes, game.No, game.Character)):
			awaited = append(awaited, part)
		}
		fitting = append(fitting, part)
	}
	d.discard()
	switch {
	case awaited != nil:
		return awaited, nil
	case fitting != nil:
		return fitting, nil
	}
	return parts, nil
}

func (d *desk) readerFor(pass store.Token, from string) (func(string) parser.Reading, error) {
	if pass.Role == store.LeagueRole {
		l, err := d.league(pass.League)
		return d.leagueReader(l, from), err
	}
	t, err := d.table(pass.Game)
	if err != nil {
		return nil, err
	}
	if pass.Role == store.HostRole {
		return d.reader(t, parser.Host), nil
	}
	return d.reader(t, parser.Player), nil
}
