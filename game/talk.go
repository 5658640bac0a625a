package game

// Talk passes on a seat's Say or Team, and ignores any other order. Unlike Play, it does so even after the game.
func (g *Game) Talk(seat Seat, speaker string, order Order) {
	switch {
	case g.all.player(seat) == nil:
	case order.Verb == Say:
		g.emit(everyone(), Said{Seat: seat, Text: order.Text})
	case order.Verb == Team:
		g.emit(only(seat), Conferred{Seat: seat, Speaker: speaker, Text: order.Text})
	}
}
