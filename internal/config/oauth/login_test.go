package oauth_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"casefile/internal/config/oauth"
	"casefile/internal/config/oauth/oauthtest"
)

// A screen passes on each thing that is printed.
type screen chan string

func (s screen) Write(text []byte) (int, error) {
	s <- string(text)
	return len(text), nil
}

// A signIn is a login by browser, at the point where the provider has redirected.
type signIn struct {
	client     *oauth.Client
	screen     screen
	keyboard   io.Writer
	redirected string
	result     chan error
}

func beginSignIn(t *testing.T) signIn {
	in, keyboard := io.Pipe()
	t.Cleanup(func() { keyboard.Close() })
	s := signIn{client: clientOf(t, oauthtest.Start(t, time.Minute).URL), screen: make(screen, 10), keyboard: keyboard, result: make(chan error, 1)}
	go func() { s.result <- oauth.Login{Client: s.client, In: in, Out: s.screen}.ByBrowser(t.Context()) }()
	_, s.redirected = visit(t, regexp.MustCompile(`http://\S+`).FindString(<-s.screen))
	return s
}

func visit(t *testing.T, url string) (status int, location string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	check(t, err)
	response, err := http.DefaultTransport.RoundTrip(request)
	check(t, err)
	defer response.Body.Close()
	return response.StatusCode, response.Header.Get("Location")
}

func TestLoginByRedirect(t *testing.T) {
	s := beginSignIn(t)
	if status, _ := visit(t, s.redirected+"-of-another-sign-in"); status != http.StatusBadRequest {
		t.Errorf("a wrong state got %d", status)
	}
	if status, _ := visit(t, s.redirected); status != http.StatusOK {
		t.Errorf("the redirect got %d", status)
	}
	check(t, <-s.result)
	expectToken(t, s.client)
}

func TestLoginByPasting(t *testing.T) {
	s := beginSignIn(t)
	fmt.Fprintln(s.keyboard, "auth-code")
	if said := <-s.screen; !strings.Contains(said, "Paste all of it") {
		t.Errorf("half an address got %q", said)
	}
	fmt.Fprintf(s.keyboard, " %s\r\n", s.redirected)
	check(t, <-s.result)
	expectToken(t, s.client)
}

func TestARefusedSignInSavesNothing(t *testing.T) {
	s := beginSignIn(t)
	visit(t, strings.Replace(s.redirected, "code=auth-code", "error=access_denied", 1))
	if err := <-s.result; err == nil || !strings.Contains(err.Error(), "access_denied") {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(s.client.TokenFile); !os.IsNotExist(err) {
		t.Errorf("the token file: %v", err)
	}
}

func TestLoginByDevice(t *testing.T) {
	var out strings.Builder
	c := clientOf(t, oauthtest.Start(t, time.Minute).URL)
	check(t, oauth.Login{Client: c, Out: &out}.ByDevice(t.Context()))
	if said := out.String(); !strings.Contains(said, "WXYZ-1234") || !strings.Contains(said, "/enter") || strings.Contains(said, "device-code") {
		t.Errorf("it said %q", said)
	}
	expectToken(t, c)
}

func TestABlockedDeviceFlowPointsToTheBrowser(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusBadRequest)
		_, _ = io.WriteString(w, `{"error": "access_denied", "error_description": "blocked by policy"}`)
	}))
	defer provider.Close()
	c := clientOf(t, provider.URL)
	c.AuthURL = provider.URL + "/authorize"
	if err := (oauth.Login{Client: c, Out: io.Discard}).ByDevice(t.Context()); err == nil || !strings.Contains(err.Error(), "casefile login --browser") {
		t.Errorf("got %v", err)
	}
}
