package textfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/internal/textfile"
)

func read(t *testing.T, data string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return textfile.Read(path)
}

func TestReadUndoesEncodingsAndLineEnds(t *testing.T) {
	for _, data := range []string{"aé\nb", "\ufeffaé\r\nb", "a\xe9\rb\x1a", "aé\r\r\nb",
		"\xff\xfea\x00\xe9\x00\n\x00b\x00", "\xfe\xff\x00a\x00\xe9\x00\n\x00b"} {
		if got, err := read(t, data); got != "aé\nb" || err != nil {
			t.Errorf("%q gives %q, %v", data, got, err)
		}
	}
}

func TestReadJudgesByTheWholeFile(t *testing.T) {
	start := strings.Repeat("a", 2000)
	for _, accent := range []string{"é", "\xe9"} {
		if got, err := read(t, start+accent); got != start+"é" || err != nil {
			t.Errorf("a late %q gives %q, %v", accent, strings.TrimPrefix(got, start), err)
		}
	}
}

func TestReadRefusesWhatIsNotASmallTextFile(t *testing.T) {
	for data, want := range map[string]string{"PK\x03\x04\x00\x00": "not a text file", strings.Repeat("a", textfile.MaxSize+1): "1 MB"} {
		if _, err := read(t, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDecodeTOMLNamesTheLineAndTheCauseButNoValue(t *testing.T) {
	for line, want := range map[string]string{
		`wrod = "secret"`:         `line 2: unknown key "wrod"`,
		`word = “secret”`:         "line 2: use straight quotation marks",
		"word =\u00a0\"secret\"":  "line 2: there is a no-break or invisible space",
		"\u200bword = \"secret\"": "line 2: there is a no-break or invisible space",
		`word = secret`:           "line 2: ",
		`word = 7`:                "line 2: word must be text",
		`count = "secret"`:        "line 2: count must be a whole number",
	} {
		var into struct {
			Word  string
			Count int
		}
		err := textfile.DecodeTOML("# a comment\n"+line, &into)
		if err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}
