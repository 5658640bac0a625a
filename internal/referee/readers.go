package referee

import (
	"slices"
	"sync"

	"casefile/game"
	"casefile/internal/league"
	"casefile/internal/table"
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

func (d *desk) reader(t *table.Table, role parser.Role) func(string) parser.Reading {
	return d.parsers.of(t.Play.PublicView().Box, role).Read
}

// leagueReader reads a mail for each of the parts that its sender has in the league.
func (d *desk) leagueReader(l *league.League, address string) func(string) parser.Reading {
	return func(words string) parser.Reading {
		var all parser.Reading
		for _, role := range l.Roles(address) {
			reading := d.parsers.of(l.Box, role).Read(words)
			all.Problems = append(all.Problems, reading.Problems...)
			for _, order := range reading.Orders {
				if !slices.Contains(all.Orders, order) {
					all.Orders = append(all.Orders, order)
				}
			}
		}
		if len(all.Problems) > 0 {
			all.Orders = nil
		}
		return l.Sift(address, all)
	}
}
