package config

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"casefile/mailer"
)

//go:embed starter.toml.tmpl
var starterTemplate string

// provider is a preset for `casefile init`.
type provider struct {
	Name, IMAP, SMTP, Password string
	SMTPSecurity               mailer.Security
	DailyLimit                 int
	domains                    []string
}

func providers() []provider {
	return []provider{
		{Name: "gmail", IMAP: "imap.gmail.com:993", SMTP: "smtp.gmail.com:465", DailyLimit: 450,
			Password: "an app password, which needs 2-step verification", domains: []string{"gmail.com", "googlemail.com"}},
		{Name: "fastmail", IMAP: "imap.fastmail.com:993", SMTP: "smtp.fastmail.com:465",
			Password: "an app password with IMAP and SMTP access", domains: []string{"fastmail.com", "fastmail.fm"}},
		{Name: "icloud", IMAP: "imap.mail.me.com:993", SMTP: "smtp.mail.me.com:587", SMTPSecurity: mailer.StartTLS,
			DailyLimit: 900, Password: "an app-specific password", domains: []string{"icloud.com", "me.com", "mac.com"}},
	}
}

// Starter is what `casefile init` knows of a new installation. Any of it may be empty.
type Starter struct{ Provider, Address, Host string }

// Text returns a commented config.
func (s Starter) Text() (string, error) {
	address, addressErr := oneAddress("--address", cmp.Or(s.Address, "clue@example.org"), "clue@example.org")
	host, hostErr := oneAddress("--host", cmp.Or(s.Host, "you@example.org"), "you@example.org")
	preset, presetErr := s.preset(address)
	if err := errors.Join(addressErr, hostErr, presetErr); err != nil {
		return "", err
	}
	address.Name = cmp.Or(address.Name, "Casefile")
	preset.SMTPSecurity = cmp.Or(preset.SMTPSecurity, mailer.TLS)
	starter, err := template.New("").Funcs(template.FuncMap{"quote": strconv.Quote}).Parse(starterTemplate)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = starter.Execute(&text, struct {
		provider
		Address mailer.Address
		Host    string
	}{preset, address, host.Email})
	return text.String(), err
}

func (s Starter) preset(address mailer.Address) (provider, error) {
	_, domain, _ := strings.Cut(address.Email, "@")
	var names []string
	for _, p := range providers() {
		if strings.EqualFold(p.Name, s.Provider) || s.Provider == "" && slices.Contains(p.domains, domain) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	if s.Provider != "" && s.Provider != "other" {
		return provider{}, fmt.Errorf("there is no preset %q: choose %s or other", s.Provider, strings.Join(names, ", "))
	}
	return provider{IMAP: "imap." + domain + ":993", SMTP: "smtp." + domain + ":465", Password: "the mailbox's password"}, nil
}

// Create writes a new config that only its owner can read. It never overwrites one.
func Create(path, text string) error {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is there already: edit it, or name another file with --config", path)
	} else if err != nil {
		return err
	}
	_, err = out.WriteString(text)
	return errors.Join(err, out.Close())
}
