package game_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"casefile/game"
)

// variantsNamed lists the constants, strings and tags in some source that name
// a variant. The example command lines of a command's help may.
func variantsNamed(t *testing.T, path string, source []byte) (found []string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		var text string
		switch n := node.(type) {
		case *ast.CallExpr:
			function, ok := n.Fun.(*ast.Ident)
			return !ok || function.Name != "examples"
		case *ast.Ident:
			text = n.Name
		case *ast.BasicLit:
			text = n.Value
		}
		if slices.ContainsFunc(game.Variants(), func(v game.Variant) bool { return strings.Contains(strings.ToLower(text), string(v)) }) {
			found = append(found, files.Position(node.Pos()).String()+": "+text)
		}
		return true
	})
	return found
}

func TestNoOtherPackageNamesAVariant(t *testing.T) {
	sample := "package p; var a, b, c = game.Mansion, `enum:\"showcase\"`, examples(`--variant showcase`) // a mansion"
	if found := variantsNamed(t, "sample.go", []byte(sample)); len(found) != 2 {
		t.Fatalf("found %q in the sample, want the constant and the tag", found)
	}
	read := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, "game/") {
			return err
		}
		source, err := os.ReadFile(filepath.Join("..", path))
		for _, found := range variantsNamed(t, path, source) {
			t.Errorf("%s names a variant: ask for its Traits instead", found)
		}
		read++
		return err
	})
	if err != nil || read == 0 {
		t.Errorf("%d files were read: %v", read, err)
	}
}
