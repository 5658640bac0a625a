package store

import (
	"errors"

	"casefile/internal/people"
	"casefile/internal/question"
)

// SaveToken stores a letter's token, and its question if that is new.
func (t *Tx) SaveToken(token question.Token) error {
	var asked string
	if token.Question != nil {
		asked = token.Question.ID
		t.Keep(token.Question)
	}
	return t.exec(`INSERT INTO tokens VALUES (?, ?, ?, nullif(?, ''), false, ?)`,
		token.Text, token.Person.ID, document[[]question.Topic]{&token.Topics}, asked, token.Doubted)
}

// Token looks a token up.
func (t *Tx) Token(text string) (token question.Token, err error) {
	var person people.ID
	var asked string
	err = t.one(columns{&token.Text, &person, document[[]question.Topic]{&token.Topics}, &asked, &token.Retired, &token.Doubted},
		`SELECT token, coalesce(person, ''), topics, coalesce(question, ''), retired, doubted FROM tokens WHERE token = ?`, text)
	if err != nil {
		return token, err
	}
	var personErr error
	token.Person, personErr = t.Person(person)
	token.Question, err = t.Question(asked)
	return token, errors.Join(personErr, err)
}

// RetireToken stops a token from working.
func (t *Tx) RetireToken(text string) error {
	return t.exec(`UPDATE tokens SET retired = true WHERE token = ?`, text)
}
