package reason_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"casefile/internal/reason"
)

func parse(t *testing.T, path string) *ast.File {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestEveryKindHasASentenceOfItsOwn(t *testing.T) {
	seen := map[string]bool{}
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		for node := range ast.Preorder(parse(t, path)) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || fmt.Sprint(spec.Type) != "Kind" {
				continue
			}
			kind, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
			sentence := reason.Reason{Kind: reason.Kind(kind)}.Error()
			if seen[sentence] || strings.Contains(sentence, "{") {
				t.Errorf("%s is worded %q", kind, sentence)
			}
			seen[sentence] = true
		}
	}
	if len(seen) == 0 {
		t.Fatal("no kind was found")
	}
}

func TestCodeBelowTheLetterWritesNoErrorsOfItsOwn(t *testing.T) {
	for _, dir := range []string{"../table", "../league", "../when", "../notice"} {
		paths, _ := filepath.Glob(dir + "/*.go")
		if paths == nil {
			t.Fatalf("%s has no code", dir)
		}
		for _, path := range paths {
			for node := range ast.Preorder(parse(t, path)) {
				call, ok := node.(*ast.SelectorExpr)
				if !ok || strings.HasSuffix(path, "_test.go") {
					continue
				}
				if from, ok := call.X.(*ast.Ident); ok && (call.Sel.Name == "Errorf" || from.Name == "errors" && call.Sel.Name == "New") {
					t.Errorf("%s words an error itself; return a Reason", path)
				}
			}
		}
	}
}
