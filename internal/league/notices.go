package league

import (
	"slices"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/mailer"
)

func (l *League) tell(news letter.Happening, addresses ...string) {
	for _, address := range addresses {
		if !slices.Contains(l.news[address], news) {
			l.news[address] = append(l.news[address], news)
		}
	}
}

// Answer sends a person the league's letter with an answer. If they spoke for
// their team, their team-mates hear of it too.
func (l *League) Answer(address string, answer letter.Answer) {
	forTeam := slices.ContainsFunc(answer.Played, func(o game.Order) bool {
		return o.Verb == game.Yes || o.Verb == game.No || o.Verb == game.Character
	})
	if team := l.teamOf(address); forTeam && team != nil {
		for _, mate := range team.Members {
			l.answers[mate] = letter.Answer{By: table.NameOf(l.addressOf(address)), Played: answer.Played}
		}
	}
	l.answers[address] = answer
}

// ReportFailure tells the keeper that a letter did not arrive.
func (l *League) ReportFailure(failure letter.Failure) { l.failures = append(l.failures, failure) }

// Notices returns one notice for each person who is due a letter. With
// withoutAnswer, the sender of the mail in hand gets none.
func (l *League) Notices(withoutAnswer bool) []letter.Notice {
	var notices []letter.Notice
	for _, person := range l.People {
		answer, answered := l.answers[person.Address]
		notice := letter.Notice{To: l.addressOf(person.Address), Token: person.Token, Answer: answer, Farewell: person.Stopped}
		if person.Address == l.Keeper {
			notice.Failures = l.failures
		}
		due := answered && (!answer.Direct || !withoutAnswer) || l.news[person.Address] != nil || notice.Failures != nil
		if due && (!person.Stopped || answer.Direct) {
			notice.League = l.LetterFor(person.Address)
			notices = append(notices, notice)
		}
	}
	return notices
}

func (l *League) addressOf(address string) mailer.Address {
	return mailer.Address{Name: l.Person(address).Name, Email: address}
}

// LetterFor is the league as one person is shown it.
func (l *League) LetterFor(address string) *letter.League {
	shown := &letter.League{Name: l.Name, Box: l.Box, Link: l.Terms.Link, Phase: string(l.Phase), Game: l.Game, Games: l.Games,
		Keeper: address == l.Keeper, Manager: address == l.Manager, Subscriber: l.Person(address).Subscriber,
		AnswerBy: l.Round.AnswerBy, StartBy: l.Round.StartBy, News: l.news[address]}
	if slices.Contains(shown.News, letter.Happening{Kind: letter.Finished}) {
		shown.Report = l.report
	}
	if l.Phase == store.Inviting {
		shown.Vacancies = l.vacancies()
	}
	for _, standing := range Standings(l.League) {
		shown.Standings = append(shown.Standings, letter.Standing(standing))
	}
	for _, team := range l.Teams {
		entry := l.entryOf(team)
		if slices.Contains(team.Members, address) {
			shown.Mine, shown.Free = &entry, l.freeCharacters(team)
		}
		shown.Teams = append(shown.Teams, entry)
	}
	return shown
}

func (l *League) entryOf(team *store.Team) letter.Entry {
	entry := letter.Entry{Name: team.Name, Number: team.Number, Reply: string(team.Entry.Reply), Place: team.Entry.Place,
		Character: team.Entry.Character, AnswerBy: team.Entry.AnswerBy, Dropped: team.Dropped}
	if team.Number != 0 {
		entry.AnswerBy = l.Round.AnswerBy
		if entry.Character == "" {
			entry.Character = team.Character
		}
		if heir := l.heir(team); heir != nil {
			entry.Heir = heir.Name
		}
	}
	for _, member := range team.Members {
		entry.Members = append(entry.Members, table.NameOf(l.addressOf(member)))
	}
	return entry
}
