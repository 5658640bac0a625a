package reason

// Why a league cannot be steered as asked.
const (
	LeagueClosed        Kind = "league-closed"
	BetweenGamesOnly    Kind = "between-games-only" // Name of the game
	InvitationOver      Kind = "invitation-over"    // Name of the game, and the order in Case
	NobodyToRemind      Kind = "nobody-to-remind"
	StartNeedsTime      Kind = "start-needs-time"      // Text
	StartBeforeDeadline Kind = "start-before-deadline" // At, and the deadline in Until
	ExtendedPastStart   Kind = "extended-past-start"   // At, and the deadline in Until
	NotALaterDeadline   Kind = "not-a-later-deadline"  // At is the present one, and Until the one asked for
	NudgeBeforeStart    Kind = "nudge-before-start"
	BadTeamName         Kind = "bad-team-name"      // Limit
	SubscribedAlready   Kind = "subscribed-already" // Name
	NotInLeague         Kind = "not-in-league"      // Name
	OfficerStays        Kind = "officer-stays"      // Name
)
