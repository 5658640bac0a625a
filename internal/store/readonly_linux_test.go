package store

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// unprivileged runs work on a thread that file modes bind, even under root.
func unprivileged(work func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // and so the thread ends with the goroutine
		const nobody = 65534
		_ = syscall.Setfsuid(nobody) // only root can, or needs to
		done <- work()
	}()
	return <-done
}

func TestCopyFromAReadOnlyDisk(t *testing.T) {
	for name, files := range map[string][]string{"closed": {""}, "with a log": {"", "-wal"}, "after a crash": {"", "-wal", "-shm"}} {
		t.Run(name, func(t *testing.T) {
			live, disk, out := filepath.Join(t.TempDir(), "db"), t.TempDir(), t.TempDir()
			s, err := Open(t.Context(), live, time.Now(), nil)
			must(t, err)
			defer s.Close()
			must(t, s.Update(t.Context(), func(tx *Tx) error { return tx.SetTrouble(Sending, Trouble{Why: "the last write", Since: time.Now()}) }))
			if name == "closed" {
				must(t, s.Close())
			}
			for _, suffix := range files {
				must(t, copyBytes(live+suffix, filepath.Join(disk, "db"+suffix)))
				must(t, os.Chmod(filepath.Join(disk, "db"+suffix), 0o444))
			}
			for dir, mode := range map[string]os.FileMode{filepath.Dir(disk): 0o755, disk: 0o555, out: 0o777} {
				must(t, os.Chmod(dir, mode))
			}
			t.Cleanup(func() { must(t, os.Chmod(disk, 0o700)) })

			// With a context that cannot end, the driver stays on the caller's thread.
			must(t, unprivileged(func() error { return Copy(context.Background(), filepath.Join(disk, "db"), filepath.Join(out, "copy")) }))
			if left, _ := os.ReadDir(disk); len(left) != len(files) {
				t.Errorf("the disk was written to: %v", left)
			}
			copied, err := Open(t.Context(), filepath.Join(out, "copy"), time.Now(), nil)
			must(t, err)
			defer copied.Close()
			if got, err := Get(t.Context(), copied, func(tx *Tx) (Trouble, error) { return tx.Trouble(Sending) }); got.Why != "the last write" {
				t.Errorf("the copy has %+v, %v", got, err)
			}
		})
	}
}
