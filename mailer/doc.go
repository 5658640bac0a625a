// Package mailer moves mail and knows nothing of what it is about.
//
// An [Inbox] hands new mail from an IMAP account to a [Handler], and [Read]
// turns one such mail into text, telling people from machines. An [Outgoing]
// mail is rendered once and given to a [Sender]; [FaultOf] says what to do when
// that fails.
package mailer
