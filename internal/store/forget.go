package store

import (
	"context"
	"errors"
	"strings"
)

// Forgotten says what Forget erased, and where the person remains.
type Forgotten struct {
	Known            bool // casefile has written to the address
	Games            int
	Running, Leagues []string
}

// Forget erases an address, its name and its seat's talk from every game that
// has ended, with all mail about those games. Once the person is in no running
// game and no league, all else that is known of them goes too.
func (s *Store) Forget(ctx context.Context, address string) (f Forgotten, err error) {
	if err := s.Update(ctx, func(tx *Tx) (err error) { f, err = tx.forget(address); return err }); err != nil {
		return f, err
	}
	return f, s.scrub(ctx)
}

// erasable games have ended, and are in no league that still has the person, whose record needs the name.
const erasable = `NOT ` + running + ` AND coalesce(league, '') NOT IN (SELECT league FROM league_people WHERE address = ?1)`

func (t *Tx) forget(address string) (f Forgotten, err error) {
	if err := t.forgetInLeagues(address); err != nil {
		return f, err
	}
	const involved = `SELECT id FROM games WHERE (host = ?1 OR id IN
		(SELECT game FROM members WHERE address = ?1 UNION SELECT game FROM knocks WHERE address = ?1)) AND `
	ended, endedErr := all(t, single[string], involved+erasable, address)
	f.Running, err = all(t, single[string], involved+running, address)
	leagues, leaguesErr := t.LeaguesOf(address)
	f.Games, f.Leagues = len(ended), leagues
	errs := []error{endedErr, err, leaguesErr, t.forgetSoloTeams(address),
		t.one(columns{&f.Known}, `SELECT EXISTS (SELECT 1 FROM outbox WHERE recipient = ?)`, address)}
	for _, id := range ended {
		errs = append(errs, t.execAll(forgetInGame(), address, id))
	}
	invited, err := t.forgetInvitations(address)
	errs, f.Known = append(errs, err), f.Known || invited
	if f.Known && len(f.Running)+len(f.Leagues) == 0 {
		errs = append(errs, t.execAll(forgetEverywhere(), address, ""))
	}
	return f, errors.Join(errs...)
}

// forgetSoloTeams renames the league teams that were named after the person.
func (t *Tx) forgetSoloTeams(address string) error {
	type solo struct{ game, league, team string }
	teams, err := all(t, func(s *solo) columns { return columns{&s.game, &s.league, &s.team} },
		`SELECT id, league, team FROM members JOIN seats USING (game, seat) JOIN games ON id = game
		 WHERE address = ?1 AND league NOT NULL AND `+erasable+`
			AND lower(team) IN (SELECT lower(name) FROM members WHERE address = ?1 UNION SELECT lower(name) FROM people WHERE address = ?1
				UNION SELECT substr(?1, 1, instr(?1, '@') - 1))`, address)
	for _, s := range teams {
		l, err := t.League(s.league)
		if err != nil {
			return err
		}
		for i := range l.Record {
			if strings.EqualFold(l.Record[i].Team, s.team) {
				l.Record[i].Team = "somebody"
			}
		}
		if err := errors.Join(t.SaveLeague(l), t.exec(`UPDATE seats SET team = 'somebody' WHERE game = ? AND team = ?`, s.game, s.team)); err != nil {
			return err
		}
	}
	return err
}

// forgetInLeagues erases the person from the leagues that they have left, and from closed ones.
func (t *Tx) forgetInLeagues(address string) error {
	names, err := t.LeagueNames()
	for _, name := range names {
		l, err := t.League(name)
		if err == nil && l.Forget(address) {
			err = t.SaveLeague(l)
		}
		if err != nil {
			return err
		}
	}
	return err
}

// execAll runs statements that each use ?1, and may use ?2.
func (t *Tx) execAll(statements []string, first, second string) error {
	for _, statement := range statements {
		if err := t.exec(`WITH given(first, second) AS (VALUES (?1, ?2)) `+statement, first, second); err != nil {
			return err
		}
	}
	return nil
}

// forgetInGame takes an address and a game. A team's talk is not signed, so all of it goes.
func forgetInGame() []string {
	const theirSeat = `game = ?2 AND body ->> 'seat' = (SELECT seat FROM members WHERE game = ?2 AND address = ?1)`
	return []string{
		`UPDATE events SET body = json_replace(body, '$.text', '(erased)', '$.speaker', 'somebody', '$.name', 'somebody')
		 WHERE kind IN ('said', 'conferred', 'joined') AND ` + theirSeat,
		`UPDATE members SET name = 'somebody', stopped = true, address = lower(hex(randomblob(6))) || '@forgotten.invalid'
		 WHERE game = ?2 AND address = ?1`,
		`UPDATE games SET host = 'host@forgotten.invalid' WHERE id = ?2 AND host = ?1`,
		`DELETE FROM proposals WHERE address = ?1 AND stands_for IN (SELECT token FROM tokens WHERE game = ?2)`,
		`UPDATE seats SET earlier = '{}', pacing = '{}' WHERE game = ?2`,
		`DELETE FROM knocks WHERE game = ?2 AND address = ?1`,
		`DELETE FROM outbox_bodies WHERE id IN (SELECT id FROM outbox WHERE game = ?2 AND (recipient = ?1 OR state <> 'queued'))`,
		`UPDATE outbox SET trouble = '', state = iif(state = 'sent', state, 'dropped') WHERE game = ?2 AND recipient = ?1`,
		`UPDATE inbox SET sender = iif(sender = ?1, '', sender), detail = '', raw = NULL WHERE game = ?2`,
	}
}

// forgetEverywhere takes an address. Rows are blanked rather than deleted where
// they still keep a mail from being read twice, or count toward a quota.
func forgetEverywhere() []string {
	return []string{
		// Digests, and their leagues' letters to others, may name the person.
		`DELETE FROM outbox_bodies WHERE id IN (SELECT id FROM outbox WHERE recipient = ?1 OR game IS NULL AND state <> 'queued'
			AND (league IS NULL OR league IN (SELECT league FROM tokens WHERE address = ?1)))`,
		`UPDATE outbox SET recipient = '', trouble = '', state = iif(state = 'sent', state, 'dropped') WHERE recipient = ?1`,
		`UPDATE inbox SET sender = iif(sender = ?1, '', sender), detail = '', raw = NULL WHERE sender = ?1 OR instr(lower(detail), ?1)
		 OR game IS NULL AND raw IS NULL`,
		`DELETE FROM digest_parts WHERE digest IN (SELECT token FROM tokens WHERE address = ?1)`,
		`DELETE FROM proposals WHERE address = ?1`,
		`DELETE FROM address_requests WHERE ?1 IN (address, other)`,
		`DELETE FROM familiar WHERE address = ?1`,
		`DELETE FROM tokens WHERE address = ?1`,
		`DELETE FROM rations WHERE address = ?1 OR instr(address, ?1 || ' ') = 1`,
		`DELETE FROM people WHERE address = ?1`,
	}
}
