// Package corpus finds the test data that is kept outside the project. Part of
// it is other people's, and must never be copied in.
package corpus

import (
	"os"
	"path/filepath"
	"testing"
)

// Path finds a file or folder from the mail folder that $CASEFILE_CORPUS names.
// Without that it skips the test. With it, whatever is missing fails the test.
func Path(t testing.TB, name ...string) string {
	t.Helper()
	folder := os.Getenv("CASEFILE_CORPUS")
	if folder == "" {
		t.Skip("needs the mail corpus: set CASEFILE_CORPUS to its folder")
	}
	if !filepath.IsAbs(folder) { // each package's tests run in its own folder
		t.Fatalf("CASEFILE_CORPUS must be an absolute path, not %q", folder)
	}
	path := filepath.Join(folder, filepath.Join(name...))
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("CASEFILE_CORPUS is set, but: %v", err)
	}
	return path
}

// Read returns the file at Path. An empty one fails the test, which would check nothing.
func Read(t testing.TB, name ...string) []byte {
	t.Helper()
	path := Path(t, name...)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	} else if len(data) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return data
}
