package spam_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"casefile/internal/notice"
)

// A letter is written from a notice, and a notice is a list of sections. So the
// kinds of letter are the types of section, and the kinds of question that one
// of those can put. Go cannot list either at run time, so they are read from the source.
func productsKinds() (kinds []string) {
	inspect("../../notice", func(node ast.Node) {
		if method, ok := node.(*ast.FuncDecl); ok && method.Recv != nil && method.Name.Name == "section" {
			// An unexported section has no words of its own.
			if name := method.Recv.List[0].Type.(*ast.Ident); name.IsExported() {
				kinds = append(kinds, name.Name)
			}
		}
	})
	inspect("../../question", func(node ast.Node) {
		if constant, ok := node.(*ast.ValueSpec); ok && constant.Type != nil && types.ExprString(constant.Type) == "Kind" {
			kinds = append(kinds, "Question:"+must(strconv.Unquote(constant.Values[0].(*ast.BasicLit).Value)))
		}
	})
	return kinds
}

func inspect(folder string, visit func(ast.Node)) {
	for _, path := range must(filepath.Glob(filepath.Join(folder, "*.go"))) {
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), path, nil, 0))) {
			visit(node)
		}
	}
}

// kindsIn names what a notice holds, as productsKinds does.
func kindsIn(n notice.Notice) (kinds []string) {
	for _, section := range n.Sections() {
		value := reflect.ValueOf(section)
		if isEmpty := value.Kind() == reflect.Slice && value.Len() == 0; !isEmpty && token.IsExported(value.Type().Name()) {
			kinds = append(kinds, value.Type().Name())
		}
		if q, ok := section.(notice.Question); ok {
			kinds = append(kinds, "Question:"+string(q.Kind))
		}
	}
	return kinds
}

func TestThereIsASampleOfEveryKind(t *testing.T) {
	var sampled []string
	for _, n := range samples() {
		sampled = append(sampled, kindsIn(n)...)
	}
	kinds := productsKinds()
	for _, kind := range kinds {
		if !slices.Contains(sampled, kind) {
			t.Errorf("no sample holds a %s: add one to samples", kind)
		}
	}
	for _, kind := range sampled {
		if !slices.Contains(kinds, kind) {
			t.Fatalf("%s was not found in the source, so other kinds may be missed too", kind)
		}
	}
}
