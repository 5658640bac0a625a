package store

import (
	"context"
	"errors"
	"strings"

	"casefile/internal/lobby"
	"casefile/internal/people"
	"casefile/internal/token"
)

// nowhere ends the address of a record that stands for nobody.
const nowhere = "@forgotten.invalid"

// Forgotten says what Forget erased, and where the person remains.
type Forgotten struct {
	Known            bool
	Games            int
	Running, Leagues []string
}

// Forget erases whoever has an address, or else had it last, from every game that has ended: their
// addresses, their name and their seat's talk, with all mail about those games. Once they
// are in no running game and no league, all else that is known of them goes too.
func (s *Store) Forget(ctx context.Context, address string) (f Forgotten, err error) {
	if err := s.Update(ctx, func(tx *Tx) (err error) { f, err = tx.forget(address); return err }); err != nil {
		return f, err
	}
	return f, s.scrub(ctx)
}

// forgetting is one person being erased. Wherever a record needs somebody, nobody takes their place.
type forgetting struct {
	*Tx
	person, nobody *people.Person
}

// run gives statements the person as ?1, a list of their addresses as ?2, nobody as ?3, and a game as ?4.
func (f forgetting) run(game string, statements ...string) error {
	addresses := []string{f.person.Address}
	for _, former := range f.person.Former {
		addresses = append(addresses, former.Address)
	}
	return f.execAll(statements, f.person.ID, document[[]string]{&addresses}, f.nobody.ID, game)
}

const (
	theirs = `(SELECT value FROM json_each(?2))`
	// erasable games have ended, and are in no league that still has the person, whose record needs the name.
	erasable = `NOT ` + running + ` AND coalesce(league, '') NOT IN (SELECT league FROM league_people WHERE person = ?1)`
)

func (t *Tx) forget(address string) (found Forgotten, err error) {
	var personErr, nobodyErr error
	err = t.one(columns{&address, &found.Known}, `SELECT coalesce(address, ?1), address NOT NULL OR EXISTS (SELECT 1 FROM outbox WHERE recipient = ?1)
		FROM (SELECT (SELECT people.address FROM people LEFT JOIN former_addresses former ON person = id AND former.address = ?1
			WHERE people.address = ?1 OR moved_at NOT NULL ORDER BY moved_at DESC NULLS FIRST) AS address)`, address)
	f := forgetting{Tx: t}
	f.person, personErr = t.Enrol(address)
	f.nobody, nobodyErr = t.Enrol(token.NewID() + nowhere)
	if err := errors.Join(err, personErr, nobodyErr); err != nil {
		return found, err
	}
	f.nobody.Chosen, f.nobody.HasStopped, f.nobody.Stops = "somebody", true, 1
	if err := errors.Join(f.inLeagues(), f.soloTeams(), f.inInvitations()); err != nil {
		return found, err
	}
	const involved = `SELECT id FROM games WHERE (host = ?1 OR id IN
		(SELECT game FROM members WHERE person = ?1 UNION SELECT topic FROM questions WHERE address = ?2)) AND `
	var errs [3]error
	var ended []string
	ended, errs[0] = all(t, single[string], involved+erasable, f.person.ID, address)
	found.Running, errs[1] = all(t, single[string], involved+running, f.person.ID, address)
	found.Leagues, errs[2] = t.LeaguesOf(f.person)
	found.Games, err = len(ended), errors.Join(errs[:]...)
	for _, id := range ended {
		err = errors.Join(err, f.inGame(id))
	}
	if len(found.Running)+len(found.Leagues) == 0 {
		err = errors.Join(err, f.everywhere())
	}
	return found, err
}

// soloTeams renames the league teams that were named after the person.
func (f forgetting) soloTeams() error {
	type solo struct{ game, league, team string }
	teams, err := all(f.Tx, func(s *solo) columns { return columns{&s.game, &s.league, &s.team} },
		`SELECT id, league, team FROM members JOIN seats USING (game, seat) JOIN games ON id = game
		 WHERE person = ?1 AND league NOT NULL AND `+erasable+`
			AND lower(team) IN (SELECT lower(name) FROM members WHERE person = ?1 UNION SELECT lower(?2)
				UNION SELECT substr(address, 1, instr(address, '@') - 1)
				FROM (SELECT address FROM people WHERE id = ?1 UNION SELECT address FROM former_addresses WHERE person = ?1))`, f.person.ID, f.person.Chosen)
	for _, s := range teams {
		l, err := f.League(s.league)
		if err != nil {
			return err
		}
		for i := range l.Record {
			if strings.EqualFold(l.Record[i].Team, s.team) {
				l.Record[i].Team = f.nobody.Chosen
			}
		}
		if err := errors.Join(f.SaveLeague(l), f.exec(`UPDATE seats SET team = ? WHERE game = ? AND team = ?`, f.nobody.Chosen, s.game, s.team)); err != nil {
			return err
		}
	}
	return err
}

// inLeagues erases the person from the leagues that they have left, and from closed ones.
func (f forgetting) inLeagues() error {
	names, err := f.LeagueNames()
	leagues, err := LoadEach(names, err, f.League)
	for _, l := range leagues {
		if l.Forget(f.person, f.nobody) {
			err = errors.Join(err, f.SaveLeague(l))
		}
	}
	return err
}

// inInvitations erases the person as a guest, a starter or a watcher, with the letters of the others that may name them.
func (f forgetting) inInvitations() error {
	ids, err := all(f.Tx, single[string], `SELECT id FROM invitations WHERE instr(body, ?)`, f.person.ID)
	invitations, err := LoadEach(ids, err, f.Invitation)
	for _, i := range invitations {
		if i.Kind == lobby.Watch && i.Watcher().Person == f.person {
			err = errors.Join(err, f.execAll([]string{
				`UPDATE events SET body = json_replace(body, '$.name', 'somebody')
				 WHERE game = ?1 AND kind IN ('asked-to-watch', 'watching') AND body ->> 'key' = ?2`,
				`UPDATE inbox SET ` + blank + ` WHERE game = ?1 AND instr(lower(detail || trace), ?3)`,
				// A running game keeps what it can, since echoes are known by it.
				`DELETE FROM outbox_bodies WHERE id IN (SELECT id FROM outbox WHERE game = ?1 AND state <> 'queued')
				 AND (?4 OR instr(lower(text), lower(?5)) OR instr(lower(text), substr(?3, 1, instr(?3, '@') - 1)))`,
			}, i.About, i.ID, f.person.Address, i.Phase == lobby.Over, i.Watcher().Name()))
		}
		i.Forget(f.person, f.nobody)
		err = errors.Join(err, f.SaveInvitation(i))
	}
	return err
}

// inGame erases all of a team's talk, since that is not signed.
func (f forgetting) inGame(id string) error {
	return f.run(id,
		`UPDATE events SET body = json_replace(body, '$.text', '(erased)', '$.speaker', 'somebody', '$.name', 'somebody')
		 WHERE kind IN ('said', 'conferred', 'joined') AND game = ?4 AND body ->> 'seat' = (SELECT seat FROM members WHERE game = ?4 AND person = ?1)`,
		`UPDATE members SET person = ?3, name = '', stops_before = 0 WHERE game = ?4 AND person = ?1`,
		`UPDATE games SET host = ?3 WHERE id = ?4 AND host = ?1`,
		`UPDATE questions SET state = 'dropped', address = '', content = '{}' WHERE topic = ?4 AND (asked = ?1 OR address IN `+theirs+`)`,
		`DELETE FROM outbox_bodies WHERE id IN (SELECT id FROM outbox WHERE game = ?4 AND (recipient IN `+theirs+` OR state <> 'queued'))`,
		`UPDATE outbox SET trouble = '', state = iif(state = 'sent', state, 'dropped') WHERE game = ?4 AND recipient IN `+theirs,
		`UPDATE inbox SET sender = iif(sender IN `+theirs+`, '', sender), `+blank+` WHERE game = ?4`)
}

// everywhere blanks rows, rather than deleting them, where they still keep a mail from being read twice or count toward a quota.
func (f forgetting) everywhere() error {
	delete(f.people, f.person.ID)
	return f.run("",
		// Digests, and their leagues' letters to others, may name the person.
		`DELETE FROM outbox_bodies WHERE id IN (SELECT id FROM outbox WHERE recipient IN `+theirs+` OR game IS NULL AND state <> 'queued'
			AND (league IS NULL OR league IN (SELECT league FROM outbox WHERE recipient IN `+theirs+`)))`,
		`UPDATE outbox SET recipient = '', trouble = '', state = iif(state = 'sent', state, 'dropped') WHERE recipient IN `+theirs,
		`UPDATE inbox SET sender = iif(sender IN `+theirs+`, '', sender), `+blank+`
		 WHERE sender IN `+theirs+` OR game IS NULL AND raw IS NULL OR EXISTS (SELECT 1 FROM json_each(?2) WHERE instr(lower(detail || trace), value))`,
		`UPDATE questions SET state = 'dropped', asked = iif(asked = ?1, ?3, asked), about = iif(about = ?1, ?3, about), address = '', content = '{}'
		 WHERE ?1 IN (asked, about) OR address IN `+theirs+` OR EXISTS (SELECT 1 FROM json_each(?2) WHERE instr(lower(content), value))`,
		`DELETE FROM tokens WHERE person = ?1`,
		`DELETE FROM signatures WHERE person = ?1`,
		`DELETE FROM unplayed WHERE person = ?1`,
		`DELETE FROM former_addresses WHERE person = ?1 OR address IN `+theirs,
		`UPDATE invitations SET body = replace(body, ?1, ?3) WHERE instr(body, ?1)`,
		`DELETE FROM people WHERE id = ?1`)
}
