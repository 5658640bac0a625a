// Package oauth gets OAuth2 tokens for a mailbox, keeps them in a file and refreshes them.
package oauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"golang.org/x/oauth2"

	"casefile/mailer"
)

const requestTimeout = 30 * time.Second

// A Provider is where tokens come from.
type Provider struct {
	AuthURL, TokenURL string
	DeviceURL         string // "" if it has no device flow for mail
	Scopes            []string

	redirectHost string
	authParams   map[string]string
}

// Google is Gmail and Workspace. Its device flow does not allow the mail scope.
func Google() Provider {
	return Provider{
		AuthURL:  "https://accounts.google.com/o/oauth2/v2/auth",
		TokenURL: "https://oauth2.googleapis.com/token",
		Scopes:   []string{"https://mail.google.com/"},
		// Without both, a second login brings no refresh token.
		authParams: map[string]string{"access_type": "offline", "prompt": "consent"},
	}
}

// Microsoft is Microsoft 365 and Outlook.com. An empty tenant means any.
func Microsoft(tenant string) Provider {
	base := "https://login.microsoftonline.com/" + url.PathEscape(cmp.Or(tenant, "common")) + "/oauth2/v2.0/"
	return Provider{
		AuthURL: base + "authorize", TokenURL: base + "token", DeviceURL: base + "devicecode",
		Scopes: []string{"https://outlook.office.com/IMAP.AccessAsUser.All", "https://outlook.office.com/SMTP.Send", "offline_access"},
		// The only name for which it ignores the port.
		redirectHost: "localhost",
	}
}

// A Client is one application's access to one mailbox. Its tokens are in
// TokenFile, so that any number of goroutines and processes can share it.
type Client struct {
	Provider
	ID, Secret string
	TokenFile  string

	mu      sync.Mutex
	known   tokens // as this Client last saw or saved them
	edition int
}

func (c *Client) config() *oauth2.Config {
	return &oauth2.Config{ClientID: c.ID, ClientSecret: c.Secret, Scopes: c.Scopes, Endpoint: oauth2.Endpoint{
		AuthURL: c.AuthURL, TokenURL: c.TokenURL, DeviceAuthURL: c.DeviceURL, AuthStyle: oauth2.AuthStyleInParams}}
}

// withHTTP bounds every request, and follows no redirect, which could lead to plain text.
func withHTTP(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Timeout: requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }})
}

// explain words a failed request without the reply's body, or any secret that the
// provider echoes. A refusal that waiting will not mend is mailer.ErrLogin.
func (c *Client) explain(err error, sent string) error {
	reply, ok := errors.AsType[*oauth2.RetrieveError](err)
	if !ok {
		return fmt.Errorf("asking for an OAuth2 token: %w", err)
	}
	status := reply.Response.StatusCode
	if reply.ErrorCode == "" || reply.ErrorCode == "temporarily_unavailable" ||
		status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
		return fmt.Errorf("asking for an OAuth2 token: the provider answered %d %s", status, http.StatusText(status))
	}
	why := reply.ErrorCode + " " + reply.ErrorDescription
	for _, secret := range []string{sent, c.Secret} {
		if secret != "" {
			why = strings.ReplaceAll(why, secret, "[hidden]")
		}
	}
	why, _, _ = strings.Cut(why, "\n")
	mend := "run `casefile login`"
	if reply.ErrorCode == "invalid_client" || reply.ErrorCode == "unauthorized_client" {
		mend = "check oauth2.client_id and oauth2.client_secret, then " + mend
	}
	return fmt.Errorf("%w: the OAuth2 provider said %.200q; %s", mailer.ErrLogin, strings.TrimSpace(why), mend)
}
