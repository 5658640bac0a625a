// Floor is the yardstick of the speed benchmarks. It does the least that a
// correct host can: it fetches each mail, commits it to SQLite, and only then
// sends two letters of fixed bytes. It runs until it is killed or meets an error.
package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"flag"
	"log"
	"os"
)

// options are the flags.
type options struct {
	imap, smtp     string
	caFile         string
	user, password string
	rival          string
	size, senders  int
}

func main() {
	var o options
	flag.StringVar(&o.imap, "imap", "", "the IMAP server's `host:port`, with implicit TLS")
	flag.StringVar(&o.smtp, "smtp", "", "the SMTP server's `host:port`, with implicit TLS")
	flag.StringVar(&o.caFile, "ca", "", "a PEM `file` with the authority that signed for both")
	flag.StringVar(&o.user, "user", "", "the mailbox's `address`, which is also its login")
	flag.StringVar(&o.password, "password", "", "the mailbox's password")
	flag.StringVar(&o.rival, "rival", "", "the `address` that gets a letter for each mail, as the mail's sender does")
	flag.IntVar(&o.size, "size", 40_000, "the `bytes` in a letter's body")
	flag.IntVar(&o.senders, "connections", 2, "how many connections to make to the SMTP server")
	flag.Parse()
	log.Fatal(run(context.Background(), o))
}

// run returns the first error of the reader or of any sender.
func run(ctx context.Context, o options) error {
	authority, err := os.ReadFile(o.caFile)
	if err != nil {
		return err
	}
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM(authority)
	db, err := openArchive(ctx, "floor.db")
	if err != nil {
		return err
	}
	// With room for a batch's letters, the next batch is read while they are sent.
	letters, failures := make(chan letter, 2*batchSize), make(chan error)
	for range o.senders {
		go func() { failures <- send(ctx, o, trust, letters) }()
	}
	go func() { failures <- read(ctx, o, trust, db, letters) }()
	return <-failures
}
