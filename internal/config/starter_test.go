package config_test

import (
	"cmp"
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
	text := regexp.MustCompile(`(?m)^# (\w+ += |\[lobby]|\[web])`).ReplaceAllString(starter(t, config.Starter{Provider: "outlook"}), "$1")
	if c := load(t, text); c.MoveTo == "" || c.Metrics == "" || c.Games.Copies == nil || c.OpenTo == nil || c.DigestAt == nil || c.Web.URL == "" {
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

func TestAProvidersCountryDomainsGetItsPreset(t *testing.T) {
	for server, domains := range map[string]string{
		"smtp-mail.outlook.com:587": "hotmail.com hotmail.co.uk outlook.de outlook.com.br Live.FR live.com.au hotmail.co.jp msn.com",
		"smtp.mail.yahoo.com:465":   "yahoo.com yahoo.fr yahoo.com.ar yahoo.co.in rocketmail.com",
		"smtp.fastmail.com:465":     "fastmail.fm fastmail.co.uk fastmail.net",
		"smtp.office365.com:587":    "club.onmicrosoft.com",
		"":                          "outlook.example.de live.example.com live.org outlook.museum yahoo.co.jp live.github.io myhotmail.de",
	} {
		for domain := range strings.FieldsSeq(domains) {
			if c := load(t, starter(t, config.Starter{Address: "a@" + domain})); c.SMTP.Server != cmp.Or(server, "smtp."+domain+":465") {
				t.Errorf("%s: %s", domain, c.SMTP.Server)
			}
		}
	}
}

func TestAnOnmicrosoftSenderKeepsUnderAHundredADay(t *testing.T) {
	c := load(t, starter(t, config.Starter{Address: "a@club.onmicrosoft.com", Provider: "microsoft365"}))
	if c.DailyLimit != 90 || c.OverTenantLimit() {
		t.Errorf("daily_limit = %d", c.DailyLimit)
	}
	if c.DailyLimit = 9000; !c.OverTenantLimit() {
		t.Error("9,000 a day passes")
	}
}

func TestTheStarterNamesTheProviderForTheAuthenticationCheck(t *testing.T) {
	for provider, want := range map[string]string{"fastmail": "*.messagingengine.com", "yahoo": "*.yahoo.com", "icloud": "*.icloud.com",
		"gmail": "mx.google.com", "outlook": "microsoft"} {
		c := load(t, strings.Replace(starter(t, config.Starter{Provider: provider}), "# require_auth_from", "require_auth_from", 1))
		if c.AuthServer != want || c.IMAP.AuthName() != want {
			t.Errorf("%s: init writes %q, and check says %q", provider, c.AuthServer, c.IMAP.AuthName())
		}
	}
}
