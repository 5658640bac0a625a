package reason

// Why a mail was not read for orders.
const (
	TooManyLetters Kind = "too-many-letters"
	UndoneLetter   Kind = "undone-letter"
	DiedReading    Kind = "died-reading" // Count
)
