package catalog

import (
	"errors"
	"regexp"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n/template"
)

// Marks go round an order that a message mentions, in place of its backquotes.
type Marks struct{ Open, Close string }

var (
	blankPattern   = regexp.MustCompile(`\{([a-z]+)(?::([a-z-]+))?\}`)
	mentionPattern = regexp.MustCompile("`([^`]+)`")
)

// piece is some of a message's own words, and the blank that follows them, if any.
type piece struct{ words, fact, form string }

// message is one plural form of a message, taken apart.
type message []piece

// parser gives the library our blanks in place of its own, which are Go templates.
// Ours have no logic, so a message that is read at start cannot fail later.
type parser struct{ marks Marks }

func (parser) Cacheable() bool { return true }

func (p parser) Parse(source, _, _ string) (template.ParsedTemplate, error) { return p.parse(source) }

func (p parser) parse(source string) (m message, err error) {
	if strings.Count(source, "`")%2 == 1 {
		return nil, errors.New("has a backquote with no partner")
	} else if strings.ContainsAny(blankPattern.ReplaceAllString(source, ""), "{}") {
		return nil, errors.New("has a brace that is not part of a blank such as {name}")
	}
	source = strings.Join(strings.FieldsFunc(source, func(r rune) bool { return r <= ' ' }), " ")
	source = mentionPattern.ReplaceAllString(source, p.marks.Open+"${1}"+p.marks.Close)
	blanks := blankPattern.FindAllStringSubmatch(source, -1)
	for i, words := range blankPattern.Split(source, -1) {
		if m = append(m, piece{words: words}); i < len(blanks) {
			m[i].fact, m[i].form = blanks[i][1], blanks[i][2]
		}
	}
	return m, nil
}

// filling is what the library hands back to a message.
type filling struct {
	catalog *Catalog
	facts   Facts
}

func (m message) Execute(data any) (string, error) {
	var text strings.Builder
	with := data.(filling)
	for _, p := range m {
		switch value := with.facts[p.fact]; {
		case p.fact == "":
			text.WriteString(p.words)
		case value == nil:
			text.WriteString(p.words + "{" + p.fact + "}")
		default:
			text.WriteString(with.catalog.join(p.words, value.words(with.catalog, p.form)))
		}
	}
	return text.String(), nil
}

// join puts a blank's filling after some words. The last of them may change with the sound that follows, as "de" does before "Anne".
func (c *Catalog) join(words string, next Words) string {
	start := strings.LastIndex(strings.TrimSuffix(words, " "), " ") + 1
	if last := strings.TrimSpace(words[start:]); c.joints[last] != nil && c.joints[last].MatchString(string(next)) {
		return words[:start] + string(c.Say("joint."+last+".becomes", Facts{"next": next}))
	}
	return words + string(next)
}
