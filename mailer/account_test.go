package mailer

import (
	"strings"
	"testing"
)

func TestAccountValidation(t *testing.T) {
	for account, complaint := range map[Account]string{
		{Server: "localhost:143", Security: Plain}:         "",
		{Server: "[::1]:143", Security: Plain}:             "",
		{Server: "mail.example:993", Security: TLS}:        "",
		{Server: "mail.example:143", Security: Plain}:      "only on loopback",
		{Server: "localhost.example:143", Security: Plain}: "only on loopback",
		{Server: "192.0.2.1:143", Security: Plain}:         "only on loopback",
		{Server: "mail.example", Security: TLS}:            "host:port",
		{Server: "mail.example:993", Security: "ssl"}:      `"ssl" is not one of`,
	} {
		err := account.validate()
		if (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
			t.Errorf("%s, %s: got %v, want %q", account.Server, account.Security, err, complaint)
		}
	}
}
