package letter

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"casefile/internal/lobby"
	"casefile/mailer"
)

// kind names the shape that makes the letter.
func (p *page) kind() string {
	switch {
	case p.Digest != nil:
		return "digest"
	case p.Invitation != nil:
		return "invitation"
	case p.Personal != nil:
		return "personal"
	case p.Replaced != nil:
		return "replaced"
	case p.Case == nil:
		return "league"
	case p.View.Seat == 0:
		return "host"
	}
	return "seat"
}

// topic is what the subject's tag says the letter is about.
func (p *page) topic() string {
	switch {
	case p.Digest != nil, p.Personal != nil && len(p.Personal.Covers) > 0:
		return string(p.bare(p.T("topic.digest")))
	case p.Case == nil && p.Invitation != nil:
		return string(p.bare(p.T("topic.invitation")))
	case p.Personal != nil:
		return string(p.bare(p.T("topic.address")))
	case p.Replaced != nil:
		return p.Replaced.ID
	case p.Case == nil:
		return p.League.Name
	}
	return p.Case.ID
}

// tag stands for the topic in a button's subject, which has nobody's text in it.
func (p *page) tag() string {
	if p.kind() == "league" {
		return string(p.bare(p.T("topic.league")))
	}
	return p.topic()
}

// thread is the id that all of one seat's mail in one game refers to.
func (p *page) thread() string {
	if p.Invitation != nil && p.Invitation.Kind == lobby.Watch {
		return fmt.Sprintf("case.%s.watch", p.Invitation.Game)
	} else if p.Invitation != nil {
		return fmt.Sprintf("invitation.%08x", crc32.ChecksumIEEE([]byte(p.Invitation.ID)))
	}
	if p.Case == nil {
		return fmt.Sprintf("%s.%08x", p.kind(), crc32.ChecksumIEEE([]byte(p.topic())))
	}
	return fmt.Sprintf("case.%s.%d", p.Case.ID, p.View.Seat)
}

func (p *page) headers(replies replies) []mailer.Header {
	headers := []mailer.Header{{Name: "X-Casefile-Asks", Value: p.asks}, {Name: "Content-Language", Value: p.wording.catalog.Language}}
	add := func(name, value string) { headers = append(headers, mailer.Header{Name: name, Value: value}) }
	switch {
	case p.Case != nil:
		add("X-Casefile-Game", p.Case.ID)
		add("X-Casefile-Turn", strconv.Itoa(p.View.Turn.Number))
	case p.Digest != nil && len(p.Digest.Cases) == 1 && len(p.Digest.Leagues)+len(p.Digest.Hosted) == 0:
		add("X-Casefile-Game", p.Digest.Cases[0].ID)
	case p.Replaced != nil:
		add("X-Casefile-Game", p.Replaced.ID)
	case p.League != nil && p.League.Report != nil:
		add("X-Casefile-Game", p.League.Game)
	}
	if p.Proposes() {
		add("X-Casefile-Proposes", strings.Join(shortForms(p.Question.Orders), orderSeparator))
	}
	if p.Audit() {
		add("X-Casefile-Audit", "yes")
	}
	if p.Digest != nil && p.Note == "" {
		add("X-Casefile-Digest", "yes")
	}
	if p.mayUnsubscribe() {
		add("List-Unsubscribe", "<"+replies.unsubscribe+">")
	}
	return headers
}

// mayUnsubscribe reports whether the reader only follows leagues, so that a
// "stop" would cost them no seat and no place.
func (p *page) mayUnsubscribe() bool {
	switch {
	case p.Invitation != nil:
		return !p.Seated && !p.Farewell
	case p.Seated || p.Farewell || p.Case != nil || p.Personal != nil || p.Replaced != nil:
		return false
	case p.Digest != nil:
		plays := slices.ContainsFunc(p.Digest.Cases, func(c *gameCase) bool { return c.View.Seat != 0 })
		return len(p.Digest.Cases) > 0 && !plays && len(p.Digest.Leagues)+len(p.Digest.Hosted) == 0
	}
	return p.League.Subscriber && p.League.Mine == nil && !p.League.Keeper && !p.League.Manager
}
