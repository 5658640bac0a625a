package notice

// Note is a word about our own service, which leads a letter.
type Note string

// The notes.
const (
	// PutBack says that the host has restored a backup.
	PutBack Note = "put-back"
	// HeldBack says that what the reader writes will reach the others only with their next letters.
	HeldBack Note = "held-back"
)

func (Note) section() {}
func (Note) remark()  {}
