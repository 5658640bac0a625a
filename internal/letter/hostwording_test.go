package letter_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"casefile/game"
	"casefile/internal/letter"
	"casefile/internal/order"
)

// override makes a host's folder with one file.
func override(t *testing.T, name, text string) letter.Settings {
	settings := letter.Settings{From: person("clue"), Templates: t.TempDir(), Board: sketch}
	check(os.Mkdir(filepath.Join(settings.Templates, "en"), 0o700))
	check(os.WriteFile(filepath.Join(settings.Templates, name), []byte(text), 0o600))
	return settings
}

func TestAHostsMessagesRewordBothParts(t *testing.T) {
	s := find(t, isLaterTurn)
	settings := override(t, "en/mine.toml", "\ufeff[choice]\r\nhere = '''\r\n# <b>{character}</b>, à `resign`\r\n{place:at}'''\r\n")
	mail, view := must(newWriter(settings).WriteContents(s.contents, noon)), s.contents.Case.View
	for _, text := range []string{strings.ReplaceAll(mail.Text, `"`, ""), show(mail.HTML).text} {
		if !strings.Contains(text, "\n# <b>"+string(view.Player(view.Seat).Character)+"</b>, à resign ") || !slices.Equal(bodies(mail.HTML), bodies(s.HTML)) {
			t.Errorf("the letter is\n%s", text)
		}
	}
}

func TestReasonsAndDrawingsCanBeReworded(t *testing.T) {
	t.Parallel()
	settings := override(t, "en/mine.toml", "why.not-a-time = '{text:quoted}? Pas {at:day}'\nmonth.3 = 'mars'\ncaption.turn = 'TOUR {turn}'\npdf.tab = 'DOSSIER'")
	c, _ := start("k7m2pq", planOf(game.Mansion, "seed", 3))
	expectPhrases(t, writeWith(newWriter(settings), c.send(1, order.Order{Verb: order.Away, Text: `"soon"`})[0]).Text, `It could not be done: "'soon'"? Pas 8 mars.`)

	contents := find(t, func(s sent) bool { return s.Attachments != nil }).contents
	settings.Board = nil
	usual, reworded := must(newWriter(letter.Settings{}).WriteContents(contents, noon)), must(newWriter(settings).WriteContents(contents, noon))
	if bytes.Equal(usual.Pictures[0].PNG, reworded.Pictures[0].PNG) || reflect.DeepEqual(usual.Attachments, reworded.Attachments) {
		t.Error("the board or the PDF is as before")
	}
}

func TestAFaultInAHostsFolderIsReportedAtStart(t *testing.T) {
	look := embedded("letter.html")
	for _, c := range []struct{ file, text, want string }{
		{"en/mine.toml", "[lead]\nturn = 'Your go, {nickname}'", "lead.turn"},
		{"letter.html", strings.Replace(look, "{{.Board.Alt}}", "{{.Board.Caption}}", 1), "Caption"},
		{"letter.html", strings.Replace(look, "{{.Key}}", "{{.Legend}}", 1), "Legend"},
		{"letter.html", strings.Replace(look, "html.file", "html.folder", 1), "html.folder"},
		{"letter.html", `{{define "letter"}}<a href="{{end}}`, "non-text context"},
		{"letter.html", "", `"letter" is undefined`},
	} {
		if _, err := letter.NewWriter(override(t, c.file, c.text), nil); err == nil || !strings.Contains(err.Error(), c.file) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s in %s gave: %v", c.want, c.file, err)
		}
	}
	if _, err := letter.NewWriter(letter.Settings{Templates: filepath.Join(t.TempDir(), "missing")}, nil); err == nil {
		t.Error("a folder that is not there is accepted")
	}
}

func TestAHostsHTMLThatFailsOnALetterFallsBack(t *testing.T) {
	s := find(t, isLaterTurn)
	var log bytes.Buffer
	failing := strings.Replace(embedded("letter.html"), "{{.Tab}}", "{{if .Tab}}{{index .Sections 99}}{{end}}", 1)
	w := must(letter.NewWriter(override(t, "letter.html", failing), slog.New(slog.NewTextHandler(&log, nil))))
	if mail := must(w.WriteContents(s.contents, noon)); show(mail.HTML).text != show(s.HTML).text || !strings.Contains(log.String(), "letter.html:") {
		t.Errorf("logged %q, and wrote\n%s", log.String(), mail.HTML)
	}
}

func TestOldTemplatesAreNamedAndLeftAlone(t *testing.T) {
	s, settings := find(t, isLaterTurn), override(t, "seat.tmpl", "{{broken")
	for _, name := range []string{".swap", "seat.tmpl~", "en/mine.toml", "mine.toml"} {
		check(os.WriteFile(filepath.Join(settings.Templates, name), nil, 0o600))
	}
	want := []string{filepath.Join(settings.Templates, "mine.toml"), filepath.Join(settings.Templates, "seat.tmpl")}
	if unused := letter.UnusedFiles(settings.Templates); !slices.Equal(unused, want) || must(newWriter(settings).WriteContents(s.contents, noon)).Text != s.Text {
		t.Errorf("the unused files are %q, or the letter changed", unused)
	}
}
