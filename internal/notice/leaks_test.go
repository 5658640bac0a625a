package notice_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// compilerErrors builds a file's package with other text in that file, and returns all that the compiler says against it.
func compilerErrors(t *testing.T, path, text string) string {
	t.Helper()
	changed, overlay := filepath.Join(t.TempDir(), filepath.Base(path)), filepath.Join(t.TempDir(), "overlay.json")
	must(0, os.WriteFile(changed, []byte(text), 0o600))
	must(0, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {%q: %q}}`, path, changed), 0o600))
	out, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-e", "-overlay", overlay, "./"+filepath.Dir(path)).CombinedOutput()
	if err == nil {
		t.Fatal("it compiles")
	}
	return string(out)
}

func TestALeakDoesNotCompile(t *testing.T) {
	t.Parallel()
	source := string(must(os.ReadFile("testdata/leaks.go.txt")))
	said := compilerErrors(t, "leaks/leaks.go", source)
	for i, line := range strings.Split(source, "\n") {
		_, why, leaks := strings.Cut(line, "// leak: ")
		_, complaint, refused := strings.Cut(said, fmt.Sprintf("leaks.go:%d:", i+1))
		if complaint, _, _ = strings.Cut(complaint, "\n"); refused != leaks || !strings.Contains(complaint, why) {
			t.Errorf("%s\ngets %q", line, complaint)
		}
	}
}

func TestASubscribersThreadCannotBeMadeOfTheHostsView(t *testing.T) {
	t.Parallel()
	for _, secret := range []string{"AuditView", "HostView"} {
		changed := strings.ReplaceAll(string(must(os.ReadFile("game.go"))), "PublicView", secret)
		if said := compilerErrors(t, "game.go", changed); !strings.Contains(said, "as game.PublicView value") {
			t.Errorf("with %s: %s", secret, said)
		}
	}
}
