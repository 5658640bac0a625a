// Package config reads and writes casefile.toml.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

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
	AuthServer string
	IMAP, SMTP Server
	Poll       time.Duration
	DailyLimit int
}

type file struct {
	Database   string `toml:"database"`
	Address    string `toml:"address"`
	Host       string `toml:"host"`
	Timezone   string `toml:"timezone"`
	AuthServer string `toml:"require_auth_from"`
	IMAP       struct {
		Server
		Poll string `toml:"poll"`
	} `toml:"imap"`
	SMTP struct {
		Server
		DailyLimit *int `toml:"daily_limit"`
	} `toml:"smtp"`
}

const defaultPoll = time.Minute

// Load reads a config file. Its errors name the key and say what to write.
func Load(path string) (Config, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, fmt.Errorf("there is no config at %s: write one with `casefile init`, or name yours with --config", path)
	} else if err != nil {
		return Config{}, err
	}
	var f file
	if err := textfile.DecodeTOML(text, &f); err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	config, err := f.check(filepath.Dir(path))
	if err != nil {
		return Config{}, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

func (f file) check(dir string) (Config, error) {
	c := Config{Database: resolve(dir, f.Database, "casefile.db"), AuthServer: strings.TrimSpace(f.AuthServer),
		IMAP: f.IMAP.Server, SMTP: f.SMTP.Server, Poll: defaultPoll, Zone: time.UTC}
	address, addressErr := oneAddress("address", f.Address, "Casefile <clue@example.org>")
	host, hostErr := oneAddress("host", f.Host, "you@example.org")
	c.Address, c.Host = address, host.Email
	errs := []error{addressErr, hostErr, c.IMAP.check("imap", dir), c.SMTP.check("smtp", dir)}

	if room := 64 - len("+") - token.Length; strings.Index(address.Email, "@") > room {
		errs = append(errs, fmt.Errorf("address: the part before the @ must be at most %d characters, to leave room for a token", room))
	}
	var err error
	if f.Timezone != "" {
		if c.Zone, err = when.Zone(f.Timezone); err != nil {
			errs = append(errs, fmt.Errorf("timezone: %w", err))
		}
	}
	if f.IMAP.Poll != "" {
		if c.Poll, err = when.Duration(f.IMAP.Poll); err != nil {
			errs = append(errs, fmt.Errorf("imap.poll: %w", err))
		}
	}
	if limit := f.SMTP.DailyLimit; limit != nil {
		if c.DailyLimit = *limit; *limit < 1 {
			errs = append(errs, errors.New("smtp.daily_limit must be at least 1; leave it out for no limit"))
		}
	}
	return c, errors.Join(errs...)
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

// resolve makes a path relative to the config's folder.
func resolve(dir, path, fallback string) string {
	if path = strings.TrimSpace(path); path == "" {
		if fallback == "" {
			return ""
		}
		path = fallback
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
