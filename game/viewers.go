package game

// Each kind of viewer has a type of their own, so that one's knowledge cannot be passed
// where another's belongs. The embedded names differ, and are unexported, to rule out
// conversions and literals.
type (
	ofSeat   = View
	ofPublic = View
	ofHost   = View
)

// SeatView is what one seat knows.
type SeatView struct{ *ofSeat }

// PublicView is what everyone knows.
type PublicView struct{ *ofPublic }

// HostView is what the host may be sent.
type HostView struct{ *ofHost }

// Untyped is the view for code that only reads it, such as templates and bots.
func (v *View) Untyped() *View { return v }

// View returns what one seat knows.
func (g *Game) View(seat Seat) SeatView {
	if g.seats[seat] == nil {
		g.seats[seat] = &follower{}
	}
	return SeatView{g.view(g.seats[seat], seat, func(a Audience) bool { return a.includes(seat) })}
}

// PublicView returns what everyone knows.
func (g *Game) PublicView() PublicView {
	return PublicView{g.view(&g.public, 0, func(a Audience) bool { return a.Everyone })}
}

// As is the view of a seat that knows only what everyone does. That is enough to list and to judge the orders of its turn.
func (v PublicView) As(seat Seat) SeatView {
	known := v.scratch()
	known.Log, known.Seat = v.Log, seat
	return SeatView{known}
}

// ForHost is the view of a host whose copies are held back.
func (v PublicView) ForHost() HostView { return HostView{v.ofPublic} }

// HostView returns what the host may be sent. A host who plays knows only the
// public facts until the game is over (C13).
func (g *Game) HostView() HostView {
	if g.all.Rules.HostPlays && !g.all.Over {
		return g.PublicView().ForHost()
	}
	return HostView{g.AuditView()}
}

// AuditView returns the hands, the case file and every card shown, even if the
// host plays. It is for someone who has asked for the secrets outright, so it fits no letter.
func (g *Game) AuditView() *View {
	return g.view(&g.audit, 0, func(a Audience) bool { return a.Everyone || a.Host })
}

// NextTurn is the view as though the seat's turn had come with the pieces
// where they are, for checking a plan.
func (v SeatView) NextTurn() SeatView {
	ahead := v.scratch()
	ahead.Log, ahead.Ahead, ahead.Turn = v.Log, true, Turn{Number: v.Turn.Number, Seat: v.Seat}
	ahead.await(v.Seat, ForTurn)
	return SeatView{ahead}
}
