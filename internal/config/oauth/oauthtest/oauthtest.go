// Package oauthtest is a strict OAuth2 provider on loopback, for tests. It takes
// each refresh token once, and its access token is always "secret".
package oauthtest

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"golang.org/x/oauth2"
)

// A Provider serves /auth, /device and /token. Everybody consents at once.
type Provider struct {
	URL string

	life      time.Duration
	mu        sync.Mutex
	refresh   string     // the one token that is good
	signIn    url.Values // the request to /auth whose code is still unused
	refreshes int
}

// Start starts a provider whose access tokens last for life.
func Start(t testing.TB, life time.Duration) *Provider {
	p, routes := &Provider{life: life}, http.NewServeMux()
	routes.HandleFunc("GET /auth", p.serveAuth)
	routes.HandleFunc("POST /token", p.serveToken)
	routes.HandleFunc("POST /device", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, map[string]any{"device_code": "device-code", "user_code": "WXYZ-1234",
			"verification_uri": p.URL + "/enter", "expires_in": 60, "interval": 1})
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	p.URL = server.URL
	return p
}

// Grant returns a new refresh token, and kills the last.
func (p *Provider) Grant() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.refresh = rand.Text()
	return p.refresh
}

// Refreshes counts the refresh tokens that have been spent.
func (p *Provider) Refreshes() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.refreshes
}

func (p *Provider) serveAuth(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.signIn = r.URL.Query()
	answer := url.Values{"code": {"auth-code"}, "state": {p.signIn.Get("state")}}
	http.Redirect(w, r, p.signIn.Get("redirect_uri")+"/?"+answer.Encode(), http.StatusFound)
}

func (p *Provider) serveToken(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.spend(r) {
		reply(w, http.StatusBadRequest, map[string]any{"error": "invalid_grant", "error_description": "no good: " + r.FormValue("refresh_token")})
		return
	}
	p.refresh = rand.Text()
	reply(w, http.StatusOK, map[string]any{"access_token": "secret", "token_type": "Bearer",
		"refresh_token": p.refresh, "expires_in": int(p.life.Seconds())})
}

func (p *Provider) spend(r *http.Request) (good bool) {
	switch r.FormValue("grant_type") {
	case "refresh_token":
		if good = r.FormValue("refresh_token") == p.refresh; good {
			p.refreshes++
		}
		return good
	case "authorization_code":
		signIn := p.signIn
		p.signIn = nil
		return r.FormValue("code") == "auth-code" && r.FormValue("redirect_uri") == signIn.Get("redirect_uri") &&
			oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) == signIn.Get("code_challenge")
	}
	return r.FormValue("device_code") == "device-code"
}

func reply(w http.ResponseWriter, status int, body map[string]any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client will notice
}
