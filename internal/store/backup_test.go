package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestACopyThatCannotBeWrittenSaysWhy(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	must(t, os.Mkdir(filepath.Join(dir, "closed"), 0))
	causes := map[string]error{"missing": fs.ErrNotExist, "file": syscall.ENOTDIR}
	if os.Geteuid() != 0 { // no folder is closed to root
		causes["closed"] = fs.ErrPermission
	}
	for name, cause := range causes {
		folder := filepath.Join(dir, name)
		err := Copy(t.Context(), "casefile.db", filepath.Join(folder, "copy.db"))
		if !errors.Is(err, cause) || !strings.Contains(err.Error(), folder+":") || strings.Contains(err.Error(), "already") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
