package server

import (
	"bytes"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"text/template"
	"time"
)

// A Folder holds servers' configs, data and logs, for the length of one test.
type Folder struct {
	t   testing.TB
	dir string
}

// NewFolder makes one. If the test fails, the end of each *.log in it is shown.
func NewFolder(t testing.TB) Folder {
	t.Helper()
	// t.TempDir is closed to other users, and too long a path for a Unix socket.
	dir, err := os.MkdirTemp("", "rig")
	must(t, err)
	f := Folder{t, dir}
	t.Cleanup(func() {
		if t.Failed() {
			f.showLogs()
		}
		if err := os.RemoveAll(dir); err != nil {
			t.Log(err)
		}
	})
	must(t, os.Chmod(dir, 0o755))
	return f
}

// Path gives the absolute path of a name in the folder.
func (f Folder) Path(name ...string) string { return filepath.Join(f.dir, filepath.Join(name...)) }

// Mkdir makes folders, whose parents must exist, for a user.
func (f Folder) Mkdir(owner string, names ...string) {
	f.t.Helper()
	id := credential(f.t, owner)
	for _, name := range names {
		must(f.t, os.Mkdir(f.Path(name), 0o755))
		must(f.t, os.Chmod(f.Path(name), 0o755)) // whatever the umask
		must(f.t, os.Chown(f.Path(name), int(id.Uid), int(id.Gid)))
	}
}

// Write makes a file that every user can read, and returns its path.
func (f Folder) Write(name string, content []byte) string {
	f.t.Helper()
	path := f.Path(name)
	must(f.t, os.WriteFile(path, content, 0o644))
	must(f.t, os.Chmod(path, 0o644)) // whatever the umask
	// Postfix would wait for a config that seems to be still being written.
	must(f.t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Minute)))
	return path
}

// Fill is Write for a text/template.
func (f Folder) Fill(name, text string, data any) string {
	f.t.Helper()
	parsed, err := template.New(name).Parse(text)
	must(f.t, err)
	var content bytes.Buffer
	must(f.t, parsed.Execute(&content, data))
	return f.Write(name, content.Bytes())
}

func (f Folder) showLogs() {
	top, _ := filepath.Glob(f.Path("*.log")) // the patterns are sound
	deeper, _ := filepath.Glob(f.Path("*", "*.log"))
	for _, path := range append(top, deeper...) {
		if log, _ := os.ReadFile(path); len(log) > 0 {
			f.t.Logf("%s ends:\n%s", filepath.Base(path), log[max(len(log)-1000, 0):])
		}
	}
}

func credential(t testing.TB, name string) *syscall.Credential {
	t.Helper()
	account, err := user.Lookup(name)
	must(t, err)
	uid, err := strconv.ParseUint(account.Uid, 10, 32)
	must(t, err)
	gid, err := strconv.ParseUint(account.Gid, 10, 32)
	must(t, err)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
