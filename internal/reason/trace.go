package reason

// Why a mail was not played, as only its trace says.
const (
	NotPlayed     Kind = "not-played" // the answer's trouble in Case
	SenderStopped Kind = "sender-stopped"
	FromAMachine  Kind = "from-a-machine"
	NotTheReader  Kind = "not-the-reader"
	BeforeRestore Kind = "before-restore"
)
