package oauth_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"casefile/internal/config/oauth"
	"casefile/internal/config/oauth/oauthtest"
	"casefile/mailer"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func clientOf(t *testing.T, url string) *oauth.Client {
	return &oauth.Client{ID: "app", TokenFile: filepath.Join(t.TempDir(), "token"),
		Provider: oauth.Provider{AuthURL: url + "/auth", TokenURL: url + "/token", DeviceURL: url + "/device"}}
}

func save(t *testing.T, c *oauth.Client, refreshToken string) {
	t.Helper()
	check(t, os.WriteFile(c.TokenFile, fmt.Appendf(nil, `{"refresh_token": %q}`, refreshToken), 0o644))
}

func expectToken(t *testing.T, c *oauth.Client) {
	t.Helper()
	if token, err := c.Current(t.Context()); token != "secret" || err != nil {
		t.Errorf("got token %q, %v", token, err)
	}
}

func TestATokenIsKeptUntilItIsRefused(t *testing.T) {
	provider := oauthtest.Start(t, time.Hour)
	c := clientOf(t, provider.URL)
	save(t, c, provider.Grant())
	for i, refused := range []string{"an older one", "secret"} {
		expectToken(t, c)
		c.Refused(t.Context(), refused)
		expectToken(t, c)
		if provider.Refreshes() != i+1 {
			t.Errorf("%d refreshes after %q was refused", provider.Refreshes(), refused)
		}
	}
}

func TestRotationIsSafeAmongClients(t *testing.T) {
	provider := oauthtest.Start(t, time.Minute) // too short to be used twice
	c := clientOf(t, provider.URL)
	save(t, c, provider.Grant())
	var clients sync.WaitGroup
	for range 8 {
		another := &oauth.Client{Provider: c.Provider, ID: c.ID, Secret: c.Secret, TokenFile: c.TokenFile}
		clients.Go(func() { expectToken(t, another) })
	}
	clients.Wait()
	files, err := filepath.Glob(c.TokenFile + "*")
	check(t, err)
	if provider.Refreshes() != 8 || len(files) != 2 {
		t.Errorf("%d refreshes, files %q", provider.Refreshes(), files)
	}
	for _, file := range files {
		if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", file, info, err)
		}
	}
}

func TestALostLoginSaysWhatToRun(t *testing.T) {
	provider := oauthtest.Start(t, time.Hour)
	c := clientOf(t, provider.URL)
	expectAdvice := func() {
		t.Helper()
		_, err := c.Current(t.Context())
		if mailer.FaultOf(err) != mailer.AccountTrouble || !strings.Contains(err.Error(), "`casefile login`") || strings.Contains(err.Error(), "dead-token") {
			t.Errorf("got %v", err)
		}
	}
	expectAdvice()
	check(t, os.WriteFile(c.TokenFile, []byte("dead-token"), 0o600))
	expectAdvice()
	save(t, c, "dead-token")
	expectAdvice()
	save(t, c, provider.Grant())
	expectToken(t, c)
}

func TestAProvidersOwnTroubleIsTransient(t *testing.T) {
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusTooManyRequests, http.StatusTemporaryRedirect} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/token" {
				t.Error("a redirect was followed")
			}
			w.Header().Set("Location", "/elsewhere")
			http.Error(w, r.FormValue("refresh_token"), status)
		}))
		defer server.Close()
		c := clientOf(t, server.URL)
		save(t, c, "good-token")
		if _, err := c.Current(t.Context()); err == nil || errors.Is(err, mailer.ErrLogin) || strings.Contains(err.Error(), "good-token") {
			t.Errorf("%d: got %v", status, err)
		}
	}
}

func TestARefreshTokenThatIsNotRotatedIsKept(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token": %q, "expires_in": 1}`, r.FormValue("refresh_token"))
	}))
	defer server.Close()
	c := clientOf(t, server.URL)
	save(t, c, "secret")
	expectToken(t, c)
	expectToken(t, c)
}

func TestOnlyAnothersChangeIsANewEdition(t *testing.T) {
	provider := oauthtest.Start(t, time.Minute)
	c := clientOf(t, provider.URL)
	save(t, c, provider.Grant())
	first := c.Edition()
	if expectToken(t, c); provider.Refreshes() != 1 || c.Edition() != first {
		t.Error("its own refresh would end the wait after a refused login")
	}
	if save(t, c, provider.Grant()); c.Edition() == first {
		t.Error("a new token goes unnoticed")
	}
}
