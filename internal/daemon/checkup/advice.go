package checkup

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"

	"casefile/internal/config"
	"casefile/mailer"
)

// A service is one of the config's two servers, and its usual ports.
type service struct {
	config.Server
	section, tlsPort, startTLSPort string
}

func imapService(s config.Server) service { return service{s, "imap", "993", "143"} }
func smtpService(s config.Server) service { return service{s, "smtp", "465", "587"} }

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// advise says how to mend a failure to log in.
func advise(s service, err error) string {
	ports := fmt.Sprintf(`Port %s usually goes with security = "tls", and %s with "starttls".`, s.tlsPort, s.startTLSPort)
	failed, _ := errors.AsType[*net.OpError](err)
	switch {
	case strings.Contains(err.Error(), "asking for an OAuth2 token"):
		return "Check oauth2.token_url, and that this machine can reach it."
	case errors.Is(err, mailer.ErrLogin):
		return adviseOnLogin(s, strings.ToLower(err.Error()))
	case is[x509.UnknownAuthorityError](err):
		return fmt.Sprintf("No known authority signed the server's certificate. If it is a private one, give its CA's PEM file in %s.ca_file.", s.section)
	case is[x509.HostnameError](err):
		return fmt.Sprintf("The certificate is for another name. Use that name in %s.server.", s.section)
	case is[*tls.CertificateVerificationError](err):
		return "The server's certificate is not valid. Check its dates, and this machine's clock."
	case errors.Is(err, mailer.AtStartTLS):
		return "The server answers in plain text, as STARTTLS expects, but could not go on to TLS. " +
			"See that it has STARTTLS turned on, a certificate and its key, and TLS 1.2 or later, and that no firewall interferes."
	case is[tls.RecordHeaderError](err):
		return fmt.Sprintf(`This port does not start with TLS. Set %s.security = "starttls", or change the port. %s`, s.section, ports)
	case is[*net.DNSError](err):
		return fmt.Sprintf("Check the spelling of the host in %s.server.", s.section)
	case failed != nil && failed.Op == "dial":
		return fmt.Sprintf("Nothing answers there. Check the host and port in %s.server, and any firewall. %s", s.section, ports)
	case s.Security != mailer.TLS && errors.Is(err, mailer.AtGreeting):
		return fmt.Sprintf(`The port may expect TLS from the start: try %s.security = "tls". %s`, s.section, ports)
	}
	return fmt.Sprintf("Check that %s.server is an %s server, or try again later. %s", s.section, strings.ToUpper(s.section), ports)
}

var (
	wantsEncryption  = regexp.MustCompile(`privacyrequired|starttls|encryption required|\(auth ""\)`)
	wantsAppPassword = regexp.MustCompile(`app(lication)?[ -](specific )?password`)
	wantsOAuth       = regexp.MustCompile(`basic ?auth|oauth`)
)

func adviseOnLogin(s service, refusal string) string {
	client, _ := s.OAuth() // its error has stopped the check before now
	switch {
	case strings.Contains(refusal, "casefile login"), strings.Contains(refusal, "oauth2.token_file"):
		return ""
	case s.Security == mailer.Plain && wantsEncryption.MatchString(refusal):
		return fmt.Sprintf(`The server takes a login only over TLS. Set %s.security = "starttls".`, s.section)
	case strings.Contains(refusal, "smtpclientauthentication is disabled") && s.IsPersonalMicrosoft():
		return "Microsoft has turned SMTP off for this personal account, and there is no administrator to turn it on. " +
			"See that POP and IMAP are allowed in Outlook.com's settings. If that does not help, use another mailbox."
	case strings.Contains(refusal, "smtpclientauthentication is disabled"):
		return "Have an administrator turn on Authenticated SMTP for this mailbox. A personal account has none: use another mailbox."
	case client != nil:
		return fmt.Sprintf("The server would not take the OAuth2 token. Run `casefile login` and sign in as %s, "+
			"and check that %s is turned on for that mailbox.", s.Username, strings.ToUpper(s.section))
	case s.LoginAdvice() != "":
		return s.LoginAdvice()
	case wantsAppPassword.MatchString(refusal):
		return fmt.Sprintf("Make an app password in the account's security settings, and give it as %s.password.", s.section)
	case wantsOAuth.MatchString(refusal):
		return "This server needs OAuth2: remove the password, add an [oauth2] section, and run `casefile login`."
	}
	return fmt.Sprintf("Check %s.username and the password. An account with 2-step verification needs an app password.", s.section)
}
