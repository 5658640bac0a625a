package config

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"text/template"

	"casefile/mailer"
)

//go:embed starter.toml.tmpl
var starterTemplate string

// placeholder stands in a new config for what only its owner can fill in.
const placeholder = "change me"

// Starter is what `casefile init` knows of a new installation. Any of it may be empty.
type Starter struct{ Provider, Address, Host string }

// Text returns a commented config.
func (s Starter) Text() (string, error) {
	address, addressErr := oneAddress("--address", cmp.Or(s.Address, "clue@example.org"), "clue@example.org")
	host, hostErr := oneAddress("--host", cmp.Or(s.Host, "you@example.org"), "you@example.org")
	provider, presetErr := s.preset(address)
	if err := errors.Join(addressErr, hostErr, presetErr); err != nil {
		return "", err
	}
	address.Name = cmp.Or(address.Name, "Casefile")
	provider.SMTPSecurity = cmp.Or(provider.SMTPSecurity, mailer.TLS)
	starter, err := template.New("").Funcs(template.FuncMap{"quote": strconv.Quote}).Parse(starterTemplate)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = starter.Execute(&text, struct {
		preset
		Address           mailer.Address
		Host, Placeholder string
	}{provider, address, host.Email, placeholder})
	return text.String(), err
}

func (s Starter) preset(address mailer.Address) (preset, error) {
	_, domain, _ := strings.Cut(address.Email, "@")
	var names []string
	for _, p := range presets() {
		if strings.EqualFold(p.Name, s.Provider) || s.Provider == "" && p.serves(domain) {
			if isTenantDomain(domain) {
				p.DailyLimit, p.LimitNote = TenantDailyLimit, "an onmicrosoft.com sender reaches only 100 outside recipients a day; your own domain lifts that"
			}
			return p, nil
		}
		names = append(names, p.Name)
	}
	if s.Provider != "" && !strings.EqualFold(s.Provider, "other") {
		return preset{}, fmt.Errorf("there is no preset %q: choose %s or other", s.Provider, strings.Join(names, ", "))
	}
	return preset{IMAP: "imap." + domain + ":993", SMTP: "smtp." + domain + ":465"}, nil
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
