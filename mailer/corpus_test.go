package mailer_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/mailer"
)

// TestCorpus reads mail that is kept outside the project, if it is there.
func TestCorpus(t *testing.T) {
	for _, folder := range []string{"replies", "public"} {
		t.Run(folder, func(t *testing.T) {
			dir := filepath.Join("..", "..", "shared", "mail", folder)
			index, err := os.ReadFile(filepath.Join(dir, "expected.json"))
			if errors.Is(err, fs.ErrNotExist) {
				t.Skip("the mail corpus is absent")
			}
			var expected map[string]corpusEntry
			check(t, errors.Join(err, json.Unmarshal(index, &expected)))
			for name, want := range expected {
				want.compare(t, filepath.Join(dir, name))
			}
		})
	}
}

type corpusEntry struct {
	Kind    mailer.Kind `json:"kind"`
	TextHas []string    `json:"text_has"`
}

func (want corpusEntry) compare(t *testing.T, path string) {
	raw, err := os.ReadFile(path)
	check(t, err)
	m, err := mailer.Read(raw)
	if err != nil || m.Kind != want.Kind {
		t.Errorf("%s: kind %q, error %v; want %q", path, m.Kind, err, want.Kind)
	}
	if want.Kind == mailer.Personal && (m.From.Email == "" || m.Plain+m.HTML == "") {
		t.Errorf("%s: sender %q, %d bytes of text", path, m.From, len(m.Plain+m.HTML))
	}
	for _, text := range want.TextHas {
		if !strings.Contains(m.Plain+m.HTML, text) {
			t.Errorf("%s: the text lacks %q", path, text)
		}
	}
}
