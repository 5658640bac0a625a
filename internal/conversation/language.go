package conversation

import (
	"casefile/internal/order"
	"casefile/internal/table"
)

// heedLanguage is for a mail in another language than its sender's own. They are offered it
// once, and somebody whom no game gives a language is answered in it.
func (e *Exchange) heedLanguage(answer *table.Answer) {
	if e.WrittenIn == "" || e.Best().Has(order.Language) {
		return
	}
	if e.IsNewcomer() {
		answer.Language = e.WrittenIn
	}
	if !e.Person.OfferedLanguage && !e.Best().Has(order.Stop) && (!e.IsDrafting() || e.Person.Language == "") { // in a draft, the order sets the game's
		e.Person.OfferedLanguage, answer.Offer, answer.Empty = true, e.WrittenIn, false
	}
}
