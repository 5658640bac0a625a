package language

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"casefile/internal/catalog"
	"casefile/internal/order"
	"casefile/templates"
)

func inspect(t *testing.T, path string, visit func(ast.Node) bool) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, visit)
}

// constants lists the values that names.go gives one type.
func constants(t *testing.T, kind string) (values []string) {
	inspect(t, "names.go", func(n ast.Node) bool {
		if spec, isSpec := n.(*ast.ValueSpec); isSpec && spec.Type.(*ast.Ident).Name == kind {
			value, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
			values = append(values, value)
		}
		return true
	})
	return values
}

// A misspelt slot, class or condition would only ever fail to match, and so go unnoticed.
func TestTheDataAndTheCodeUseTheSameNames(t *testing.T) {
	classes, conditions, slots := constants(t, "Class"), constants(t, "Condition"), constants(t, "Slot")
	for _, l := range English().All {
		for _, class := range classes {
			if l.rules[class] == nil && !strings.HasPrefix(class, "never ") {
				t.Errorf("%s/words.txt has no class %q", l.Code, class)
			}
		}
		for _, section := range l.Sections {
			if !slices.Contains(conditions, string(section.When)) {
				t.Errorf("%s: %q is no condition", l.Code, section.When)
			}
		}
		sections, err := templates.Sections(templates.Files(), l.Code+"/*.txt")
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range sections {
			for _, slot := range regexp.MustCompile(`\{_?([^}\d]+)\d?\}`).FindAllStringSubmatch(section.Title+strings.Join(section.Lines, " "), -1) {
				if !slices.Contains(slots, slot[1]) {
					t.Errorf("%s, under %q: %q is no slot", l.Code, section.Title, slot[1])
				}
			}
		}
	}
}

func TestEveryLanguageIsReadAndHasAFirmWordingOfItsOwnForEveryVerb(t *testing.T) {
	var codes []string
	for _, l := range English().All {
		codes = append(codes, l.Code)
		for _, row := range order.Rows(order.Anyone) {
			if !slices.ContainsFunc(l.own, func(p *Pattern) bool { return p.Strength == Firm && p.Section.Forms[0].Verb == row.Verb }) {
				t.Errorf("%s has none for %q", l.Code, row.Verb)
			}
		}
	}
	if !slices.Equal(codes, catalog.Languages()) {
		t.Errorf("letters are written in %q, and mail is read in %q", catalog.Languages(), codes)
	}
}

func TestAFaultInTheDataIsNamedWithItsPlace(t *testing.T) {
	for orders, want := range map[string]string{
		"== move {place}\nfirm move <nowhere>": `xx/orders.txt, under "move {place}": "move <nowhere>": "<nowhere>" is unknown`,
		"== move {place}\nfirm (move {place}":  `under "move {place}"`,
		"== move {place}\nmove {place}":        "does not start with firm, loose, cue or bare",
		"== dance\nfirm dance":                 `"dance" starts with no verb`,
	} {
		folders := fstest.MapFS{"xx/mail.txt": {}, "xx/spelling.txt": {}, "xx/words.txt": {}, "xx/orders.txt": {Data: []byte(orders)}}
		if _, err := Load(folders, "xx"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", orders, err)
		}
	}
}

// The reader's strings may name a list of the data, or be the value of a typed constant. Any other is marks alone.
func TestTheReadersGoHasNoWordOfAnyLanguage(t *testing.T) {
	paths, err := filepath.Glob("../*.go")
	if paths = slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }); err != nil || len(paths) < 10 {
		t.Fatal(paths, err)
	}
	l, word := English(), regexp.MustCompile(`\pL{2,}`)
	notWords := regexp.MustCompile(`\\p\{?[A-Z][a-z]?\}?|<br|mailto:`)
	for _, path := range paths {
		inspect(t, path, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.ImportSpec, *ast.Field:
				return false
			case *ast.ValueSpec:
				return n.Type == nil
			case *ast.BasicLit:
				if text, _ := strconv.Unquote(n.Value); word.MatchString(notWords.ReplaceAllString(text, " ")) && !isList(l, text) {
					t.Errorf("%s has %s", path, n.Value)
				}
			}
			return true
		})
	}
}

func isList(l *Language, title string) bool {
	text, _ := fs.ReadFile(templates.Files(), l.Code+"/spelling.txt") // without it, no title is found
	return l.List(title) != nil || strings.Contains(string(text), "== "+title+"\n")
}

func BenchmarkLoadAll(b *testing.B) {
	for b.Loop() {
		if _, err := LoadAll(templates.Files()); err != nil {
			b.Fatal(err)
		}
	}
}
