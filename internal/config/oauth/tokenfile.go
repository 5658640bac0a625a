package oauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/oauth2"

	"casefile/mailer"
)

const lockRetry = 20 * time.Millisecond

// tokens is what the token file holds.
type tokens struct {
	Refresh string    `json:"refresh_token"`
	Access  string    `json:"access_token,omitempty"`
	Expiry  time.Time `json:"expiry,omitzero"`
}

func tokensOf(t *oauth2.Token) tokens {
	return tokens{Refresh: t.RefreshToken, Access: t.AccessToken, Expiry: t.Expiry}
}

// locked runs work while nobody else uses the token file: a provider that
// rotates refresh tokens may take each only once.
func (c *Client) locked(ctx context.Context, work func() error) error {
	lock := flock.New(c.TokenFile+".lock", flock.SetFlag(os.O_CREATE|os.O_RDWR))
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return cmp.Or(ctx.Err(), unusable(err))
	}
	defer lock.Close()
	return work()
}

func unusable(err error) error {
	return fmt.Errorf("%w: oauth2.token_file: %w; it and its folder must be writable by the user that casefile runs as", mailer.ErrLogin, err)
}

// Edition goes up when the tokens are changed by anybody but this Client.
func (c *Client) Edition() int {
	_, _ = c.load() // a missing file is one more state of it
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.edition
}

func (c *Client) load() (saved tokens, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	saved, err = c.read()
	if saved.Refresh != c.known.Refresh || saved.Access != c.known.Access {
		c.known = saved
		c.edition++
	}
	return saved, err
}

func (c *Client) read() (saved tokens, err error) {
	data, err := os.ReadFile(c.TokenFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return saved, unusable(err)
	}
	if json.Unmarshal(data, &saved) != nil || saved.Refresh == "" {
		return tokens{}, fmt.Errorf("%w: there is no OAuth2 token in %s; run `casefile login`", mailer.ErrLogin, c.TokenFile)
	}
	return saved, nil
}

// save replaces the file whole, so that a crash leaves the old tokens or the new.
func (c *Client) save(t tokens) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	dir := filepath.Dir(c.TokenFile)
	draft, err := os.CreateTemp(dir, filepath.Base(c.TokenFile)+".*") // mode 0600
	if err != nil {
		return unusable(err)
	}
	if err = errors.Join(json.NewEncoder(draft).Encode(t), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), c.TokenFile)
	}
	if err != nil {
		return unusable(errors.Join(err, os.Remove(draft.Name())))
	}
	c.known = t
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // not every file system can
		folder.Close()
	}
	return nil
}
