package game

// Words and people at the table. None of this changes the play, and all of it works after the game too.

// Say passes a seat's words on to the table.
func (g *Game) Say(seat Seat, text string) { g.emit(everyone(), Said{Seat: seat, Text: text}) }

// Confer passes a member's words on to their team.
func (g *Game) Confer(seat Seat, speaker, text string) {
	g.emit(only(seat), Conferred{Seat: seat, Speaker: speaker, Text: text})
}

// Announce lets the host speak to the table.
func (g *Game) Announce(text string) { g.emit(everyone(), Announced{text}) }

// Join tells the table that a seat has another member.
func (g *Game) Join(seat Seat, name string) { g.emit(everyone(), Joined{Seat: seat, Name: name}) }

// Steer tells the table that the pause, resumption or extension which follows is a seat's doing.
func (g *Game) Steer(steered Steered) { g.emit(everyone(), steered) }

// LeavePauseOpen tells the table that any player may now end the starter's pause.
func (g *Game) LeavePauseOpen() { g.emit(everyone(), PauseLeftOpen{}) }

// AskToWatch tells the table that somebody has been invited to watch.
func (g *Game) AskToWatch(asked AskedToWatch) { g.emit(everyone(), asked) }

// Watch tells the table that a watcher has come or gone.
func (g *Game) Watch(watching Watching) { g.emit(everyone(), watching) }
