package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/internal/letter"
)

func TestTemplatesWritesTheDefaultsAndOverwritesNothing(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "wording")
	writeOut := func() string {
		var out strings.Builder
		if exit := run(t.Context(), []string{"templates", dir}, &out, &out); exit != 0 {
			t.Fatalf("exit %d: %s", exit, out.String())
		}
		return out.String()
	}
	writeOut()
	if _, err := letter.NewWriter(letter.Settings{Templates: dir}, nil); err != nil {
		t.Errorf("the defaults are refused: %v", err)
	}
	mine := filepath.Join(dir, "en", "play.toml")
	if err := os.WriteFile(mine, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	said := writeOut()
	if text, err := os.ReadFile(mine); string(text) != "mine" || strings.Contains(said, "wrote") {
		t.Errorf("the file holds %.20q, %v, after:\n%s", text, err, said)
	}
}
