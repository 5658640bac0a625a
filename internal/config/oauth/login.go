package oauth

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// A Login is one talk with the person who owns the mailbox.
type Login struct {
	*Client
	Username string
	In       io.Reader // where a redirected address may be pasted
	Out      io.Writer
}

// ByDevice has a code typed into the provider's page, on any machine.
func (l Login) ByDevice(ctx context.Context) error {
	err := l.byDevice(ctx)
	if err != nil && ctx.Err() == nil && l.AuthURL != "" {
		return fmt.Errorf("%w\n%s", err, browserAdvice)
	}
	return err
}

// A blocked sign-in may be reported on the provider's page alone, so this is said beforehand too.
const browserAdvice = "Microsoft often blocks signing in with a code. If it is blocked for you, run `casefile login --browser`."

func (l Login) byDevice(ctx context.Context) error {
	return l.keep(ctx, func() (*oauth2.Token, error) {
		grant, err := l.config().DeviceAuth(withHTTP(ctx))
		if err != nil {
			return nil, l.explain(err, "")
		}
		fmt.Fprintf(l.Out, "On any device, open\n\n  %s\n\nenter the code %s, and sign in as %s.\n", grant.VerificationURI, grant.UserCode, l.Username)
		if l.AuthURL != "" {
			fmt.Fprintln(l.Out, browserAdvice)
		}
		token, err := l.config().DeviceAccessToken(withHTTP(ctx), grant)
		if err != nil {
			return nil, l.explain(err, grant.DeviceCode)
		}
		return token, nil
	})
}

// ByBrowser is the authorization code flow with PKCE. The browser comes back to
// a port on loopback, or else the person pastes the address that it tried.
func (l Login) ByBrowser(ctx context.Context) error {
	return l.keep(ctx, func() (*oauth2.Token, error) {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return nil, fmt.Errorf("listening for the browser: %w", err)
		}
		back := redirect{state: rand.Text(), answers: make(chan url.Values, 1)}
		server := &http.Server{Handler: back, ReadHeaderTimeout: requestTimeout}
		go server.Serve(listener) //nolint:errcheck // it ends when it is closed
		defer server.Close()

		config, verifier := l.config(), oauth2.GenerateVerifier()
		_, port, _ := net.SplitHostPort(listener.Addr().String())
		config.RedirectURL = "http://" + cmp.Or(l.redirectHost, "127.0.0.1") + ":" + port
		options := []oauth2.AuthCodeOption{oauth2.S256ChallengeOption(verifier), oauth2.SetAuthURLParam("login_hint", l.Username)}
		for key, value := range l.authParams {
			options = append(options, oauth2.SetAuthURLParam(key, value))
		}
		fmt.Fprintf(l.Out, "Open this in a browser, and sign in as %s:\n\n  %s\n\n"+
			"A browser on another machine ends at a page that does not load. Paste that page's address here.\n",
			l.Username, config.AuthCodeURL(back.state, options...))
		code, err := l.awaitCode(ctx, back)
		if err != nil {
			return nil, err
		}
		token, err := config.Exchange(withHTTP(ctx), code, oauth2.VerifierOption(verifier))
		if err != nil {
			return nil, l.explain(err, code)
		}
		return token, nil
	})
}

// keep saves the token that a flow gets. It tries the file first, to waste nobody's sign-in.
func (l Login) keep(ctx context.Context, flow func() (*oauth2.Token, error)) error {
	if err := l.locked(ctx, func() error { return nil }); err != nil {
		return err
	}
	token, err := flow()
	if err != nil {
		return err
	}
	if token.RefreshToken == "" {
		return errors.New("the provider gave no refresh token, so the login would soon lapse: add its offline scope to oauth2.scopes")
	}
	return l.locked(ctx, func() error { return l.save(tokensOf(token)) })
}

func (l Login) awaitCode(ctx context.Context, back redirect) (string, error) {
	const longestWait = 15 * time.Minute
	ctx, cancel := context.WithTimeoutCause(ctx, longestWait, errors.New("nobody signed in; run `casefile login` again"))
	defer cancel()
	go l.readPasted(ctx, back)
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case answer := <-back.answers:
		if answer.Has("error") {
			return "", fmt.Errorf("the sign-in was refused: %.200q", strings.TrimSpace(answer.Get("error")+" "+answer.Get("error_description")))
		}
		return answer.Get("code"), nil
	}
}

// readPasted offers each line until one fits. The end of the input is no failure: the browser may still come.
func (l Login) readPasted(ctx context.Context, back redirect) {
	for scanner := bufio.NewScanner(l.In); scanner.Scan() && ctx.Err() == nil; {
		line := strings.TrimSpace(scanner.Text())
		if address, err := url.Parse(line); err == nil && back.offer(address.Query()) {
			return
		}
		if line != "" {
			fmt.Fprintln(l.Out, "That is not the address from this sign-in. Paste all of it, from http:// on.")
		}
	}
}

// A redirect takes the provider's answer to one sign-in.
type redirect struct {
	state   string
	answers chan url.Values
}

func (r redirect) fits(answer url.Values) bool {
	return answer.Get("state") == r.state && (answer.Has("code") || answer.Has("error"))
}

func (r redirect) offer(answer url.Values) (fits bool) {
	if fits = r.fits(answer); fits {
		select {
		case r.answers <- answer:
		default:
		}
	}
	return fits
}

func (r redirect) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if !r.fits(request.URL.Query()) {
		http.Error(w, "This is not the sign-in that casefile is waiting for.", http.StatusBadRequest)
		return
	}
	// The page goes out whole before the answer ends the server.
	const page = "You can close this page, and go back to casefile.\n"
	w.Header().Set("Content-Length", fmt.Sprint(len(page)))
	fmt.Fprint(w, page)
	_ = http.NewResponseController(w).Flush() // the answer counts even if the browser has gone
	r.offer(request.URL.Query())
}
