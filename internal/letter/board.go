package letter

import (
	"fmt"
	"html/template"
	"sync"

	"casefile/game"
	"casefile/internal/letter/draw"
	"casefile/mailer"
)

// maxBoards keeps a digest about many games to a fair size.
const maxBoards = 2

// easel keeps the latest picture, since a team's letters are written one after another.
type easel struct {
	draw func(*game.View) (draw.Picture, error)

	mu      sync.Mutex
	view    *game.View
	picture draw.Picture
}

func (e *easel) board(view *game.View) (picture draw.Picture, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.view == view {
		return e.picture, nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	if picture, err = e.draw(view); err == nil {
		e.view, e.picture = view, picture
	}
	return picture, err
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
	picture, err := c.writer.easel.board(p.View)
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
