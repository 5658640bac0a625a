package reason

// Why a name or some talk was refused.
const (
	BadGameName    Kind = "bad-game-name"    // Limit
	BadName        Kind = "bad-name"         // Limit
	MisleadingName Kind = "misleading-name"  // Name
	NoSuchLanguage Kind = "no-such-language" // Text, Items
	TalkClosed     Kind = "talk-closed"
	YouAreHost     Kind = "you-are-host"
	MessageLength  Kind = "message-length" // Count, Limit
	OfferClosed    Kind = "offer-closed"
	NotAnAudience  Kind = "not-an-audience"
)
