// Package config reads and writes casefile.toml.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"casefile/internal/catalog"
	"casefile/internal/table/rules"
	"casefile/internal/textfile"
	"casefile/internal/token"
	"casefile/internal/when"
	"casefile/mailer"
)

// Config is a checked config file.
type Config struct {
	Database   string
	Address    mailer.Address
	Host       string
	Zone       *time.Location
	Language   string // the code of the one for people who have no other
	AuthServer string
	NoPlus     bool          // the provider does not deliver address+tag
	Templates  string        // a folder, or ""
	Metrics    string        // a host:port on loopback, or ""
	KeepMail   time.Duration // how long the bodies of old mail are kept
	Web        Web
	// Games holds the defaults for the rule flags.
	Games rules.Choices
	// OpenTo is the addresses and "@domains" that may start a game by mail.
	OpenTo []string
	// DigestAt is when, in Zone, `serve` sends the digests. It is nil if it does not.
	DigestAt *TimeOfDay

	IMAP, SMTP  Server
	Poll        time.Duration
	JunkFolder  string // "" to have it found
	NoJunk      bool
	MoveTo      string // a folder for handled mail, or ""
	Connections int    // to the SMTP server, at most
	DailyLimit  int    // 0 for none
	PerMinute   int    // likewise
}

type file struct {
	Database       string        `toml:"database"`
	Address        string        `toml:"address"`
	Host           string        `toml:"host"`
	Language       string        `toml:"language"`
	Timezone       string        `toml:"timezone"`
	AuthServer     string        `toml:"require_auth_from"`
	PlusAddressing bool          `toml:"plus_addressing"`
	Templates      string        `toml:"templates"`
	Metrics        string        `toml:"metrics"`
	KeepMail       string        `toml:"keep_mail"`
	DigestAt       string        `toml:"digest_at"`
	Lobby          lobbySection  `toml:"lobby"`
	IMAP           imapSection   `toml:"imap"`
	SMTP           smtpSection   `toml:"smtp"`
	OAuth          *oauthSection `toml:"oauth2"`
	Games          rules.Choices `toml:"games"`
	Web            *Web          `toml:"web"`
}

type imapSection struct {
	Server
	Poll       string  `toml:"poll"`
	JunkFolder *string `toml:"junk_folder"`
	MoveTo     string  `toml:"move_to"`
}

type smtpSection struct {
	Server
	DailyLimit  *int `toml:"daily_limit"`
	Connections int  `toml:"connections"`
	PerMinute   int  `toml:"per_minute"`
}

const (
	defaultPoll        = time.Minute
	defaultKeepMail    = 30 * 24 * time.Hour
	defaultConnections = 2
	maxConnections     = 8
)

// Load reads a config file. Its errors name the key and say what to write.
func Load(path string) (Config, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, fmt.Errorf("there is no config at %s: write one with `casefile init`, or name yours with --config", path)
	} else if err != nil {
		return Config{}, err
	}
	f := file{PlusAddressing: true, SMTP: smtpSection{Connections: defaultConnections}}
	if err := textfile.DecodeTOML(text, &f); err != nil {
		return Config{}, textfile.Fault(path, err)
	}
	config, err := f.check(path, text)
	if err != nil {
		return Config{}, textfile.Fault(path, err)
	}
	return config, nil
}

func language(text string) (string, error) {
	code := strings.ToLower(strings.TrimSpace(text))
	return code, catalog.CheckLanguage(code)
}

func (f file) check(path, text string) (Config, error) {
	dir := filepath.Dir(path)
	c := Config{Database: cmp.Or(resolve(dir, f.Database), resolve(dir, "casefile.db")), AuthServer: strings.TrimSpace(f.AuthServer),
		NoPlus: !f.PlusAddressing, Templates: resolve(dir, f.Templates),
		Metrics: strings.TrimSpace(f.Metrics), IMAP: f.IMAP.Server, SMTP: f.SMTP.Server}
	client, oauthErr := f.OAuth.client(dir)
	var gamesErr, languageErr error
	c.Language, languageErr = optional("language", f.Language, language, catalog.Default)
	c.Games, gamesErr = checkGames(f.Games, dir, text)
	err := errors.Join(f.checkAddresses(&c), f.checkTimes(&c), f.Lobby.check(&c), f.Web.check(&c), checkMetrics(c.Metrics),
		c.IMAP.check("imap", path, client), f.IMAP.checkFolders(&c), c.SMTP.check("smtp", path, client), f.SMTP.checkLimits(&c), oauthErr, gamesErr, languageErr)
	return c, err
}

func (f file) checkAddresses(c *Config) error {
	address, addressErr := oneAddress("address", f.Address, "Casefile <clue@example.org>")
	host, hostErr := oneAddress("host", f.Host, "you@example.org")
	c.Address, c.Host = address, host.Email
	if room := 64 - len("+") - token.Length; !c.NoPlus && strings.Index(address.Email, "@") > room {
		addressErr = fmt.Errorf("address: the part before the @ must be at most %d characters, to leave room for a token", room)
	}
	return errors.Join(addressErr, hostErr)
}

func (f file) checkTimes(c *Config) error {
	var zoneErr, pollErr, keepErr, digestErr error
	c.Zone, zoneErr = optional("timezone", f.Timezone, when.Zone, time.UTC)
	c.Poll, pollErr = optional("imap.poll", f.IMAP.Poll, when.Duration, defaultPoll)
	c.KeepMail, keepErr = optional("keep_mail", f.KeepMail, when.Duration, defaultKeepMail)
	c.DigestAt, digestErr = optional("digest_at", f.DigestAt, timeOfDay, nil)
	return errors.Join(zoneErr, pollErr, keepErr, digestErr)
}

func optional[T any](key, text string, parse func(string) (T, error), fallback T) (T, error) {
	if text == "" {
		return fallback, nil
	}
	value, err := parse(text)
	if err != nil {
		err = fmt.Errorf("%s: %w", key, err)
	}
	return value, err
}

func checkMetrics(address string) error {
	if host, ok := hostOf(address); address != "" && (!ok || !isLoopback(host)) {
		return fmt.Errorf(`metrics must be a port on loopback, like "127.0.0.1:9464", as it has no login; not %q`, address)
	}
	return nil
}

func (s imapSection) checkFolders(c *Config) error {
	if s.JunkFolder != nil {
		c.JunkFolder = strings.TrimSpace(*s.JunkFolder)
		if c.NoJunk = slices.Contains([]string{"", "none", "off"}, c.JunkFolder); c.NoJunk {
			c.JunkFolder = ""
		}
	}
	switch c.MoveTo = strings.TrimSpace(s.MoveTo); {
	case strings.EqualFold(c.JunkFolder, "INBOX"):
		return errors.New(`imap.junk_folder must not be the inbox; leave it out to have it found, or write "none"`)
	case strings.EqualFold(c.MoveTo, "INBOX"):
		return errors.New("imap.move_to must not be the inbox; leave it out to keep handled mail there")
	}
	return nil
}

func (s smtpSection) checkLimits(c *Config) error {
	var errs []error
	c.Connections, c.PerMinute = s.Connections, s.PerMinute
	if s.DailyLimit != nil {
		if c.DailyLimit = *s.DailyLimit; c.DailyLimit < 1 {
			errs = append(errs, errors.New("smtp.daily_limit must be at least 1; leave it out for no limit"))
		}
	}
	if c.Connections < 1 || c.Connections > maxConnections {
		errs = append(errs, fmt.Errorf("smtp.connections must be from 1 to %d; leave it out for %d", maxConnections, defaultConnections))
	}
	if c.PerMinute < 0 {
		errs = append(errs, errors.New("smtp.per_minute must not be negative; leave it out for no limit"))
	}
	return errors.Join(errs...)
}

func oneAddress(key, text, example string) (mailer.Address, error) {
	if strings.TrimSpace(text) == "" {
		return mailer.Address{}, fmt.Errorf("%s is missing: add a line like %s = %q above [imap]", key, key, example)
	}
	addresses, err := mailer.ParseAddresses(text)
	if err != nil {
		return mailer.Address{}, fmt.Errorf("%s: %w", key, err)
	}
	if len(addresses) != 1 {
		return mailer.Address{}, fmt.Errorf("%s must be one address, like %q", key, example)
	}
	return addresses[0], nil
}

// resolve makes a path relative to the config's folder. A blank one stays "".
func resolve(dir, path string) string {
	if path = strings.TrimSpace(path); path == "" {
		return ""
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
