package reason

// Why a league cannot be steered as asked (L9 to L11).
const (
	LeagueClosed        Kind = "league-closed"
	BetweenGamesOnly    Kind = "between-games-only" // Name of the game
	InvitationOver      Kind = "invitation-over"    // Name of the game, and the order in Text
	NobodyToRemind      Kind = "nobody-to-remind"
	StartNeedsTime      Kind = "start-needs-time"      // Text
	StartBeforeDeadline Kind = "start-before-deadline" // When, and the deadline in Text
	ExtendedPastStart   Kind = "extended-past-start"   // When, and the deadline in Text
	NotALaterDeadline   Kind = "not-a-later-deadline"  // When it is now, and the one asked for in Text
	NudgeBeforeStart    Kind = "nudge-before-start"
	BadTeamName         Kind = "bad-team-name"      // Limit
	SubscribedAlready   Kind = "subscribed-already" // Name
	NotInLeague         Kind = "not-in-league"      // Name
	OfficerStays        Kind = "officer-stays"      // Name
)
