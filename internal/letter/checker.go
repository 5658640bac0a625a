package letter

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"casefile/game"
)

// checker follows types through every branch of some templates, to find the
// fields and templates that do not exist. A nil type is one that it cannot know.
type checker struct {
	trees     trees
	defaults  trees // to say where a missing template belongs
	functions template.FuncMap
	fact      reflect.Type // what a game.Fact is in the template at hand
	seen      map[visit]bool
	errs      []error
}

type visit struct {
	name      string
	dot, fact reflect.Type
}

type scope struct {
	tree      *parse.Tree
	dot       reflect.Type
	variables map[string]reflect.Type
}

func (c *checker) fail(s scope, at parse.Node, format string, args ...any) {
	where, _ := s.tree.ErrorContext(at)
	err := fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...))
	if !slices.ContainsFunc(c.errs, func(e error) bool { return e.Error() == err.Error() }) {
		c.errs = append(c.errs, err)
	}
}

func (c *checker) template(name string, dot reflect.Type) {
	if v := (visit{name, dot, c.fact}); !c.seen[v] {
		c.seen[v] = true
		tree := c.trees[name]
		c.list(scope{tree, dot, map[string]reflect.Type{"$": dot}}, tree.Root)
	}
}

func (c *checker) list(s scope, list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.ActionNode:
			s.declare(n.Pipe, c.pipe(s, n.Pipe))
		case *parse.IfNode:
			c.branch(s, &n.BranchNode)
		case *parse.WithNode:
			c.branch(s, &n.BranchNode)
		case *parse.RangeNode:
			c.branch(s, &n.BranchNode)
		case *parse.TemplateNode:
			if dot := c.pipe(s, n.Pipe); c.trees[n.Name] == nil {
				c.fail(s, n, "no file defines the template %q%s", n.Name, c.defaults.home(n.Name))
			} else {
				c.template(n.Name, dot)
			}
		}
	}
}

// declare gives a pipeline's last variable its value. One before it is an index.
func (s scope) declare(pipe *parse.PipeNode, value reflect.Type) {
	for i, variable := range pipe.Decl {
		if s.variables[variable.Ident[0]] = nil; i == len(pipe.Decl)-1 {
			s.variables[variable.Ident[0]] = value
		}
	}
}

func (c *checker) branch(s scope, n *parse.BranchNode) {
	value := c.pipe(s, n.Pipe)
	if n.NodeType == parse.NodeRange {
		value = element(value)
	}
	s.variables = maps.Clone(s.variables)
	s.declare(n.Pipe, value)
	inside := s
	if n.NodeType != parse.NodeIf {
		inside.dot = value
	}
	c.list(inside, n.List)
	c.list(s, n.ElseList)
}

func element(t reflect.Type) reflect.Type {
	if t != nil && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array || t.Kind() == reflect.Map) {
		return t.Elem()
	}
	return nil
}

func (c *checker) pipe(s scope, pipe *parse.PipeNode) (value reflect.Type) {
	if pipe == nil {
		return nil
	}
	for _, command := range pipe.Cmds {
		types := make([]reflect.Type, len(command.Args))
		for i, arg := range command.Args {
			types[i] = c.operand(s, arg)
		}
		value = types[0]
		if command.Args[0].String() == "index" && len(types) == 3 {
			value = element(types[1])
		}
		if command.Args[0].String() == "style" && len(types) == 2 {
			c.style(s, command.Args[1])
		}
	}
	return value
}

func (c *checker) style(s scope, arg parse.Node) {
	if name, ok := arg.(*parse.StringNode); ok {
		if err := style(name.Text).check(); err != nil {
			c.fail(s, arg, "%v", err)
		}
	}
}

func (c *checker) operand(s scope, node parse.Node) reflect.Type {
	switch n := node.(type) {
	case *parse.DotNode:
		return s.dot
	case *parse.FieldNode:
		return c.fields(s, n, s.dot, n.Ident)
	case *parse.VariableNode:
		return c.fields(s, n, s.variables[n.Ident[0]], n.Ident[1:])
	case *parse.ChainNode:
		return c.fields(s, n, c.operand(s, n.Node), n.Field)
	case *parse.PipeNode:
		return c.pipe(s, n)
	case *parse.IdentifierNode:
		if function, ok := c.functions[n.Ident]; ok {
			return reflect.TypeOf(function).Out(0)
		}
	}
	return nil
}

func (c *checker) fields(s scope, at parse.Node, t reflect.Type, names []string) reflect.Type {
	for _, name := range names {
		if t == nil || t.Kind() == reflect.Interface || t.Kind() == reflect.Map {
			return nil
		}
		offered := members(t)
		if t = offered[name]; t == nil {
			c.fail(s, at, "there is no .%s here%s", name, hint(offered))
		} else if t == reflect.TypeFor[game.Fact]() {
			t = c.fact
		}
	}
	return t
}

// members maps a type's exported fields and methods to what they give.
func members(t reflect.Type) map[string]reflect.Type {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	all := map[string]reflect.Type{}
	if t.Kind() == reflect.Struct {
		for _, field := range reflect.VisibleFields(t) {
			if field.IsExported() {
				all[field.Name] = field.Type
			}
		}
	}
	for method := range reflect.PointerTo(t).Methods() {
		if method.Type.NumOut() > 0 {
			all[method.Name] = method.Type.Out(0)
		}
	}
	return all
}

func hint(offered map[string]reflect.Type) string {
	if len(offered) == 0 {
		return ""
	}
	return ", only ." + strings.Join(slices.Sorted(maps.Keys(offered)), " .")
}
