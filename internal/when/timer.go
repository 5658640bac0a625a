package when

import "time"

// Timer is a time that a record keeps, under a name that is the database's format. It is not set while it is zero.
type Timer struct {
	Name string
	At   *time.Time
	// Quiet marks one at which nothing falls due.
	Quiet bool
}

// Fire reports whether a time was set and has come by asOf. If so it is cleared.
func Fire(at *time.Time, asOf time.Time) bool {
	if at.IsZero() || at.After(asOf) {
		return false
	}
	*at = time.Time{}
	return true
}
