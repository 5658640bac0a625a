package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"casefile/internal/config"
	"casefile/mailer"
)

const minimal = `address = "Casefile <clue@example.org>"
host = "Host@example.org"
[imap]
server = "localhost:993"
username = "reader"
password = "hunter2"
[smtp]
server = "localhost:465"
`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "casefile.toml")
	check(t, config.Create(path, text))
	return path
}

func load(t *testing.T, text string) config.Config {
	t.Helper()
	c, err := config.Load(write(t, text))
	check(t, err)
	return c
}

func replaced(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(minimal) }
func atTop(lines string) string       { return lines + "\n" + minimal }
func inIMAP(lines string) string      { return replaced("[smtp]", lines+"\n[smtp]") }
func atEnd(lines string) string       { return minimal + lines + "\n" }
func byPassword(line string) string   { return replaced(`password = "hunter2"`, line) }

func TestDefaults(t *testing.T) {
	c := load(t, minimal)
	if filepath.Base(c.Database) != "casefile.db" || c.Host != "host@example.org" || c.Zone != time.UTC || c.IMAP.Security != mailer.TLS ||
		c.Poll != time.Minute || c.KeepMail != 30*24*time.Hour || c.Connections != 2 || c.DailyLimit+c.PerMinute != 0 ||
		c.NoPlus || c.NoJunk || c.Templates+c.Metrics+c.JunkFolder+c.MoveTo != "" {
		t.Errorf("got %+v", c)
	}
}

func TestOptionalKeys(t *testing.T) {
	c := load(t, `timezone = "Europe/London"
plus_addressing = false
templates = "words"
metrics = "[::1]:9464"
keep_mail = "2d"
`+inIMAP("poll = \"5s\"\njunk_folder = \"Spam\"\nmove_to = \"Done\"")+"connections = 8\nper_minute = 28\ndaily_limit = 9")
	if c.Zone.String() != "Europe/London" || !c.NoPlus || c.Templates != filepath.Join(filepath.Dir(c.Database), "words") ||
		c.Metrics != "[::1]:9464" || c.KeepMail != 48*time.Hour || c.Poll != 5*time.Second || c.JunkFolder != "Spam" || c.NoJunk ||
		c.MoveTo != "Done" || c.Connections != 8 || c.PerMinute != 28 || c.DailyLimit != 9 {
		t.Errorf("got %+v", c)
	}
	if c := load(t, inIMAP(`junk_folder = "none"`)); !c.NoJunk {
		t.Error("junk is still read")
	}
}

func TestEveryErrorNamesTheKeyAndTheCure(t *testing.T) {
	const app = "[oauth2]\nclient_id = \"app\"\n"
	for _, c := range []struct{ text, key, cure string }{
		{replaced("address =", "#"), "address is missing", "add a line"},
		{replaced("Host@example.org", "host"), "host:", "write ann@example.org"},
		{replaced("Host@example.org", "a@example.org, b@example.org"), "host must", "one address"},
		{replaced("clue@", strings.Repeat("c", 50)+"@"), "address:", "at most 45"},
		{atTop(`timezone = "Mars/Olympus"`), "timezone:", "Europe/"},
		{atTop(`keep_mail = "ever"`), "keep_mail:", "3d"},
		{atTop(`metrics = "0.0.0.0:9464"`), "metrics", "127.0.0.1:9464"},
		{atTop(`metrics = ":9464"`), "metrics", "loopback"},
		{atTop(`plus_addressing = "no"`), "line 1: plus_addressing", "true or false"},
		{inIMAP(`pol = "5s"`), `line 7: unknown key "imap.pol"`, "spelling"},
		{inIMAP(`poll = "0s"`), "imap.poll:", "above zero"},
		{inIMAP(`security = "ssl"`), "imap.security", `"tls"`},
		{inIMAP(`move_to = "Inbox"`), "imap.move_to", "leave it out"},
		{inIMAP(`junk_folder = "inbox"`), "imap.junk_folder", `"none"`},
		{inIMAP(`password_file = "p"`), "[imap]", "only one of"},
		{replaced("localhost:993", "localhost"), "imap.server", "imap.example.org:993"},
		{replaced(`"localhost:465"`, "\"smtp.example.org:25\"\nsecurity = \"none\""), "smtp.security", `use "tls"`},
		{replaced("username =", "#"), "imap.username", "the mailbox's address"},
		{byPassword(""), "imap.password", "[oauth2]"},
		{byPassword("password = hunter2"), "line 6", `key = "value"`},
		{atEnd("daily_limit = 0"), "smtp.daily_limit", "leave it out"},
		{atEnd("connections = 9"), "smtp.connections", "from 1 to 8"},
		{atEnd("connections = 0"), "smtp.connections", "from 1 to 8"},
		{atEnd("per_minute = -1"), "smtp.per_minute", "leave it out"},
		{atEnd(app), "oauth2.provider", "token_url"},
		{atEnd(app + `provider = "aol"`), "oauth2.provider", `"google"`},
		{atEnd(app + `token_url = "http://example.org/token"`), "oauth2.token_url", "https://"},
		{atEnd("[oauth2]\nprovider = \"google\""), "oauth2.client_id", "register"},
	} {
		_, err := config.Load(write(t, c.text))
		if err == nil || !strings.Contains(err.Error(), c.key) || !strings.Contains(err.Error(), c.cure) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v; want %q and %q", err, c.key, c.cure)
		}
	}
	if _, err := config.Load(filepath.Join(t.TempDir(), "none.toml")); err == nil || !strings.Contains(err.Error(), "casefile init") {
		t.Errorf("no file: %v", err)
	}
}

func TestHoweverItWasSaved(t *testing.T) {
	text := replaced("Casefile", "Détective", "\n", "\r\n")
	saved := []string{text, "\ufeff" + text}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		check(t, err)
		saved = append(saved, wide)
	}
	for _, text := range saved {
		if c := load(t, text); c.Address.Name != "Détective" || c.IMAP.Password != "hunter2" {
			t.Errorf("%.12q gave %+v", text, c)
		}
	}
}

func TestSourcesOfThePassword(t *testing.T) {
	for line, complaint := range map[string]string{
		`password_file = "secret.txt"`:                "",
		`password_command = "cat secret.txt"`:         "",
		`password_file = "missing.txt"`:               "imap.password_file: ",
		`password_command = "true"`:                   "imap.password_command: its first line is empty",
		`password_command = "echo locked >&2; false"`: "imap.password_command: exit status 1: locked",
		`password = "change me"`:                      "imap.password has not been filled in",
		"password = \"x\"\nca_file = \"secret.txt\"":  "imap.ca_file: ",
	} {
		c := load(t, byPassword(line))
		check(t, os.WriteFile(filepath.Join(filepath.Dir(c.Database), "secret.txt"), []byte("two words\r\na note\r\n"), 0o600))
		account, err := c.IMAP.Account(t.Context())
		var password string
		if err == nil {
			password, err = account.Secrets.Current(t.Context())
		}
		if complaint == "" && (err != nil || password != "two words") || complaint != "" && (err == nil || !strings.Contains(err.Error(), complaint)) {
			t.Errorf("%s: got %q, %v", line, password, err)
		}
	}
}

func TestOnlyAServerWithoutAPasswordUsesOAuth(t *testing.T) {
	c := load(t, atEnd("username = \"sender\"\n[oauth2]\nprovider = \"microsoft\"\ntenant = \"example.org\"\nclient_id = \"app\""))
	imap, err := c.IMAP.Account(t.Context())
	check(t, err)
	smtp, err := c.SMTP.Account(t.Context())
	check(t, err)
	client, err := c.SMTP.OAuth()
	check(t, err)
	if imap.OAuth || !smtp.OAuth || smtp.Secrets != client || !strings.Contains(client.DeviceURL, "/example.org/") ||
		client.TokenFile != filepath.Join(filepath.Dir(c.Database), "casefile.token") {
		t.Errorf("IMAP has %+v, and SMTP %+v", imap, smtp)
	}
}
