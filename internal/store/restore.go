package store

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"casefile/internal/people"
)

// Restore is the latest one. It is zero if there has been none.
type Restore struct {
	At time.Time
	// Untold is nil once everyone has been told of it.
	Untold *Untold
}

// Untold is what a restore knows until then. The names in the tags are the database's format.
type Untold struct {
	// Revealed had ended in the replaced database, so their players know the solution.
	Revealed []string `json:"revealed,omitempty"`
	// Exposed is the tokens that others have seen. They are retired last, since the mail that is read again may have them.
	Exposed []string `json:"exposed,omitempty"`
}

// Restore reads it.
func (t *Tx) Restore() (r Restore, err error) {
	err = t.one(columns{instant{&r.At}, document[*Untold]{&r.Untold}}, `SELECT put_back_at, untold FROM installation`)
	return r, err
}

// SaveRestore stores it.
func (t *Tx) SaveRestore(r Restore) error {
	return t.exec(`UPDATE installation SET put_back_at = ?, untold = ?`, millis(r.At), document[*Untold]{&r.Untold})
}

// Unplayed is a mail that has come since a backup. One with no Verb and no Words only marks its person as yet to be told.
type Unplayed struct{ Game, Verb, Words string }

// AddUnplayed records one.
func (t *Tx) AddUnplayed(p *people.Person, u Unplayed) error {
	return t.exec(`INSERT INTO unplayed (person, game, verb, words) VALUES (?, ?, ?, ?)`, p.ID, u.Game, u.Verb, u.Words)
}

// UnplayedOf lists a person's, oldest first.
func (t *Tx) UnplayedOf(p *people.Person) ([]Unplayed, error) {
	return all(t, func(u *Unplayed) columns { return columns{&u.Game, &u.Verb, &u.Words} },
		`SELECT game, verb, words FROM unplayed WHERE person = ? ORDER BY id`, p.ID)
}

// TakeBackUnplayed blanks the verb of a person's latest mails that have it, back to the last that has another.
func (t *Tx) TakeBackUnplayed(p *people.Person, verb string) error {
	return t.exec(`UPDATE unplayed SET verb = '' WHERE person = ?1 AND verb = ?2
		AND id > (SELECT coalesce(max(id), 0) FROM unplayed WHERE person = ?1 AND verb NOT IN ('', ?2))`, p.ID, verb)
}

// PeopleToTell lists those who have any.
func (t *Tx) PeopleToTell() ([]people.ID, error) {
	return all(t, single[people.ID], `SELECT person FROM unplayed GROUP BY person ORDER BY min(id)`)
}

// MarkTold forgets a person's.
func (t *Tx) MarkTold(p *people.Person) error {
	return t.exec(`DELETE FROM unplayed WHERE person = ?`, p.ID)
}

// toRetell is the games that a restore has put back, those that have ended since, and those whose last letters it has taken out of the queue.
const toRetell = `(` + running + ` OR ended_at >= (SELECT put_back_at FROM installation) OR id IN (SELECT game FROM members WHERE seen = 0 AND NOT replaced))`

// GamesToRetell lists those in which a person has a seat, or that they host.
func (t *Tx) GamesToRetell(p *people.Person) ([]string, error) {
	return all(t, single[string], `SELECT id FROM games
		WHERE (host = ?1 OR id IN (SELECT game FROM members WHERE person = ?1 AND NOT replaced)) AND `+toRetell+` ORDER BY rowid`, p.ID)
}

// DropWhatWaits drops every plan and open question, and marks everyone whom a restore may concern as yet to be told.
func (t *Tx) DropWhatWaits() error {
	return t.execAll([]string{
		`UPDATE seats SET plan = 'null', accusation = NULL`,
		`UPDATE questions SET state = 'dropped', content = '{}' WHERE state = 'open' OR kind = 'move'`,
		`DELETE FROM timers WHERE kind = 'question'`,
		`INSERT INTO unplayed (person, game, verb, words) SELECT person, '', '', '' FROM (
			SELECT person FROM members JOIN games ON id = game WHERE NOT replaced AND ` + toRetell + `
			UNION SELECT host FROM games WHERE ` + running + ` UNION SELECT person FROM league_people
			UNION SELECT person FROM invited JOIN invitations ON id = invitation WHERE phase IN ('open', 'draft'))`,
	})
}

// Replaced is what a restore takes from the database that it replaces.
type Replaced struct {
	Ended   []string
	Retired []string // tokens
	// Stops counts the stops of each address whose person has stopped, with those that they have moved from.
	Stops map[string]int
	bars  []string
	sent  []string // Message-IDs
	hands string   // JSON: who has been sent which seat's cards
}

// Replaced reads it.
func (t *Tx) Replaced() (r Replaced, err error) {
	var errs [6]error
	r.Ended, errs[0] = all(t, single[string], `SELECT id FROM games WHERE NOT `+running+`
		UNION SELECT value FROM installation, json_each(untold, '$.revealed')`)
	r.bars, errs[1] = all(t, single[string], `SELECT mailbox FROM bars`)
	r.sent, errs[2] = all(t, single[string], `SELECT message_id FROM outbox WHERE state = 'sent'`)
	errs[3] = t.one(columns{document[map[string]int]{&r.Stops}}, `SELECT json_group_object(known.address, stops + NOT stopped) FROM people
		JOIN (SELECT id AS person, address FROM people UNION ALL SELECT person, address FROM former_addresses) known ON person = id
		WHERE coalesce((SELECT verb <> 'back' FROM unplayed u WHERE u.person = people.id AND verb IN ('stop', 'bare stop', 'back')
			ORDER BY u.id DESC), stopped)`)
	r.Retired, errs[4] = all(t, single[string], `SELECT token FROM tokens WHERE retired
		UNION SELECT value FROM installation, json_each(untold, '$.exposed')`)
	errs[5] = t.one(columns{&r.hands}, `SELECT json_group_array(json_object('game', game, 'seat', seat, 'person', person, 'address', address))
		FROM members JOIN people ON people.id = person JOIN games ON games.id = game WHERE `+running)
	return r, errors.Join(errs[:]...)
}

// undoneReplacement numbers a replacement that a restore has undone. It is past any real one, so no turn is told as theirs.
const undoneReplacement = 1000

// CarryOver keeps the replaced database's bars, and empties the backup's queue. Whoever may have missed a letter about a game is briefed again.
// Whoever has been given a hand since the backup becomes a former member of that seat, and so can be given no other.
func (t *Tx) CarryOver(r Replaced) error {
	return t.execAll([]string{
		`INSERT OR IGNORE INTO bars SELECT value FROM json_each(?1) WHERE value NOT NULL`,
		`UPDATE members SET seen = 0 WHERE (game, person) IN (SELECT game, people.id FROM outbox JOIN people ON address = recipient
			WHERE state = 'queued' AND message_id NOT IN (SELECT value FROM json_each(?2) WHERE value NOT NULL))`,
		`UPDATE outbox SET state = 'dropped' WHERE state = 'queued'`,
		`INSERT OR IGNORE INTO people (id, address) SELECT value ->> 'person', value ->> 'address' FROM json_each(?3) JOIN games ON games.id = value ->> 'game'`,
		`INSERT OR IGNORE INTO members SELECT game, people.id, seat, ?4 + key, '', 0, 0, 0, 0, 0, ?4 FROM json_each(?3)
			JOIN people ON address = value ->> 'address' JOIN seats ON game = value ->> 'game' AND seat = value ->> 'seat'`,
	}, document[[]string]{&r.bars}, document[[]string]{&r.sent}, cmp.Or(r.hands, "[]"), undoneReplacement)
}

// ReadCopy runs work on a checked copy of a database, in today's format. The database itself is left as it is.
func ReadCopy(ctx context.Context, path string, work func(*Tx) error) error {
	dir, err := os.MkdirTemp(filepath.Dir(path), ".casefile-copy-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	copied := filepath.Join(dir, "copy.db")
	if err := Copy(ctx, path, copied); err != nil {
		return err
	}
	s, err := Open(ctx, copied, time.Time{}, nil)
	if err != nil {
		return err
	}
	return errors.Join(s.Read(ctx, work), s.Close())
}

// Whereabouts gives the address in each place that Forget erases one from: a letter, or a
// position on a seat. It is "" once erased.
func (t *Tx) Whereabouts() (addresses map[string]string, err error) {
	err = t.one(columns{document[map[string]string]{&addresses}}, `SELECT json_group_object(place, address) FROM (
		SELECT message_id AS place, recipient AS address FROM outbox UNION ALL
		SELECT format('%s %d %d %d', game, seat, position, replaced), iif(address LIKE '%`+nowhere+`', '', address) FROM members JOIN people ON id = person)`)
	return addresses, err
}
