package main

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"casefile/internal/test/mailrig"
	"casefile/internal/test/server"
)

// CI runs no benchmark, so this is what notices if their yardstick stops doing its work.
func TestTheFloorKeepsEachMailAndSendsTwoLettersForIt(t *testing.T) {
	const user, ann, bob, size = "floor@example.org", "ann@example.org", "bob@example.org", 5000
	rig, dir := mailrig.Start(t), t.TempDir()
	write := func(number int) {
		must(t, rig.Deliver(ann, user, fmt.Appendf(nil, "From: %s\r\nMessage-ID: <%d@example.org>\r\n\r\nend\r\n", ann, number)))
	}
	await := func(address string, count int) map[string][]byte {
		for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
			mails, err := rig.Mailbox(address)
			if must(t, err); len(mails) == count {
				return mails
			} else if len(mails) > count || time.Now().After(deadline) {
				t.Fatalf("%s has %d mails, want %d", address, len(mails), count)
			}
		}
	}
	const backlog = batchSize + 1
	for number := range backlog {
		write(number)
	}
	await(user, backlog)
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", dir, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	floor := exec.CommandContext(t.Context(), filepath.Join(dir, "floor"), "-imap", server.Loopback(rig.IMAPSPort), "-smtp", server.Loopback(rig.SMTPSPort),
		"-ca", rig.CAFile, "-user", user, "-password", mailrig.Password, "-rival", bob, "-size", fmt.Sprint(size))
	floor.Dir, floor.Stderr = dir, os.Stderr
	must(t, floor.Start())
	t.Cleanup(func() { _ = floor.Wait() }) // the context has killed it
	await(bob, backlog)

	write(backlog) // this one finds it idling
	await(bob, backlog+1)
	for _, answer := range await(ann, backlog+1) {
		if filled := bytes.Count(answer, []byte("x")); filled < size*95/100 || filled > size || !bytes.Contains(answer, []byte("\nIn-Reply-To: <")) {
			t.Fatalf("an answer is:\n%s", answer)
		}
	}
	db, err := sql.Open("sqlite3", filepath.Join(dir, "floor.db"))
	must(t, err)
	defer db.Close()
	var kept int
	if must(t, db.QueryRowContext(t.Context(), "SELECT count(*) FROM inbox").Scan(&kept)); kept != backlog+1 {
		t.Errorf("%d mails were kept, of %d", kept, backlog+1)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
