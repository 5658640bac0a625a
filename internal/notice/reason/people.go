package reason

// Why a name or some talk was refused.
const (
	BadGameName Kind = "bad-game-name" // Limit
)
