package letter

import (
	"errors"
	"time"

	"casefile/game"
	"casefile/internal/notice"
)

// Explain says in plain text why the orders that a host entered were refused, in the language with a code.
func (w *Writer) Explain(why error, view game.PublicView, language string) (string, error) {
	words, err := w.wordingIn(language)
	if err != nil {
		return "", err
	}
	p := newPage(words, contents{Case: publicCase(notice.Thread{View: view})}, time.Time{})
	sentence := p.Words(why)
	if refusal, byRules := errors.AsType[*game.Refusal](why); byRules {
		sentence, err = p.ReasonFor(refusal)
	}
	return words.marker.strip(sentence), err
}
