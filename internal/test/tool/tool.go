// Package tool decides what becomes of a test that needs something from the
// machine. It is skipped without that, so that the tests pass anywhere, unless
// $CASEFILE_REQUIRE_TOOLS is set, as it is in CI. Then it fails.
package tool

import (
	"os"
	"os/exec"
	"testing"
)

// Need ends the test unless each program is installed. A bare name is looked for on PATH.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Missing(t, program)
		}
	}
}

// Missing ends the test for want of something.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CASEFILE_REQUIRE_TOOLS") != "" {
		t.Fatalf("CASEFILE_REQUIRE_TOOLS is set, and this test needs %s", what)
	}
	t.Skipf("needs %s: see .ci/install", what)
}
