package oauth

import (
	"context"
	"time"

	"golang.org/x/oauth2"
)

const (
	// shortestLife is the least that a token has left when it is handed out.
	shortestLife = 10 * time.Minute
	// shutdownGrace lets a refresh finish, as the old token may already be spent.
	shutdownGrace = 3 * time.Second
)

// Current returns an access token, refreshed if it is near its end.
func (c *Client) Current(ctx context.Context) (access string, err error) {
	err = c.locked(ctx, func() error {
		saved, err := c.load()
		if err == nil && (saved.Access == "" || time.Until(saved.Expiry) < shortestLife) {
			saved, err = c.refresh(ctx, saved.Refresh)
		}
		access = saved.Access
		return err
	})
	return access, err
}

func (c *Client) refresh(ctx context.Context, refreshToken string) (tokens, error) {
	request, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(shutdownGrace, cancel) })()
	fresh, err := c.config().TokenSource(withHTTP(request), &oauth2.Token{RefreshToken: refreshToken}).Token()
	if err != nil {
		return tokens{}, c.explain(err, refreshToken)
	}
	return tokensOf(fresh), c.save(tokensOf(fresh))
}

// Refused makes the next Current ask the provider, who can say if access was revoked.
func (c *Client) Refused(ctx context.Context, access string) {
	// On failure the token merely lives out its hour.
	_ = c.locked(ctx, func() error {
		saved, err := c.load()
		if err != nil || saved.Access != access {
			return err
		}
		return c.save(tokens{Refresh: saved.Refresh})
	})
}
