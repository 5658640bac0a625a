package referee

import (
	"slices"

	"casefile/internal/league"
	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/mailer"
)

// readCalendarAnswer turns the Accept or Decline of a calendar into a plain yes or no, if
// that would change the answer of the sender's team. No other question is settled that way.
func (in inbound) readCalendarAnswer(p *people.Person, letter question.Token) error {
	answer, isAnswer := map[mailer.Attendance]league.Reply{mailer.Accepted: league.Yes, mailer.Declined: league.No}[in.mail.Attendance]
	isInvitation := len(letter.Topics) > 0 && letter.Topics[0].Role == question.League && letter.Question == nil
	if !isAnswer || p == nil {
		return nil
	}
	places, err := in.PlacesOf(p)
	in.mail.Kind = mailer.Automatic
	if (letter.Text == "" || isInvitation) &&
		slices.ContainsFunc(places.Leagues, func(l *league.League) bool {
			return (l.IsInvited(p) || l.MayWithdraw(p)) && l.TeamOf(p).Entry.Reply != answer
		}) {
		in.mail.Kind, in.mail.Subject, in.mail.Plain, in.mail.HTML = mailer.Personal, "", string(answer), ""
	}
	return err
}
