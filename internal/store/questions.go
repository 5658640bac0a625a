package store

import (
	"errors"
	"fmt"

	"casefile/internal/people"
	"casefile/internal/question"
	"casefile/internal/when"
)

// Question loads one, once a transaction. With no id there is none.
func (t *Tx) Question(id string) (*question.Question, error) {
	if known, ok := t.questions[id]; ok || id == "" {
		return known.now, nil
	}
	q := &question.Question{ID: id}
	var asked, about people.ID
	err := t.one(columns{&q.Kind, &q.State, &q.Topic.Role, &q.Topic.ID, &q.Topic.Seen, &q.Topic.Seat, &asked, &about, &q.Address, document[question.Content]{&q.Content}},
		`SELECT kind, state, role, topic, seen, seat, coalesce(asked, ''), coalesce(about, ''), address, content FROM questions WHERE id = ?`, id)
	var askedErr, aboutErr error
	q.Asked, askedErr = t.Person(asked)
	q.About, aboutErr = t.Person(about)
	if err := errors.Join(err, askedErr, aboutErr, t.loadTimers(QuestionTimer, id, timersOf(q))); err != nil {
		return nil, fmt.Errorf("a question: %w", err)
	}
	t.questions[id] = loaded[question.Question]{q, *q}
	return q, nil
}

func timersOf(q *question.Question) []when.Timer { return []when.Timer{{Name: "due", At: &q.Due}} }

// Keep has a new question saved with the rest.
func (t *Tx) Keep(q *question.Question) {
	if _, known := t.questions[q.ID]; !known {
		t.questions[q.ID] = loaded[question.Question]{now: q}
	}
}

func (t *Tx) saveQuestion(q *question.Question) error {
	content := q.Content
	if !q.IsOpen() {
		content = question.Content{}
	}
	return errors.Join(t.saveTimers(QuestionTimer, q.ID, timersOf(q)),
		t.exec(`INSERT INTO questions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, nullif(?8, ''), nullif(?9, ''), ?10, ?11) ON CONFLICT DO UPDATE SET (state, content) = (?3, ?11)`,
			q.ID, q.Kind, q.State, q.Topic.Role, q.Topic.ID, q.Topic.Seen, q.Topic.Seat, idOf(q.Asked), idOf(q.About), q.Address, document[question.Content]{&content}))
}

func idOf(p *people.Person) people.ID {
	if p == nil {
		return ""
	}
	return p.ID
}

func (t *Tx) questionsWhere(where string, args ...any) ([]*question.Question, error) {
	if err := t.Flush(); err != nil {
		return nil, err
	}
	ids, err := all(t, single[string], `SELECT id FROM questions WHERE `+where+` ORDER BY rowid`, args...)
	return LoadEach(ids, err, t.Question)
}

// OpenQuestionsTo lists those that wait for one person alone, oldest first.
func (t *Tx) OpenQuestionsTo(p *people.Person) ([]*question.Question, error) {
	return t.questionsWhere(`asked = ? AND state = 'open'`, p.ID)
}

// Strangers lists the questions about unknown addresses in a game or a league that are open, or were answered with a no.
func (t *Tx) Strangers(topic string) ([]*question.Question, error) {
	return t.questionsWhere(`topic = ? AND kind = ? AND state IN ('open', 'no')`, topic, question.Stranger)
}

// Moves lists the questions of a person's request to move that has been neither carried out nor dropped.
func (t *Tx) Moves(p *people.Person) ([]*question.Question, error) {
	return t.questionsWhere(`about = ? AND kind = ? AND state IN ('open', 'yes')`, p.ID, question.Move)
}
