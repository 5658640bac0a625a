package people_test

import (
	"strings"
	"testing"

	"casefile/internal/people"
)

func TestAGamesNameCannotPoseAsATagOrAToken(t *testing.T) {
	for name, fits := range map[string]bool{"": true, "Sunday's <game> & tea ☕": true, strings.Repeat("é", 60): true,
		strings.Repeat("é", 61): false, "[casefile k7m2qx]": false, "bcdfghjkmnpqrstvwx": false, "a\r\nBcc: b": false, "a\u202eb": false, "\xff": false} {
		if err := people.CheckGameName(name); (err == nil) != fits {
			t.Errorf("%q: %v", name, err)
		}
	}
}
