package notice

import (
	"reflect"
	"slices"
)

// IsUrgent reports whether a notice has anything that its reader's next letter would not bring.
// What is in a game's log comes again until it has been told. Whatever else has
// made a letter due, and any section not named here, is taken not to.
func (n Notice) IsUrgent() bool {
	return slices.ContainsFunc(n.sections, func(section Section) bool {
		switch s := section.(type) {
		case Seat:
			forLog := s.Seen > 0 && (s.Seen < len(s.View.Log) || All[Answer](n) != nil)
			return !forLog || s.View.Over || s.Nudged || s.StartNews != "" || s.PlanNews.Played != nil || s.PlanNews.Lapsed != nil
		case HostCopy:
			return s.Seen == 0 || s.Seen == len(s.View.Log) || s.View.Over || s.Alerts != nil
		case League:
			return s.News != nil
		case Answer: // of a team-mate's mail
			return s.By == ""
		}
		list := reflect.ValueOf(section) // an empty one, such as of Failures, says nothing
		return list.Kind() != reflect.Slice || list.Len() > 0
	})
}
