package config

import (
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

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
	AuthName              string // for require_auth_from
	domains               []string
	brands                []string // names that it has under .com and under many countries' endings
}

func presets() []preset {
	const googleApps = "https://myaccount.google.com/apppasswords, once 2-step verification is on"
	return []preset{
		{Name: "gmail", IMAP: "imap.gmail.com:993", SMTP: "smtp.gmail.com:465", AppPassword: googleApps, AuthName: "mx.google.com",
			DailyLimit: 450, domains: []string{"gmail.com", "googlemail.com"}},
		{Name: "workspace", IMAP: "imap.gmail.com:993", SMTP: "smtp.gmail.com:465", AppPassword: googleApps, AuthName: "mx.google.com",
			DailyLimit: 1800, LimitNote: "450 on trial, and for a while after first paying"},
		{Name: "fastmail", IMAP: "imap.fastmail.com:993", SMTP: "smtp.fastmail.com:465", AppPassword: "Fastmail's settings, with IMAP and SMTP access",
			DailyLimit: 1800, LimitNote: "110 on trial", AuthName: "*.messagingengine.com",
			brands: []string{"fastmail"}, domains: []string{"fastmail.net", "fastmail.org"}},
		{Name: "icloud", IMAP: "imap.mail.me.com:993", SMTP: "smtp.mail.me.com:587", SMTPSecurity: mailer.StartTLS,
			AppPassword: "your Apple Account's sign-in settings", DailyLimit: 900, AuthName: "*.icloud.com", domains: []string{"icloud.com", "me.com", "mac.com"}},
		{Name: "yahoo", IMAP: "imap.mail.yahoo.com:993", SMTP: "smtp.mail.yahoo.com:465", AppPassword: "Yahoo's account security page",
			DailyLimit: 450, NoPlus: true, AuthName: "*.yahoo.com", brands: []string{"yahoo"}, domains: []string{"ymail.com", "rocketmail.com"}},
		{Name: "microsoft365", IMAP: "outlook.office365.com:993", SMTP: "smtp.office365.com:587", SMTPSecurity: mailer.StartTLS,
			OAuth: "microsoft", AuthName: "microsoft", DailyLimit: 9000, PerMinute: 28},
		{Name: "outlook", IMAP: "outlook.office365.com:993", SMTP: "smtp-mail.outlook.com:587", SMTPSecurity: mailer.StartTLS,
			OAuth: "microsoft", AuthName: "microsoft", DailyLimit: 270, PerMinute: 28, LimitNote: "4500 with a subscription; a new account may get far less",
			brands: []string{"outlook", "hotmail", "live"}, domains: []string{"msn.com", "windowslive.com", "passport.com"}},
	}
}

// serves reports whether a mail domain is the provider's own.
func (p preset) serves(domain string) bool {
	brand, ending, _ := strings.Cut(domain, ".")
	suffix, official := publicsuffix.PublicSuffix(domain)
	ofCountry := official && suffix == ending && len(ending)-strings.LastIndexByte(ending, '.') == len(".uk")
	const anotherCompany = "yahoo.co.jp"
	return slices.Contains(p.domains, domain) || p.Name == "microsoft365" && isTenantDomain(domain) ||
		slices.Contains(p.brands, brand) && (ending == "com" || ofCountry) && domain != anotherCompany
}

// TenantDailyLimit keeps under the 100 outside recipients a day that Microsoft
// allows a whole organization to reach from its onmicrosoft.com addresses.
const TenantDailyLimit = 90

func isTenantDomain(domain string) bool {
	return strings.HasSuffix(strings.ToLower(domain), ".onmicrosoft.com")
}

// OverTenantLimit reports whether casefile may send more than Microsoft will take from its address.
func (c Config) OverTenantLimit() bool {
	return isTenantDomain(c.Address.Email) && (c.DailyLimit == 0 || c.DailyLimit > 100)
}

// IsPersonalMicrosoft reports whether the login is to an Outlook.com account, which has no administrator.
func (s Server) IsPersonalMicrosoft() bool {
	_, domain, _ := strings.Cut(strings.ToLower(s.Username), "@")
	return slices.ContainsFunc(presets(), func(p preset) bool {
		return p.Name == "outlook" && (p.serves(domain) || strings.EqualFold(p.SMTP, s.Server))
	})
}

// preset returns the provider that runs the server, or the zero preset.
func (s Server) preset() preset {
	host, _ := hostOf(strings.ToLower(s.Server))
	for _, p := range presets() {
		if strings.HasPrefix(p.IMAP, host+":") || strings.HasPrefix(p.SMTP, host+":") {
			return p
		}
	}
	return preset{}
}

// AuthName is a known provider's value for require_auth_from, or "".
func (s Server) AuthName() string { return s.preset().AuthName }

// LoginAdvice says what a known provider takes in place of the account's password, or "".
func (s Server) LoginAdvice() string {
	switch p := s.preset(); {
	case p.OAuth != "":
		return `This provider needs OAuth2: remove the password, add [oauth2] with provider = "` + p.OAuth + "\", and run `casefile login`."
	case p.AppPassword != "":
		return "This provider needs an app password, not the account's own. Make one at " + p.AppPassword + "."
	}
	return ""
}
