package catalog

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template/parse"

	"casefile/templates"
)

// call is a place where a shape says a message whose id is written out.
type call struct {
	where, id string
	facts     []string
}

// visit calls each for a node, and for every node under it.
func visit(node parse.Node, each func(parse.Node)) {
	var inside []parse.Node
	switch n := node.(type) {
	case *parse.ListNode:
		if n != nil {
			inside = n.Nodes
		}
	case *parse.ActionNode:
		inside = []parse.Node{n.Pipe}
	case *parse.IfNode:
		inside = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.WithNode:
		inside = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.RangeNode:
		inside = []parse.Node{n.Pipe, n.List, n.ElseList}
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			inside = append(inside, command)
		}
	case *parse.CommandNode:
		inside = n.Args
	}
	each(node)
	for _, next := range inside {
		visit(next, each)
	}
}

func readShapes(t *testing.T) (calls []call, texts []string) {
	names, _ := fs.Glob(templates.Files(), "*.tmpl")
	for _, name := range names {
		source, _ := fs.ReadFile(templates.Files(), name)
		file, trees := parse.New(name), map[string]*parse.Tree{}
		file.Mode = parse.SkipFuncCheck
		if _, err := file.Parse(string(source), "", "", trees); err != nil {
			t.Fatal(err)
		}
		for _, tree := range trees {
			visit(tree.Root, func(node parse.Node) {
				if text, ok := node.(*parse.TextNode); ok {
					texts = append(texts, string(text.Text))
				}
				if command, ok := node.(*parse.CommandNode); ok && command.Args[0].String() == "$.T" && command.Args[1].Type() == parse.NodeString {
					c := call{where: name, id: command.Args[1].(*parse.StringNode).Text}
					for pair := range slices.Chunk(command.Args[2:], 2) {
						c.facts = append(c.facts, pair[0].(*parse.StringNode).Text)
					}
					calls = append(calls, c)
				}
			})
		}
	}
	if len(calls) < 500 {
		t.Fatalf("only %d calls were found", len(calls))
	}
	return calls, texts
}

func TestAShapeHasNoWordsOfItsOwnAndFillsEveryBlank(t *testing.T) {
	calls, texts := readShapes(t)
	for _, text := range texts {
		if regexp.MustCompile(`\pL`).MatchString(text) {
			t.Errorf("a shape prints %q", strings.TrimSpace(text))
		}
	}
	for _, c := range calls {
		if !English().Has(c.id) {
			t.Errorf("%s says %s, which is not in the catalog", c.where, c.id)
		}
		for _, blank := range slices.Concat(English().blanks[c.id], English().blanks[c.id+aboutReader], English().blanks[c.id+bare]) {
			if !slices.Contains(c.facts, blank) {
				t.Errorf("%s gives %s no %s", c.where, c.id, blank)
			}
		}
	}
}

// sourceStrings is every string in the product's source and shapes that could be an id, or the start or the end of one.
func sourceStrings(t *testing.T) map[string]bool {
	found, quoted := map[string]bool{}, regexp.MustCompile(`"([a-z][a-z0-9./ -]*)"`)
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || ext != ".go" && ext != ".tmpl" && ext != ".html" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range quoted.FindAllSubmatch(text, -1) {
			found[strings.NewReplacer(" ", "-", "/", ".").Replace(string(match[1]))] = true
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEveryMessageIsUsed(t *testing.T) {
	found := sourceStrings(t)
	isUsed := func(id string) bool {
		for i := range id { // the code may put it together from two pieces
			if found[id[:i]] && found[id[i:]] {
				return true
			}
		}
		return found[id]
	}
	for _, id := range slices.Sorted(maps.Keys(English().blanks)) {
		table, _, _ := strings.Cut(id, ".")
		isForm := slices.Contains([]string{"noun", "name", "time", "weekday", "month"}, table)
		isCase := table == "proof" && found[strings.TrimRight(id[len("proof."):], "0123456789")] || table == "why" && isUsed(id[:max(strings.LastIndex(id, "-"), 0)])
		for i, c := range id { // a case may have a hyphen of its own
			isCase = isCase || table == "why" && c == '-' && isUsed(id[:i]) && found[id[i+1:]]
		}
		verb, choice, _ := strings.Cut(strings.TrimPrefix(id, "order."), "-")
		isOrder := table == "order" && found[verb] && found[choice]
		if !isForm && !isCase && !isOrder && !isUsed(original(id)) {
			t.Errorf("nothing says %s", id)
		}
	}
}
