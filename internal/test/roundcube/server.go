// Package roundcube lets a test read and answer mail as a person does, in
// Debian's Roundcube and a headless Chromium.
package roundcube

import (
	_ "embed" // for the config
	"os"
	"path/filepath"
	"testing"

	"casefile/internal/test/mailrig"
	"casefile/internal/test/server"
	"casefile/internal/test/tool"
)

// Debian keeps Roundcube's pages and its stock settings here.
const (
	pages    = "/var/lib/roundcube/public_html"
	settings = "/etc/roundcube"
)

//go:embed config.inc.php
var config string

// serve runs Roundcube in front of a rig until the test ends, and returns its URL.
func serve(t testing.TB, rig mailrig.Rig) string {
	t.Helper()
	tool.Need(t, "php")
	if _, err := os.Stat(pages); err != nil {
		tool.Missing(t, "Roundcube")
	}
	folder, port := server.NewFolder(t), server.FreePort(t)
	folder.Mkdir("nobody", "data")
	for _, name := range []string{"defaults.inc.php", "mimetypes.php"} {
		if err := os.Symlink(filepath.Join(settings, name), folder.Path(name)); err != nil {
			t.Fatal(err)
		}
	}
	folder.Fill("config.inc.php", config, struct {
		mailrig.Rig
		Data string
	}{rig, folder.Path("data")})
	folder.Serve(server.Program{Name: "php", User: "nobody", Env: []string{"ROUNDCUBE_CONFIG_DIR=" + folder.Path()},
		Command: []string{"php", "-S", server.Loopback(port), "-t", pages}, Listens: []string{port}})
	return "http://" + server.Loopback(port) + "/"
}
