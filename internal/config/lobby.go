package config

import (
	"fmt"
	"strings"

	"casefile/internal/people"
	"casefile/mailer"
)

type lobbySection struct {
	OpenTo []string `toml:"open_to"`
}

// check stops at the first bad entry, since a long list tends to repeat its mistake.
func (s lobbySection) check(c *Config) error {
	for _, entry := range s.OpenTo {
		text, filler := strings.TrimSpace(entry), ""
		if strings.HasPrefix(text, "@") {
			filler = "anyone"
		}
		found, err := mailer.ParseAddresses(filler + text)
		switch {
		case err != nil || len(found) != 1 || strings.HasPrefix(found[0].Email, "*@"):
			return fmt.Errorf(`lobby.open_to: %q is not one address like "ann@example.org", or a whole domain like "@example.org"`, entry)
		case filler == "" && people.SameMailbox(found[0].Email, c.Address.Email):
			return fmt.Errorf("lobby.open_to: %q is casefile's own mailbox, which cannot start a game", entry)
		}
		c.OpenTo = append(c.OpenTo, strings.TrimPrefix(found[0].Email, filler))
	}
	return nil
}
