package notice_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// compilerErrors builds a package, and returns all that the compiler says against it.
func compilerErrors(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"build", "-gcflags=-e"}, args...)...).CombinedOutput()
	if err == nil {
		t.Fatal("it compiles")
	}
	return string(out)
}

func TestALeakDoesNotCompile(t *testing.T) {
	t.Parallel()
	said := compilerErrors(t, "./testdata/leaks")
	for i, line := range strings.Split(string(must(os.ReadFile("testdata/leaks/leaks.go"))), "\n") {
		if refused := strings.Contains(said, fmt.Sprintf("leaks.go:%d:", i+1)); refused != strings.HasSuffix(line, "// leak") {
			t.Errorf("refused is %t for %s\n%s", refused, line, said)
		}
	}
}

func TestASubscribersThreadCannotBeMadeOfTheHostsView(t *testing.T) {
	t.Parallel()
	for _, secret := range []string{"AuditView", "HostView"} {
		dir := t.TempDir()
		changed, overlay := filepath.Join(dir, "game.go"), filepath.Join(dir, "overlay.json")
		must(0, os.WriteFile(changed, bytes.ReplaceAll(must(os.ReadFile("game.go")), []byte("PublicView"), []byte(secret)), 0o600))
		must(0, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {"game.go": %q}}`, changed), 0o600))
		if said := compilerErrors(t, "-overlay", overlay, "."); !strings.Contains(said, "as view.Public value") {
			t.Errorf("with %s: %s", secret, said)
		}
	}
}
