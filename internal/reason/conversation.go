package reason

// Why an order that was read surely is asked about.
const (
	LateMail      Kind = "late-mail"
	OtherRole     Kind = "other-role"
	Disowned      Kind = "disowned"
	WrittenSince  Kind = "written-since"
	NoClearAnswer Kind = "no-clear-answer" // Items
)

// RetiredToken refuses a reply to a letter that outsiders have seen.
const RetiredToken Kind = "retired-token"
