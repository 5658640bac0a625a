package letter

import (
	"time"

	"casefile/internal/notice"
	"casefile/mailer"
)

// Tests look at what templates are given, and change it to reach rare wording.
type (
	Contents = contents
	Case     = gameCase
	League   = leaguePart
)

func (w *Writer) ContentsOf(n notice.Notice, token string) (Contents, error) {
	return contentsOf(n, token)
}

func (w *Writer) WriteContents(c Contents, now time.Time) (mailer.Outgoing, error) {
	return w.writeContents(c, now)
}
