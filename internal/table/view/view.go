// Package view gives each kind of viewer a type of their own, so that one's
// knowledge cannot be passed where another's belongs. Each has the fields and
// methods of game.View. Only a Game can make one, and none converts to another.
package view

import "casefile/game"

// The names differ, and are unexported, to rule out conversions and literals.
type (
	seatView   = game.View
	publicView = game.View
	auditView  = game.View
	wholeGame  = game.Game
)

// Seat is what one seat knows.
type Seat struct{ *seatView }

// Public is what everyone knows.
type Public struct{ *publicView }

// Audit is what the host may be sent (C13).
type Audit struct{ *auditView }

// NextTurn is the view as though the seat's turn had come.
func (v Seat) NextTurn() Seat { return Seat{v.seatView.NextTurn()} }

// Untyped is the view for code that only reads it, such as templates and bots.
func (v Seat) Untyped() *game.View { return v.seatView }

// Untyped is the view for code that only reads it.
func (v Public) Untyped() *game.View { return v.publicView }

// Untyped is the view for code that only reads it.
func (v Audit) Untyped() *game.View { return v.auditView }

// Game is a game.Game whose views are typed. Its AuditView, which ignores
// whether the host plays, stays untyped, so that it fits no notice.
type Game struct{ *wholeGame }

// Of wraps a game.
func Of(g *game.Game) Game { return Game{g} }

// View returns what one seat knows.
func (g Game) View(seat game.Seat) Seat { return Seat{g.wholeGame.View(seat)} }

// PublicView returns what everyone knows.
func (g Game) PublicView() Public { return Public{g.wholeGame.PublicView()} }

// HostView returns what the host may be sent. One who plays knows only the
// public facts until the game is over.
func (g Game) HostView() Audit { return Audit{g.wholeGame.HostView()} }
