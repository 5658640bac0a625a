package config

import (
	"slices"
	"strings"

	"casefile/mailer"
)

// A preset is what `casefile init` knows of a provider. Its limits are a little
// under the provider's, to leave room for mail sent by hand.
type preset struct {
	Name, IMAP, SMTP      string
	SMTPSecurity          mailer.Security
	AppPassword           string // where to make one, if the account's own will not do
	OAuth                 string // the oauth2.provider, if no password will do
	DailyLimit, PerMinute int
	LimitNote             string
	NoPlus                bool
	domains               []string
}

func presets() []preset {
	const googleApps = "https://myaccount.google.com/apppasswords, once 2-step verification is on"
	return []preset{
		{Name: "gmail", IMAP: "imap.gmail.com:993", SMTP: "smtp.gmail.com:465", AppPassword: googleApps,
			DailyLimit: 450, domains: []string{"gmail.com", "googlemail.com"}},
		{Name: "workspace", IMAP: "imap.gmail.com:993", SMTP: "smtp.gmail.com:465", AppPassword: googleApps,
			DailyLimit: 1800, LimitNote: "450 on trial, and for a while after first paying"},
		{Name: "fastmail", IMAP: "imap.fastmail.com:993", SMTP: "smtp.fastmail.com:465", AppPassword: "Fastmail's settings, with IMAP and SMTP access",
			DailyLimit: 1800, LimitNote: "110 on trial", domains: []string{"fastmail.com", "fastmail.fm"}},
		{Name: "icloud", IMAP: "imap.mail.me.com:993", SMTP: "smtp.mail.me.com:587", SMTPSecurity: mailer.StartTLS,
			AppPassword: "your Apple Account's sign-in settings", DailyLimit: 900, domains: []string{"icloud.com", "me.com", "mac.com"}},
		{Name: "yahoo", IMAP: "imap.mail.yahoo.com:993", SMTP: "smtp.mail.yahoo.com:465", AppPassword: "Yahoo's account security page",
			DailyLimit: 450, NoPlus: true, domains: []string{"yahoo.com", "yahoo.co.uk", "ymail.com"}},
		{Name: "microsoft365", IMAP: "outlook.office365.com:993", SMTP: "smtp.office365.com:587", SMTPSecurity: mailer.StartTLS,
			OAuth: "microsoft", DailyLimit: 9000, PerMinute: 28},
		{Name: "outlook", IMAP: "outlook.office365.com:993", SMTP: "smtp-mail.outlook.com:587", SMTPSecurity: mailer.StartTLS,
			OAuth: "microsoft", DailyLimit: 270, PerMinute: 28, LimitNote: "4500 with a subscription; a new account may get far less",
			domains: []string{"outlook.com", "hotmail.com", "live.com", "msn.com"}},
	}
}

// LoginAdvice says what a known provider takes in place of the account's password, or "".
func (s Server) LoginAdvice() string {
	host, _ := hostOf(strings.ToLower(s.Server))
	all := presets()
	i := slices.IndexFunc(all, func(p preset) bool { return strings.HasPrefix(p.IMAP, host+":") || strings.HasPrefix(p.SMTP, host+":") })
	switch {
	case i < 0:
		return ""
	case all[i].OAuth != "":
		return `This provider needs OAuth2: remove the password, add [oauth2] with provider = "` + all[i].OAuth + "\", and run `casefile login`."
	}
	return "This provider needs an app password, not the account's own. Make one at " + all[i].AppPassword + "."
}
