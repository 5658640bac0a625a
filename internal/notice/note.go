package notice

// Note is a word about our own service, which leads a letter.
type Note string

// The notes.
const (
	// PutBack says that the host has restored a backup.
	PutBack Note = "put-back"
	// SolutionKnown says that a restore has brought back a game that had ended, and that it waits for the host.
	SolutionKnown Note = "solution-known"
	// HeldBack says that what the reader writes will reach the others only with their next letters.
	HeldBack Note = "held-back"
	// TurnHeld says that the reader's turn has been played, and that the table will hear of it tomorrow.
	TurnHeld Note = "turn-held"
)

func (Note) section() {}
func (Note) remark()  {}
