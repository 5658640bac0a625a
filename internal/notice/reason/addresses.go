package reason

// Why somebody could not be invited.
const (
	InvitationLimit Kind = "invitation-limit" // Limit, Count of those left
)
