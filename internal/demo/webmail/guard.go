package webmail

import (
	"net"
	"net/http"
	"slices"
)

const (
	maxHeaderBytes = 32 << 10 // cookies are shared with everything else on localhost
	maxBodyBytes   = 64 << 10

	pagePolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	// A letter runs no script. It shares our origin so that the page can hear clicks on its buttons.
	letterPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'; " +
		"frame-ancestors 'self'; sandbox allow-same-origin allow-top-navigation-by-user-activation"
)

// guard keeps out other sites, which the same browser may have open: they can
// post forms to loopback, or point a name of their own at it.
func guard(address net.Addr, next http.Handler) http.Handler {
	_, port, _ := net.SplitHostPort(address.String())
	hosts := []string{address.String(), "localhost:" + port}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", pagePolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		if !slices.Contains(hosts, r.Host) || isForeign(r) {
			http.Error(w, "This inbox answers only its own page. Paste http://"+hosts[0]+"/ into the address bar.", http.StatusForbidden)
			return
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		next.ServeHTTP(w, r)
	})
}

func isForeign(r *http.Request) bool {
	return !slices.Contains([]string{"", "http://" + r.Host}, r.Header.Get("Origin")) ||
		!slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}
