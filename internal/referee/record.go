package referee

import "casefile/internal/notice"

// withRecord adds the record that a reader has asked for (T8), and their count of games to a recap.
func (x *transaction) withRecord(n notice.Notice) (notice.Notice, error) {
	switch {
	case n.AsksForRecord():
		results, err := x.tx.Results()
		return n.WithRecord(results), err
	case n.HasRecap():
		count, err := x.tx.CountOf(n.Reader().Email)
		return n.With(notice.Career(count)), err
	}
	return n, nil
}
