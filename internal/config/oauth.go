package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"casefile/internal/config/oauth"
)

type oauthSection struct {
	Provider     string   `toml:"provider"`
	Tenant       string   `toml:"tenant"`
	AuthURL      string   `toml:"auth_url"`
	TokenURL     string   `toml:"token_url"`
	DeviceURL    string   `toml:"device_url"`
	Scopes       []string `toml:"scopes"`
	ClientID     string   `toml:"client_id"`
	ClientSecret string   `toml:"client_secret"`
	TokenFile    string   `toml:"token_file"`
}

// client returns nil if there is no [oauth2] section.
func (o *oauthSection) client(dir string) (*oauth.Client, error) {
	if o == nil {
		return nil, nil
	}
	c := &oauth.Client{ID: strings.TrimSpace(o.ClientID), Secret: strings.TrimSpace(o.ClientSecret),
		TokenFile: cmp.Or(resolve(dir, o.TokenFile), resolve(dir, "casefile.token"))}
	switch strings.ToLower(strings.TrimSpace(o.Provider)) {
	case "google":
		c.Provider = oauth.Google()
	case "microsoft":
		c.Provider = oauth.Microsoft(strings.TrimSpace(o.Tenant))
	case "":
	default:
		return c, fmt.Errorf(`oauth2.provider must be "google" or "microsoft", not %q; for another, leave it out and give auth_url and token_url`, o.Provider)
	}
	c.AuthURL, c.TokenURL, c.DeviceURL = cmp.Or(o.AuthURL, c.AuthURL), cmp.Or(o.TokenURL, c.TokenURL), cmp.Or(o.DeviceURL, c.DeviceURL)
	if o.Scopes != nil {
		c.Scopes = o.Scopes
	}
	errs := []error{checkURL("auth_url", c.AuthURL), checkURL("token_url", c.TokenURL), checkURL("device_url", c.DeviceURL)}
	if c.TokenURL == "" || c.AuthURL+c.DeviceURL == "" {
		errs = append(errs, errors.New(`oauth2.provider is missing: give "google" or "microsoft", or else token_url with auth_url or device_url`))
	}
	if c.ID == "" {
		errs = append(errs, errors.New("oauth2.client_id is missing: register an application with the provider, and give its id"))
	}
	return c, errors.Join(errs...)
}

func checkURL(key, text string) error {
	u, err := url.Parse(text)
	if text == "" || err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http" && isLoopback(u.Hostname())) {
		return nil
	}
	return fmt.Errorf("oauth2.%s must start with https://, or with http:// on loopback; not %q", key, text)
}

// OAuth returns the client that this server logs in with, or nil if it uses none.
func (s Server) OAuth() (*oauth.Client, error) {
	if s.oauth != nil && s.oauth.ID == placeholder {
		return nil, fmt.Errorf("oauth2.client_id is still %q: register an application with the provider, and give its id", placeholder)
	}
	return s.oauth, nil
}
