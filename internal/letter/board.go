package letter

import (
	"cmp"
	"fmt"
	"html/template"
	"sync"
	"time"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/letter/draw"
	"casefile/mailer"
)

// maxBoards keeps a digest about many games to a fair size.
const maxBoards = 2

// boardCache keeps the latest picture, since a team's letters are written one after another.
type boardCache struct {
	draw func(*game.View, []draw.Team, draw.Words) (draw.Picture, error)

	mu      sync.Mutex
	view    *game.View
	wording *wording
	picture draw.Picture
}

func (b *boardCache) get(view *game.View, teams []draw.Team, s speaker) (picture draw.Picture, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.view == view && b.wording == s.wording {
		return b.picture, nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	var failed error
	picture, err = b.draw(view, teams, s.forDrawing(&failed))
	if err = cmp.Or(failed, err); err == nil {
		b.view, b.wording, b.picture = view, s.wording, picture
	}
	return picture, err
}

func (p *page) teamsToDraw() (teams []draw.Team) {
	for _, team := range p.Case.Teams {
		teams = append(teams, draw.Team{Seat: team.Seat, Name: team.Name, Members: team.Members})
	}
	return teams
}

// DrawingWords is the built-in wording for pictures of a box. Its first error is kept in failed.
func DrawingWords(box *game.Box, failed *error) draw.Words {
	words, _ := newWording(catalog.Default, "") // only a host's own files can be at fault
	return newSpeaker(words, box, time.Time{}).forDrawing(failed)
}

// Preview draws a box's board as a game starts, in the built-in wording.
func Preview(box *game.Box) (draw.Picture, error) {
	var setup game.Setup
	for i, character := range box.Cards(game.Suspect) {
		setup.Entrants = append(setup.Entrants, game.Entrant{Seat: game.Seat(i + 1), Character: character})
	}
	g, err := game.New(box, setup)
	if err != nil {
		return draw.Picture{}, err
	}
	var failed error
	picture, err := draw.NewPainter().Board(g.PublicView().Untyped(), nil, DrawingWords(box, &failed))
	return picture, cmp.Or(failed, err)
}

// figure is a picture in the HTML.
type figure struct {
	Source template.URL
	Alt    string
	file   mailer.Picture
}

// board draws a game, or returns nil: a letter says enough without its picture.
func (c *composer) board(p *page) (*figure, error) {
	if c.boards == maxBoards {
		return nil, nil
	}
	picture, err := c.writer.boards.get(cmp.Or(p.Mover(), p).View, p.teamsToDraw(), p.speaker)
	if err == nil && p.Briefing() && c.writer.settings.Board == nil {
		picture, err = picture.Packed()
	}
	if err != nil {
		c.writer.log.Warn("a letter goes without its board", "game", p.Case.ID, "error", err)
		return nil, nil
	}
	c.boards++
	// Some clients look a content id up in the whole thread, so each mail has its own.
	id := fmt.Sprintf("board%d.%s", c.boards, c.messageID)
	file := mailer.Picture{ID: id, Name: fmt.Sprintf("board%d.png", c.boards), PNG: picture.PNG}
	alt, err := p.wording.phrase("board/alt", p)
	return &figure{Source: template.URL("cid:" + id), Alt: alt, file: file}, err
}
