package config_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"casefile/internal/config"
)

func starter(t *testing.T, s config.Starter) string {
	t.Helper()
	text, err := s.Text()
	check(t, err)
	return text
}

func TestEveryPresetLoads(t *testing.T) {
	for name, want := range map[string]struct {
		providersLimit, perMinute int
		toFillIn                  string
	}{
		"gmail": {500, 0, "app password"}, "workspace": {2000, 0, "app password"}, "fastmail": {2000, 0, "app password"},
		"icloud": {1000, 0, "app password"}, "yahoo": {500, 0, "app password"}, "other": {1, 0, "smtp.password"},
		"microsoft365": {10000, 28, "oauth2.client_id"}, "outlook": {300, 28, "oauth2.client_id"},
	} {
		c := load(t, starter(t, config.Starter{Provider: name}))
		if c.DailyLimit >= want.providersLimit || c.DailyLimit < want.providersLimit*8/10 || c.PerMinute != want.perMinute || c.NoPlus != (name == "yahoo") {
			t.Errorf("%s: %+v", name, c)
		}
		if _, err := c.SMTP.Account(t.Context()); err == nil || !strings.Contains(err.Error(), want.toFillIn) {
			t.Errorf("%s, not filled in: %v", name, err)
		}
	}
}

func TestEveryCommentedKeyExists(t *testing.T) {
	text := regexp.MustCompile(`(?m)^# (\w+ += )`).ReplaceAllString(starter(t, config.Starter{Provider: "outlook"}), "$1")
	if c := load(t, text); c.MoveTo == "" || c.Metrics == "" || c.Games.Copies == nil {
		t.Errorf("got %+v", c)
	}
}

func TestThePresetGoesByTheAddress(t *testing.T) {
	for address, server := range map[string]string{"Clue <a@GMail.com>": "imap.gmail.com:993", "a@example.net": "imap.example.net:993"} {
		if c := load(t, starter(t, config.Starter{Address: address})); c.IMAP.Server != server {
			t.Errorf("%s: %s", address, c.IMAP.Server)
		}
	}
	if _, err := (config.Starter{Provider: "aol"}).Text(); err == nil || !strings.Contains(err.Error(), "outlook or other") {
		t.Errorf("an unknown preset: %v", err)
	}
}

func TestCreateIsPrivateAndNeverOverwrites(t *testing.T) {
	path := write(t, minimal)
	info, err := os.Stat(path)
	check(t, err)
	if err := config.Create(path, ""); err == nil || info.Mode().Perm() != 0o600 {
		t.Errorf("mode %v; a second time: %v", info.Mode(), err)
	}
}
