package config

import (
	"cmp"
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"casefile/internal/config/oauth"
	"casefile/mailer"
)

// Server is the keys that [imap] and [smtp] share.
type Server struct {
	Server          string          `toml:"server"`
	Security        mailer.Security `toml:"security"`
	Username        string          `toml:"username"`
	Password        string          `toml:"password"`
	PasswordFile    string          `toml:"password_file"`
	PasswordCommand string          `toml:"password_command"`
	CAFile          string          `toml:"ca_file"`

	section, configPath string
	oauth               *oauth.Client // nil unless it logs in with that
}

func (s *Server) check(section, configPath string, client *oauth.Client) error {
	s.section, s.configPath = section, configPath
	dir := filepath.Dir(configPath)
	s.Server, s.Username = strings.TrimSpace(s.Server), strings.TrimSpace(s.Username)
	s.Security = cmp.Or(mailer.Security(strings.ToLower(strings.TrimSpace(string(s.Security)))), mailer.TLS)
	s.PasswordFile, s.CAFile = resolve(dir, s.PasswordFile), resolve(dir, s.CAFile)

	host, hasPort := hostOf(s.Server)
	passwords := len(slices.DeleteFunc([]string{s.Password, s.PasswordFile, s.PasswordCommand},
		func(source string) bool { return source == "" }))
	switch {
	case !hasPort:
		example := section + ".example.org:465"
		if section == "imap" {
			example = "imap.example.org:993"
		}
		return fmt.Errorf("%s.server must be a host and a port, like %q, not %q", section, example, s.Server)
	case !slices.Contains([]mailer.Security{mailer.TLS, mailer.StartTLS, mailer.Plain}, s.Security):
		return fmt.Errorf(`%s.security must be "tls", "starttls" or "none", not %q`, section, s.Security)
	case s.Security == mailer.Plain && !isLoopback(host):
		return fmt.Errorf(`%s.security = "none" is allowed only on loopback, as it would expose every card; use "tls" or "starttls"`, section)
	case passwords > 1:
		return fmt.Errorf("[%s] must have only one of password, password_file and password_command", section)
	case s.Username == "" && (passwords > 0 || section == "imap"): // a local relay may need no login
		return fmt.Errorf("%s.username is missing; it is usually the mailbox's address", section)
	case s.Username != "" && passwords == 0 && client == nil:
		return fmt.Errorf("%s.password is missing; give it, or password_file, or password_command, or an [oauth2] section", section)
	case s.Username != "" && passwords == 0:
		s.oauth = client
	}
	return nil
}

// hostOf returns the host of a well-formed host:port.
func hostOf(address string) (host string, ok bool) {
	host, port, err := net.SplitHostPort(address)
	number, _ := strconv.ParseUint(port, 10, 16)
	return host, err == nil && host != "" && number != 0 && strconv.FormatUint(number, 10) == port
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// Account fetches the password and the certificates. Only commands that
// connect call it, so the others never run a password command.
func (s Server) Account(ctx context.Context) (mailer.Account, error) {
	account := mailer.Account{Server: s.Server, Security: s.Security, Username: s.Username}
	client, err := s.OAuth()
	if err != nil {
		return account, err
	} else if client != nil {
		account.Secrets, account.OAuth = client, true
	}
	edition := s.Edition()
	if password, err := s.password(ctx); err != nil {
		return account, err
	} else if password != "" {
		account.Secrets = &livePassword{server: s, password: password, edition: edition}
	}
	if s.CAFile != "" {
		pem, err := os.ReadFile(s.CAFile)
		if err != nil {
			return account, fmt.Errorf("%s.ca_file: %w", s.section, err)
		}
		if account.RootCAs = x509.NewCertPool(); !account.RootCAs.AppendCertsFromPEM(pem) {
			return account, fmt.Errorf("%s.ca_file: %s holds no PEM certificate", s.section, s.CAFile)
		}
	}
	return account, nil
}
