package mailer_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"casefile/internal/demo/loopback"
	"casefile/mailer"
)

func ExampleRead() {
	m, err := mailer.Read([]byte("From: Ann <Ann@example.org>\r\n" +
		"Subject: =?utf-8?q?Caf=C3=A9?=\r\n" +
		"Content-Type: text/plain; charset=windows-1252\r\n" +
		"Content-Transfer-Encoding: quoted-printable\r\n" +
		"\r\n" +
		"I=92ll move to the Hall\r\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Kind == mailer.Personal, m.From, m.Subject)
	fmt.Print(m.Plain)
	// Output:
	// true Ann <ann@example.org> Café
	// I’ll move to the Hall
}

func ExampleRead_bounce() {
	m, err := mailer.Read([]byte("From: MAILER-DAEMON@example.net\r\n" +
		"In-Reply-To: <turn7@example.org>\r\n" +
		"\r\n" +
		"bob@example.net: 550 5.1.1 no such user\r\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Kind, m.Report.Recipient, m.Report.Status, m.Report.MessageIDs)
	// Output: bounce bob@example.net 5.1.1 [turn7@example.org]
}

func ExampleParseAddresses() {
	addresses, err := mailer.ParseAddresses(`"Lee, Ann" <Ann@example.org>, bob@example.org`)
	if err != nil {
		log.Fatal(err)
	}
	for _, a := range addresses {
		fmt.Printf("%q %s\n", a.Name, a.Email)
	}
	// Output:
	// "Lee, Ann" ann@example.org
	// "" bob@example.org
}

func ExampleSender_Send() {
	raw, err := mailer.Outgoing{
		From:      mailer.Address{Name: "Casefile", Email: "clue@example.org"},
		To:        mailer.Address{Email: "ann@example.org"},
		Subject:   "Your turn",
		Date:      time.Now(),
		MessageID: "turn7@example.org",
		Text:      "You rolled a 4.\n",
	}.Render()
	if err != nil {
		log.Fatal(err)
	}
	servers, err := loopback.Start("clue@example.org") // stands in for a provider
	if err != nil {
		log.Fatal(err)
	}
	defer servers.Close()

	ctx := context.Background()
	sender, err := mailer.Dial(ctx, servers.SMTP(), "example.org")
	if err != nil {
		fmt.Println(mailer.FaultOf(err), err)
		return
	}
	defer sender.Close()
	for _, to := range []string{"ann@example.org", "nobody@example.org"} {
		if err := sender.Send(ctx, "clue@example.org", to, raw); err != nil {
			fmt.Println(to, mailer.FaultOf(err))
		} else {
			fmt.Println(to, "accepted")
		}
	}
	// Output:
	// ann@example.org accepted
	// nobody@example.org rejected
}
