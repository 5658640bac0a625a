package store

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"time"

	"casefile/internal/people"
)

// loaded is a record that a transaction has handed out, and how it was stored. Flush saves it if they differ.
type loaded[T any] struct {
	now *T
	was T
}

func (l loaded[T]) changed() bool { return !reflect.DeepEqual(*l.now, l.was) }

// hashOf stands for a mailbox in rows that must outlive Forget.
func hashOf(mailbox string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(mailbox))) }

// Person loads somebody, once a transaction. With no id there is nobody.
func (t *Tx) Person(id people.ID) (*people.Person, error) {
	if known, ok := t.people[id]; ok || id == "" {
		return known.now, nil
	}
	p, moves := &people.Person{ID: id}, 0
	err := t.one(columns{&p.Address, &p.Chosen, &p.Zone, &p.Language, &p.OfferedLanguage, instant{&p.AwayFrom}, instant{&p.AwayUntil}, instant{&p.DigestAt}, instant{&p.WroteAt},
		&p.HasStopped, &p.Stops, &moves},
		`SELECT address, name, zone, language, offered, leave_at, back_at, digest_at, wrote_at, stopped, stops, (SELECT count(*) FROM former_addresses WHERE person = id)
		 FROM people WHERE id = ?`, id)
	if err == nil && moves > 0 {
		p.Former, err = all(t, func(f *people.Former) columns { return columns{&f.Address, instant{&f.Until}} },
			`SELECT address, moved_at FROM former_addresses WHERE person = ?`, id)
	}
	if err == nil {
		p.Barred, err = t.IsBarred(p.Address)
	}
	if err != nil {
		return nil, fmt.Errorf("person %s: %w", id, err)
	}
	t.people[id] = loaded[people.Person]{p, *p}
	return p, nil
}

// PersonAt returns whoever has an address now, or nil.
func (t *Tx) PersonAt(address string) (*people.Person, error) {
	var id people.ID
	if err := t.one(columns{&id}, `SELECT coalesce((SELECT id FROM people WHERE address = ?), '')`, address); err != nil {
		return nil, err
	}
	return t.Person(id)
}

// Enrol is PersonAt, and makes a record if there is none.
func (t *Tx) Enrol(address string) (*people.Person, error) {
	if err := t.exec(`INSERT INTO people (id, address) VALUES (?, ?) ON CONFLICT (address) DO NOTHING`, rand.Text()[:16], address); err != nil {
		return nil, err
	}
	return t.PersonAt(address)
}

// Addresses lists everybody's present address.
func (t *Tx) Addresses() ([]string, error) {
	return all(t, single[string], `SELECT address FROM people`)
}

// link puts each person's one record in place of the bare id that a document has.
func (t *Tx) link(links []**people.Person) (err error) {
	for _, link := range links {
		if *link, err = t.Person((*link).ID); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) savePerson(p *people.Person, was people.Person) error {
	err := t.exec(`UPDATE people SET name = ?, zone = ?, language = ?, offered = ?, leave_at = ?, back_at = ?, digest_at = ?, wrote_at = ?, stopped = ?, stops = ? WHERE id = ?`,
		p.Chosen, p.Zone, p.Language, p.OfferedLanguage, millis(p.AwayFrom), millis(p.AwayUntil), millis(p.DigestAt), millis(p.WroteAt), p.HasStopped, p.Stops, p.ID)
	switch mailbox := hashOf(people.MailboxOf(p.Address)); {
	case p.Barred && !was.Barred:
		return errors.Join(err, t.exec(`INSERT OR IGNORE INTO bars VALUES (?)`, mailbox))
	case !p.Barred && was.Barred:
		return errors.Join(err, t.exec(`DELETE FROM bars WHERE mailbox = ?`, mailbox))
	}
	return err
}

// IsBarred reports whether an address's mailbox wants no invitations.
func (t *Tx) IsBarred(address string) (barred bool, err error) {
	err = t.one(columns{&barred}, `SELECT EXISTS (SELECT 1 FROM bars WHERE mailbox = ?)`, hashOf(people.MailboxOf(address)))
	return barred, err
}

// MovePerson gives somebody the address of another record, with all that it had. What is left of
// that record is nobody. Games, leagues and invitations must be loaded afterwards. Past mail keeps its address.
func (t *Tx) MovePerson(p, other *people.Person, now time.Time) error {
	err := errors.Join(t.Flush(), t.execAll([]string{
		// Where both were on one seat, the row that still plays stands.
		`DELETE FROM members WHERE person = ?1 AND replaced AND (game, seat) IN (SELECT game, seat FROM members WHERE person = ?2)`,
		`DELETE FROM members WHERE person = ?2 AND (game, seat) IN (SELECT game, seat FROM members WHERE person = ?1)`,
		`UPDATE OR IGNORE members SET person = ?1 WHERE person = ?2`,
		`UPDATE games SET host = ?1 WHERE host = ?2`,
		`UPDATE tokens SET person = ?1 WHERE person = ?2`,
		`UPDATE questions SET asked = ?1 WHERE asked = ?2`,
		`UPDATE OR REPLACE signatures SET person = ?1 WHERE person = ?2`,
		`UPDATE OR REPLACE former_addresses SET person = ?1 WHERE person = ?2`,
		`UPDATE leagues SET body = replace(body, ?2, ?1) WHERE name IN (SELECT league FROM league_people WHERE person = ?2)`,
		`UPDATE OR REPLACE league_people SET person = ?1 WHERE person = ?2`,
		`UPDATE invitations SET body = replace(body, ?2, ?1) WHERE instr(body, ?2)`,
		`UPDATE OR REPLACE invited SET person = ?1 WHERE person = ?2`,
		`INSERT OR REPLACE INTO former_addresses SELECT id, address, ?4 FROM people WHERE id = ?1`,
		`DELETE FROM former_addresses WHERE person = ?1 AND address = ?3`,
		`UPDATE people SET address = lower(id) || '` + nowhere + `' WHERE id = ?2`,
		`UPDATE people SET (address, name, zone, language) = (SELECT ?3, coalesce(nullif(people.name, ''), name), coalesce(nullif(people.zone, ''), zone),
			coalesce(nullif(people.language, ''), language)
			FROM people AS other WHERE id = ?2) WHERE id = ?1`,
	}, p.ID, other.ID, other.Address, millis(now)))
	delete(t.people, p.ID)
	moved, loadErr := t.Person(p.ID)
	if err := errors.Join(err, loadErr); err != nil {
		return err
	}
	*p, t.people[p.ID] = *moved, loaded[people.Person]{p, *moved}
	return nil
}

// DigestReaders lists everyone who plays, hosts or watches a running game, or is in a league.
func (t *Tx) DigestReaders() ([]string, error) {
	return all(t, single[string], `SELECT address FROM people WHERE id IN (
		SELECT person FROM members JOIN games ON id = game WHERE NOT replaced AND `+running+`
		UNION SELECT host FROM games WHERE `+running+`
		UNION SELECT person FROM league_people
		UNION SELECT person FROM invited JOIN invitations ON id = invitation WHERE kind = 'watch' AND phase = 'open')`)
}

// mostSignatures is how many texts are kept for a person.
const mostSignatures = 40

// Signatures returns the set-aside texts of a person's mail that was played.
func (t *Tx) Signatures(p *people.Person) ([]string, error) {
	return all(t, single[string], `SELECT text FROM signatures WHERE person = ?`, p.ID)
}

// AddSignatures keeps such texts, and drops the oldest.
func (t *Tx) AddSignatures(p *people.Person, texts []string, at time.Time) (err error) {
	for _, text := range texts {
		err = errors.Join(err, t.execAll([]string{`INSERT OR REPLACE INTO signatures VALUES (?1, ?2, ?3)`,
			`DELETE FROM signatures WHERE person = ?1 AND text NOT IN (SELECT text FROM signatures WHERE person = ?1 ORDER BY seen_at DESC LIMIT ?4)`},
			p.ID, text, millis(at), mostSignatures))
	}
	return err
}
