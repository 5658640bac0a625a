package mailrig_test

import (
	"errors"
	"net/textproto"
	"testing"
	"time"

	"casefile/internal/test/mailrig"
)

const note = "From: ann@example.net\r\nSubject: Hello\r\n\r\nHello.\r\n"

func TestMailFromOutsideArrivesWhileIMAPIsDownAndNoneCanLeave(t *testing.T) {
	for name, start := range map[string]func(testing.TB) mailrig.Rig{"Dovecot and Postfix": mailrig.Start, "Cyrus and Exim": mailrig.StartCyrusAndExim} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rig := start(t)
			for _, to := range []string{"bob@example.net", "nobody@example.org"} {
				err := rig.Deliver("ann@example.net", to, []byte(note))
				if reply, ok := errors.AsType[*textproto.Error](err); !ok || reply.Code < 500 {
					t.Errorf("a mail to %s: %v, want a refusal", to, err)
				}
			}
			rig.IMAP.Stop()
			if err := rig.Deliver("ann@example.net", "bob@example.org", []byte(note)); err != nil {
				t.Fatal(err)
			}
			for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
				if mails, err := rig.Mailbox("bob@example.org"); len(mails) == 1 {
					break
				} else if err != nil || time.Now().After(deadline) {
					t.Fatalf("Bob has %d mails: %v", len(mails), err)
				}
			}
		})
	}
}
