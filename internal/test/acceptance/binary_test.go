package acceptance_test

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

const moduleRoot = "../../.."

var buildDir string

func TestMain(m *testing.M) {
	// These tests mostly wait for mail, so more of them than cores can run at once.
	err := flag.Set("test.parallel", "32")
	if err == nil {
		buildDir, err = os.MkdirTemp("", "casefile-build")
	}
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	// `go test` caches a result until a folder that the test read has changed.
	err := filepath.WalkDir(moduleRoot, func(_ string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	path := filepath.Join(buildDir, "casefile")
	compile := exec.CommandContext(context.Background(), "go", "build", "-o", path, "casefile/cmd/casefile")
	if out, err := compile.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build the binary: %w\n%s", err, out)
	}
	return path, nil
})

func binary(t *testing.T) string {
	t.Helper()
	path, err := build()
	must(t, err)
	return path
}

type outcome struct {
	code           int
	stdout, stderr string
}

func runBinary(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), binary(t), args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		must(t, err)
	}
	return outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectPhrases(t *testing.T, what, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%s lacks %q:\n%s", what, phrase, text)
		}
	}
}
