package game

// AskedToWatch is an invitation to follow the game's thread (T6). By is 0 for the host.
type AskedToWatch struct {
	Invitation string // an id that is no secret
	Name       string
	By         Seat
}

// Watching is somebody taking up that invitation, or giving it up.
type Watching struct {
	Invitation string
	Name       string
	Left       bool
}

func (AskedToWatch) apply(*View) {}
func (Watching) apply(*View)     {}

// AskToWatch tells the table that somebody has been invited to watch.
func (g *Game) AskToWatch(asked AskedToWatch) { g.emit(everyone(), asked) }

// Watch tells the table that a watcher has come or gone.
func (g *Game) Watch(watching Watching) { g.emit(everyone(), watching) }
