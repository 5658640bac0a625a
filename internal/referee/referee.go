// Package referee takes the inbox's mail. It finds out who sent each one, has it
// read, hands it on to the conversation, and commits the record of having done
// so with all that follows. So each mail is played exactly once.
package referee

import "casefile/internal/work"

// Referee handles one mailbox.
type Referee struct {
	*work.Runner
	// Mailbox names the inbox whose cursor is kept.
	Mailbox string
	// AuthServer, if set, must vouch for the sender of every order.
	AuthServer string
}
