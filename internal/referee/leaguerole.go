package referee

import (
	"slices"
	"time"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/parser"
)

// leagueRole is anyone in a league, with all the parts that they have in it.
type leagueRole struct {
	x    *transaction
	l    *league.League
	from string
}

func (r leagueRole) game() string                     { return r.l.Game }
func (r leagueRole) answer(answer table.Answer)       { r.l.Answer(r.from, answer) }
func (r leagueRole) stopped() bool                    { return r.l.Person(r.from).Stopped }
func (r leagueRole) hold() (hold, left time.Duration) { return r.l.Terms.Hold, noDeadline }

func (r leagueRole) pass() store.Token {
	return store.Token{Token: r.l.Person(r.from).Token, Role: store.LeagueRole, League: r.l.Name, Address: r.from}
}

func (r leagueRole) reader(s *parser.Situation) *parser.Parser {
	for _, person := range r.l.People {
		s.Names = append(s.Names, table.NameOf(person.Mailbox()))
	}
	for _, team := range r.l.Teams {
		s.Names = append(s.Names, team.Name)
	}
	parts := r.l.Roles(r.from)
	s.OtherRoles, s.League = parts[1:], r.l.ForReader(r.from)
	return r.x.parsers.of(r.l.Box, parts[0])
}

func (r leagueRole) freshness(mail table.Mail) table.Freshness {
	if mail.Token != r.pass().Token && r.l.AsOrdered(mail).AnswersQuestion() { // about an earlier game
		return table.Settled
	}
	return table.Fresh
}

func (r leagueRole) check(mail table.Mail) error {
	spare, err := r.x.tx.League(r.l.Name)
	if err != nil {
		return err
	}
	return league.Open(spare, r.x.Address.Email, r.x.now).Obey(r.l.AsOrdered(mail))
}

func (r leagueRole) obey(mail table.Mail) (table.Effect, bool, error) {
	mail = r.l.AsOrdered(mail)
	answer := mail.Answer()
	if r.freshness(mail) != table.Fresh {
		answer.Trouble = table.Stale
		r.answer(answer)
		return table.Nothing, false, nil
	}
	why := r.l.Obey(mail)
	if why == nil {
		why = r.inviteEnrolled()
	}
	if store.Unavailable(why) {
		return table.Nothing, false, why
	} else if why != nil {
		r.x.discard()
		unchanged, err := r.x.league(r.l.Name)
		if err == nil {
			unchanged.Answer(mail.From, mail.Impossible(why))
		}
		return table.Nothing, false, err
	}
	answer.Played = mail.Actions()
	answer.Status = answer.Status || mail.Has(game.Standings) // a host's own wording shows the record for that
	r.answer(answer)
	if mail.Has(game.Invite, game.Start) {
		return table.Progress, true, nil
	}
	return min(effectOf(answer), table.Aside), !answer.Refused(), nil // a second yes changes nothing
}

// inviteEnrolled holds the manager to T3. A barred address joins as one that has
// stopped, so it gets nothing, and the answer gives no bar away.
func (r leagueRole) inviteEnrolled() error {
	enrolled := r.l.Outcome().Enrolled
	if enrolled == nil {
		return nil
	}
	for _, address := range enrolled {
		barred, err := r.x.isBarred(address)
		if err != nil {
			return err
		}
		if person := r.l.Person(address); barred && person != nil && !r.l.IsOfficer(address) {
			person.Stopped = true
		}
	}
	return r.x.mayInvite(r.from, enrolled...)
}

// isForLeague reports whether a reply to a seat's letter is one of the league's own orders. It must
// be plainly worded, unless it only asks for the standings: the same words are far likelier to be table talk.
func (h heard) isForLeague() bool {
	mail := h.best()
	plain := h.Certainty == parser.Sure || h.Doubt.Cause == parser.MaybeOnePerson
	return mail.Has(game.Standings) && len(mail.Actions()) == 1 || plain && mail.Has(game.Standings,
		game.Invite, game.Start, game.Remind, game.Cancel, league.YesFor, league.NoFor,
		game.Ask, game.Keep, game.Drop, game.Add, game.Subscribe, game.Remove)
}

// saysAllStay reports whether a mail is a bare yes from a manager who is asked whether each team stays.
func (h heard) saysAllStay() bool {
	r, inLeague := h.sender.(leagueRole)
	return inLeague && r.l.AsksWhoStays(r.from) && slices.Equal(h.best().Reading.Orders, []game.Order{{Verb: game.Yes}})
}
