package config

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"strings"
)

// Web says where `serve` serves the games' pages. If it is zero, it does not.
type Web struct {
	Listen string `toml:"listen"`
	// URL is where readers reach them, with no slash at its end, or "".
	URL string `toml:"url"`
}

// Page is the address of one of them, or "". With no URL it is the one for this machine.
func (w Web) Page(key string) string {
	host, port, err := net.SplitHostPort(w.Listen)
	if err != nil {
		return ""
	} else if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	return cmp.Or(w.URL, "http://"+net.JoinHostPort(host, port)) + "/" + key
}

func (w *Web) check(c *Config) error {
	if w == nil {
		return nil
	}
	c.Web = Web{Listen: strings.TrimSpace(w.Listen), URL: strings.TrimRight(strings.TrimSpace(w.URL), "/")}
	listen := c.Web.Listen
	if strings.HasPrefix(listen, ":") { // every interface
		listen = "0.0.0.0" + listen
	}
	if _, ok := hostOf(listen); !ok {
		return fmt.Errorf(`web.listen must be an address and a port, like "127.0.0.1:8080"; not %q`, w.Listen)
	}
	u, err := url.Parse(c.Web.URL)
	if w.URL != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(c.Web.URL, "?# ")) {
		return fmt.Errorf(`web.url must be where readers reach web.listen, like "https://clue.example.org"; not %q`, w.URL)
	}
	return nil
}
