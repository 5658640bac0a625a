package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/letter"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// look is the pages' template, and the policy that lets a browser run its style and script and nothing else.
type look struct {
	page   *template.Template
	policy string
}

func newLook() look {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return look{
		page: template.Must(template.New("page").Funcs(template.FuncMap{"kinds": game.Kinds,
			"css": func() template.CSS { return template.CSS(pageCSS) }, "js": func() template.JS { return template.JS(pageJS) },
		}).Parse(pageHTML)),
		policy: "default-src 'none'; img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; " +
			"style-src " + hash(pageCSS) + "; script-src " + hash(pageJS),
	}
}

// protect keeps an answer, and its address, out of indexes, caches and other sites.
func (l look) protect(h http.Header) {
	h.Set("Content-Security-Policy", l.policy)
	h.Set("X-Robots-Tag", "noindex, nofollow")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cache-Control", "no-store")
}

// sheet is what the template is given.
type sheet struct {
	*letter.Screen
	// A picture is named by its bytes, so a browser fetches it only if it has changed.
	BoardName, ChartName string
	// Console is nil on the public page.
	Console *reply
}

// edition is a game's public page at one moment.
type edition struct {
	sheet
	html, packed []byte
	version      string
	// latest is the public event that it goes up to. It counts private ones too, so it is never sent.
	latest        int
	made, checked time.Time
}

func (l look) newEdition(screen *letter.Screen, latest int) (*edition, error) {
	e := &edition{sheet: sheet{Screen: screen, BoardName: nameOf(screen.Board.PNG), ChartName: nameOf(screen.Chart.PNG)}, latest: latest, made: time.Now()}
	html, err := l.render(e.sheet)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, packErr := packer.Write(html)
	err = errors.Join(err, packErr, packer.Close())
	e.html, e.packed, e.version = html, packed.Bytes(), nameOf(html)
	return e, err
}

func (l look) render(s sheet) ([]byte, error) {
	var html strings.Builder
	err := l.page.Execute(&html, s)
	return []byte(s.Unmarked(html.String())), err
}

func nameOf(content []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(content)) }
