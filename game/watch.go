package game

func (AskedToWatch) apply(*View) {}
func (Watching) apply(*View)     {}

// AskToWatch tells the table that somebody has been invited to watch.
func (g *Game) AskToWatch(asked AskedToWatch) { g.emit(everyone(), asked) }

// Watch tells the table that a watcher has come or gone.
func (g *Game) Watch(watching Watching) { g.emit(everyone(), watching) }
