package referee

import (
	"sync"

	"casefile/game"
	"casefile/parser"
)

// parsers saves building a theme's lexicon for every mail. The store keeps one box a theme.
type parsers struct{ made sync.Map }

type parserKey struct {
	box  *game.Box
	role parser.Role
}

func (p *parsers) of(box *game.Box, role parser.Role) *parser.Parser {
	made, ok := p.made.Load(parserKey{box, role})
	if !ok {
		made, _ = p.made.LoadOrStore(parserKey{box, role}, parser.New(box.Theme(), role))
	}
	return made.(*parser.Parser)
}
