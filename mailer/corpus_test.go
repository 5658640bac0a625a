package mailer_test

import (
	"encoding/json"
	"path"
	"strings"
	"testing"

	"casefile/internal/test/corpus"
	"casefile/mailer"
)

func TestCorpus(t *testing.T) {
	for _, folder := range []string{"replies", "clients", "public"} {
		t.Run(folder, func(t *testing.T) {
			var expected map[string]corpusEntry
			check(t, json.Unmarshal(corpus.Read(t, folder, "expected.json"), &expected))
			for name, want := range expected {
				want.compare(t, path.Join(folder, name))
			}
		})
	}
}

type corpusEntry struct {
	Kind    mailer.Kind `json:"kind"`
	TextHas []string    `json:"text_has"`
}

func (want corpusEntry) compare(t *testing.T, name string) {
	m, err := mailer.Read(corpus.Read(t, name))
	if err != nil || m.Kind != want.Kind {
		t.Errorf("%s: kind %q, error %v; want %q", name, m.Kind, err, want.Kind)
	}
	if want.Kind == mailer.Personal && (m.From.Email == "" || m.Plain+m.HTML == "") {
		t.Errorf("%s: sender %q, %d bytes of text", name, m.From, len(m.Plain+m.HTML))
	}
	if want.Kind == mailer.Bounce && strings.HasPrefix(name, "clients") && (m.Report.MessageIDs == nil || m.Report.Diagnostic == "") {
		t.Errorf("%s: the report is %+v", name, m.Report)
	}
	for _, text := range want.TextHas {
		if !strings.Contains(m.Plain+m.HTML, text) {
			t.Errorf("%s: the text lacks %q", name, text)
		}
	}
}
