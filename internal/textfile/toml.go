package textfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

var wrongType = regexp.MustCompile(`cannot decode TOML (\w+) into .* of type (\S+)`)

// DecodeTOML fills in a struct. Its errors name the line, and an unknown key is one.
func DecodeTOML[T any](text string, into *T) error {
	start, tooMuch := withinBounds(text)
	return cmp.Or(decode(start, into), tooMuch)
}

func decode[T any](text string, into *T) error {
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var errs []error
		for _, key := range unknown.Errors {
			line, _ := key.Position()
			errs = append(errs, fmt.Errorf("line %d: unknown key %q; check its spelling and its section", line, strings.Join(key.Key(), ".")))
		}
		return errors.Join(errs...)
	}
	bad, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	line, _ := bad.Position()
	lines := strings.Split(text, "\n")
	source := lines[min(max(line, 1), len(lines))-1]
	// The rest of the line stays out of the message: it may be a password.
	key, _, _ := strings.Cut(source, "=")
	switch types := wrongType.FindStringSubmatch(bad.Error()); {
	case strings.ContainsAny(source, "“”‘’"):
		return fmt.Errorf(`line %d: use straight quotation marks ("), not curly ones`, line)
	case types != nil:
		return fmt.Errorf("line %d: %s must be %s", line, strings.TrimSpace(key), describe(types[2]))
	case strings.ContainsFunc(source, isOddSpace):
		return fmt.Errorf("line %d: there is a no-break or invisible space; type the line again with plain spaces", line)
	}
	return fmt.Errorf(`line %d: %s; a line reads key = "value"`, line, strings.TrimPrefix(bad.Error(), "toml: "))
}

// LineOf finds the line that sets a key, or the inline table that holds it, in text that decodes.
func LineOf(text string, key ...string) int {
	var parser unstable.Parser
	var table []string
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		entry := parser.Expression()
		var names []string
		var last unstable.Range
		for parts := entry.Key(); parts.Next(); {
			names, last = append(names, string(parts.Node().Data)), parts.Node().Raw
		}
		if entry.Kind != unstable.KeyValue {
			table = names
		} else if path := slices.Concat(table, names); len(path) <= len(key) && slices.EqualFunc(path, key[:len(path)], strings.EqualFold) {
			return parser.Shape(last).Start.Line
		}
	}
	return 0
}

// isOddSpace spots what comes of copying from a web page.
func isOddSpace(c rune) bool { return c != ' ' && unicode.In(c, unicode.Zs, unicode.Cf) }

func describe(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return `a list, like ["a", "b"]`
	case strings.HasSuffix(goType, "int"):
		return "a whole number, without quotation marks"
	case strings.HasSuffix(goType, "bool"):
		return "true or false, without quotation marks"
	}
	return "text in quotation marks"
}
