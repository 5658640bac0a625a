package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"casefile/internal/config"
	"casefile/internal/theme"
)

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// swollenFiles are just within the size limit.
func swollenFiles() map[string]string {
	long := func(part string) string { return strings.Repeat(part, 900_000/len(part)) }
	return map[string]string{
		"unknown keys":           numbered("key%d = 1\n", 70_000),
		"keys after blank lines": long("\n") + numbered("key%d = 1\n", 5_000),
		"keys on one line":       "imap = {" + numbered("k%d=1,", 100) + `z="` + long("z") + `"}`,
		"keys in a long section": "[" + long("s") + "]\n" + numbered("key%d = 1\n", 5_000),
		"sections":               numbered("[s%d]\n", 90_000),
		"repeated sections":      long("[[rooms]]\n"),
		"an inline table":        "rooms = [{" + numbered("k%d=1,", 90_000) + "z=1}]",
		"inline tables":          "rooms = [" + long("{a=1},") + "]",
		"a dotted key":           long("a.") + "a = 1",
		"nested lists":           "rooms = " + long("["),
		"a long list":            "rooms = [" + long(`"a",`) + "]",
		"names after blanks":     long("\n") + "rooms = [" + strings.Repeat("["+strings.Repeat(`"a",`, 13)+"],", 20) + "]",
		"a long key":             long("k") + " = 1",
		"a long name":            `suspects = ["a` + long("\u0301\u0316") + `"]`,
		"a long variant":         `variant = "` + long("v") + "\"\nboard = 'x'",
		"a tall board":           "board = '''\n" + long("..\n") + "'''",
		"a wide board":           "board = '" + long(".") + "'",
		"a board of doors":       "board = '''\n..\n\n" + long("door A1 B1\n") + "'''",
		"a long boulevard":       "variant = 'showcase'\nboard = '''\n" + long("plaza 9\n") + "'''",
		"many addresses":         `host = "` + long("a@b.org,") + `"`,
		"a long address":         `address = "` + long("(") + `"`,
		"a long duration":        `keep_mail = "` + long("1h") + `"`,
		"a long zone":            `timezone = "` + long("z") + `"`,
		"a value at the limit":   `keep_mail = "` + strings.Repeat("1h", 32_000) + `"`,
		"a board at the limit":   "board = '" + strings.Repeat(".", 65_000) + "'",
		"keys after comments":    strings.Repeat("#"+strings.Repeat("c", 190)+"\n", 4800) + numbered("key%d = 1\n", 150),
		"a long pace":            "[games]\npace = '" + long("p") + "'",
	}
}

func saved(tb testing.TB, text string) string {
	path := filepath.Join(tb.TempDir(), "file.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func faultsOf(path string) (asConfig, asTheme error) {
	_, asConfig = config.Load(path)
	_, asTheme = theme.Load(path, "")
	return asConfig, asTheme
}

func TestASwollenFileIsRefusedInAFewLines(t *testing.T) {
	for name, text := range swollenFiles() {
		asConfig, asTheme := faultsOf(saved(t, text))
		for _, err := range []error{asConfig, asTheme} {
			if err == nil || len(err.Error()) > 3000 || strings.Contains(err.Error(), "1 MB") {
				t.Errorf("%s: got %.300v", name, err)
			}
		}
	}
}

func TestTheFirstFaultsOfManyAreNamed(t *testing.T) {
	_, err := faultsOf(saved(t, numbered("key%d = 1\n", 24_000)))
	lines := strings.Split(err.Error(), "\n")
	if len(lines) != 6 || !strings.HasPrefix(lines[4], `line 5: unknown key "key4"`) || !strings.Contains(lines[5], "more faults") {
		t.Errorf("got %.1000v", err)
	}
	_, err = faultsOf(saved(t, "variant = 'mansion'\nrooms = ["+strings.Repeat("'a',", 6000)+"]"))
	if !strings.Contains(err.Error(), "line 2: the file has too many keys or values") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRefusingASwollenFile(b *testing.B) {
	for name, text := range swollenFiles() {
		path := saved(b, text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = faultsOf(path)
			}
		})
	}
}

func TestTheLargestSoundThemeIsWithinTheLimits(t *testing.T) {
	text := "variant = 'showcase'\n"
	for key, count := range map[string]int{"suspects": 6, "artifacts": 12, "countries": 11} {
		text += key + " = [\n"
		for card := range count {
			text += "  [\n"
			for name := range 13 {
				text += fmt.Sprintf("    # A name or an alias.\n    '%s',\n\n", key[:3]+strings.Repeat(string(rune('b'+card)), 2)+"o"+strings.Repeat(string(rune('b'+name)), 2))
			}
			text += "  ],\n"
		}
		text += "]\n"
	}
	if _, err := theme.Load(saved(t, text), ""); err != nil {
		t.Error(err)
	}
}
