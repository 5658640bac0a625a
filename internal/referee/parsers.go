package referee

import (
	"sync"

	"casefile/game"
	"casefile/parser"
)

// parsers saves building a theme's lexicon for every mail. The store keeps one box a theme.
type parsers struct {
	mu   sync.Mutex
	made map[parserKey]*parser.Parser
}

type parserKey struct {
	box  *game.Box
	role parser.Role
}

func (p *parsers) of(box *game.Box, role parser.Role) *parser.Parser {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := parserKey{box, role}
	if p.made == nil {
		p.made = map[parserKey]*parser.Parser{}
	}
	if p.made[key] == nil {
		p.made[key] = parser.New(box.Theme(), role)
	}
	return p.made[key]
}
