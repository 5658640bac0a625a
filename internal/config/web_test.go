package config_test

import (
	"strings"
	"testing"

	"casefile/internal/config"
)

func TestWebGivesAPageItsAddress(t *testing.T) {
	for lines, want := range map[string]string{
		"":                                 "",
		"[web]\nlisten = '127.0.0.1:8080'": "http://127.0.0.1:8080/key",
		"[web]\nlisten = ':8080'":          "http://localhost:8080/key",
		"[web]\nlisten = '[::]:8080'":      "http://localhost:8080/key",
		"[web]\nlisten = '[::1]:8080'\nurl = 'https://clue.example.org/games/'": "https://clue.example.org/games/key",
	} {
		if got := load(t, atEnd(lines)).Web.Page("key"); got != want {
			t.Errorf("%q gives %q, want %q", lines, got, want)
		}
	}
}

func TestWebNamesABadKey(t *testing.T) {
	const listen = "listen = '127.0.0.1:8080'\n"
	for lines, key := range map[string]string{
		"url = 'https://clue.example.org'":           "web.listen",
		"listen = '8080'":                            "web.listen",
		"listen = 'localhost:0'":                     "web.listen",
		listen + "url = 'clue.example.org'":          "web.url",
		listen + "url = 'javascript:alert(1)'":       "web.url",
		listen + "url = 'https://example.org/?game'": "web.url",
		listen + "url = 'https://me:pw@example.org'": "web.url",
	} {
		if _, err := config.Load(write(t, atEnd("[web]\n"+lines))); err == nil || !strings.Contains(err.Error(), key+" must be") {
			t.Errorf("%q gives %v", lines, err)
		}
	}
}
