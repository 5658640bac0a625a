package main

import (
	"bytes"
	"image/png"
	"os"
	"strings"
	"testing"
)

func TestThemePreviewWritesTheBoardAndWarns(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("tea.toml", []byte(`weapons = [["扇子", "Fan"], "Chè Đậu", "急須"]`), 0o600); err != nil {
		t.Fatal(err)
	}
	preview := func(args ...string) (code int, stdout, stderr string) {
		var out, errs bytes.Buffer
		code = run(t.Context(), append([]string{"theme", "preview"}, args...), &out, &errs)
		return code, out.String(), errs.String()
	}
	code, name, warnings := preview("tea.toml", "--variant", "showcase")
	if code != 0 || name != "tea.png\n" || strings.Count(warnings, "warning") != 2 ||
		!strings.Contains(warnings, `"扇子", and show "Fan"`) || !strings.Contains(warnings, `"急須", and show "#3"; to choose`) {
		t.Fatalf("exit %d, with %q and %q", code, name, warnings)
	}
	file, _ := os.ReadFile("tea.png")
	if picture, err := png.Decode(bytes.NewReader(file)); err != nil || picture.Bounds().Dx() != 720 {
		t.Errorf("the picture: %v", err)
	}
	for args, want := range map[string]int{"tea.toml --out tea.toml": wrongCall, "tea.toml --variant castle": wrongCall, "none.toml": failed} {
		if code, _, complaint := preview(strings.Fields(args)...); code != want {
			t.Errorf("%s: exit %d, with %q", args, code, complaint)
		}
	}
}
