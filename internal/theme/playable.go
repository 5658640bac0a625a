package theme

import (
	"cmp"
	"fmt"
	"slices"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/parser"
	"casefile/parser/language"
)

// spelling is one way to type a card or a place.
type spelling struct {
	value
	full *value // the first of its entry
}

func (l list) spellings() []spelling {
	var all []spelling
	for _, e := range l.entries {
		for _, name := range e {
			all = append(all, spelling{name, &e[0]})
		}
	}
	return all
}

// checkPlayable has the real parser read every name in each order that takes it.
func (f *file) checkPlayable(theme game.Theme) error {
	p := parser.New(language.English(), theme, order.Player)
	verbs := [...][]order.Verb{
		suspects:  {order.Show, order.Character},
		weapons:   {order.Show},
		rooms:     {order.Show, order.Move, order.Toward},
		entrances: {order.Enter},
	}
	if theme.Variant.Traits().Boulevard {
		verbs[rooms] = append(verbs[rooms], order.Sail)
	}
	for kind, l := range f.lists {
		for _, s := range l.spellings() {
			err := cmp.Or(checkAlone(p, s), checkOrders(p, s, verbs[kind]))
			for _, code := range catalog.Languages() { // a name that is given for a language must not be one of its orders either
				if given := theme.Languages[code][s.full.text]; given.Full == s.text || slices.Contains(given.Aliases, s.text) {
					err = cmp.Or(err, checkAlone(p.In(code), s))
				}
			}
			if err != nil {
				return f.blame(s, err)
			}
		}
	}
	return f.checkTrios(p)
}

// checkAlone refuses a name that is an order in itself, such as "Quit".
func checkAlone(p *parser.Parser, s spelling) error {
	for _, o := range p.Orders(s.text) {
		if string(o.Card) != s.full.text && string(o.Place) != s.full.text {
			return fmt.Errorf("by itself it reads as the order %q", o)
		}
	}
	return nil
}

func checkOrders(p *parser.Parser, s spelling, verbs []order.Verb) error {
	for _, verb := range verbs {
		want := order.Order{Verb: verb, Place: game.Place(s.full.text)}
		if verb == order.Show || verb == order.Character {
			want = order.Order{Verb: verb, Card: game.Card(s.full.text)}
		}
		if err := roundTrip(p, string(verb)+" "+s.text, want); err != nil {
			return err
		}
	}
	return nil
}

// checkTrios tries each spelling beside every other card. One bad name spoils
// its neighbours' trials too, so the name that fails most often is blamed.
func (f *file) checkTrios(p *parser.Parser) error {
	var worst error
	mostFailed := 0
	for _, kind := range game.Kinds() {
		for _, s := range f.lists[kind].spellings() {
			var failure error
			failed := 0
			for i := range mostEntries {
				if err := f.tryTrio(p, kind, s, i); err != nil {
					failure, failed = err, failed+1
				}
			}
			if failed > mostFailed {
				worst, mostFailed = f.blame(s, failure), failed
			}
		}
	}
	return worst
}

// tryTrio suggests and accuses with s and the nth card of each other kind.
func (f *file) tryTrio(p *parser.Parser, kind game.Kind, s spelling, nth int) error {
	var meant game.Trio
	for k := range meant {
		entries := f.lists[k].entries
		meant[k] = game.Card(entries[nth%len(entries)][0].text)
	}
	typed := meant
	meant[kind], typed[kind] = game.Card(s.full.text), game.Card(s.text)
	try := func(verb order.Verb, cards int) error {
		sent, want := order.Order{Verb: verb}, order.Order{Verb: verb}
		copy(sent.Cards[:], typed[:cards])
		copy(want.Cards[:], meant[:cards])
		return roundTrip(p, sent.String(), want)
	}
	return cmp.Or(try(order.Suggest, 3), try(order.Accuse, 3), try(order.Suggest, 2))
}

func roundTrip(p *parser.Parser, text string, want order.Order) error {
	if !slices.Equal(p.Orders(text), order.List{want}) {
		return fmt.Errorf("the order %q would not be understood", text)
	}
	return nil
}

func (f *file) blame(s spelling, why error) error {
	if s.line > 0 {
		return fmt.Errorf("line %d: choose another name than %q: %w", s.line, s.text, why)
	}
	first := f.lists[max(slices.IndexFunc(f.lists[:], list.given), 0)]
	return fmt.Errorf("line %d: the new names get in the way of the standard name %q: %w", first.line, s.text, why)
}
