package referee

import "casefile/internal/notice"

// records is small, since each is worked out from every game there has been, while other mail waits.
func records() ration { return ration{"records", 5} }

// withRecord adds the record that a reader has asked for (T8), and their count of games to a recap.
func (x *transaction) withRecord(n notice.Notice) (notice.Notice, error) {
	switch {
	case n.AsksForRecord():
		if left, err := x.spend(records(), n.Reader().Email); left == usedUp || err != nil {
			return n.WithRecordWithheld(), err
		}
		results, err := x.tx.Results()
		return n.WithRecord(results), err
	case n.HasRecap():
		count, err := x.tx.CountOf(n.Reader().Email)
		return n.With(notice.Career(count)), err
	}
	return n, nil
}
