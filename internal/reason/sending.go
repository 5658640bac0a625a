package reason

// Why mail is not going out, or not being read.
const (
	AccountSuspected Kind = "account-suspected" // Count, Name, Text
	HostUnreachable  Kind = "host-unreachable"  // Name, At, Text
	ShareUsed        Kind = "share-used"        // Name, Limit
	CannotWrite      Kind = "cannot-write"
)
