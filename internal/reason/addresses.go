package reason

// Why somebody could not be invited, or an address was not changed.
const (
	InvitationLimit Kind = "invitation-limit" // Limit, Count of those left
	MoveNotAlone    Kind = "move-not-alone"
	NotOneAddress   Kind = "not-one-address" // Text
	SameAddress     Kind = "same-address"    // Name
	FromElsewhere   Kind = "from-elsewhere"  // Name
	InvitedToo      Kind = "invited-too"     // Name
	AddressSettled  Kind = "address-settled"
)
