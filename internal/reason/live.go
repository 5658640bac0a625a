package reason

// Why the host could not enter a seat's orders.
const (
	RivalsTurn     Kind = "rivals-turn"
	OnlyTurnOrders Kind = "only-turn-orders"
	NotAwaited     Kind = "not-awaited"  // Name, and in Text the character who is
	CardAwaited    Kind = "card-awaited" // Name
	PlayIsPaused   Kind = "play-is-paused"
	NotBegun       Kind = "not-begun"
	PlayMovedOn    Kind = "play-moved-on"
)

// Why a seat was not skipped, stood in for or reinstated, or an order about one is asked about.
const (
	NotLate         Kind = "not-late" // Name
	HowLong         Kind = "how-long"
	OwnSeat         Kind = "own-seat"
	NotOut          Kind = "not-out" // Name
	HostsOwnSeat    Kind = "hosts-own-seat"
	HostsSeatUnsure Kind = "hosts-seat-unsure"
	NoDeadline      Kind = "no-deadline"
	HeldUp          Kind = "held-up"
	PutsOut         Kind = "puts-out"
)
