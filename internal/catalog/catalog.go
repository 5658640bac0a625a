// Package catalog holds every sentence that casefile writes to people, as
// messages with named blanks: "It is {count} moves to {place:the}."
//
// The messages of a language are the TOML files in its folder, in go-i18n's
// format. A host's own files are laid over them. docs/translating.md describes them.
package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// Catalog is the messages of one language. It is safe for concurrent use.
type Catalog struct {
	// Language is its code, such as "en".
	Language  string
	localizer *i18n.Localizer
	parser    parser
	// blanks has the names of each message's blanks, by its id.
	blanks map[string][]string
	// joints has the words that change before some sounds, and a pattern for those sounds.
	joints map[string]*regexp.Regexp
	// reworded has the ids of the host's own messages.
	reworded map[string]bool
}

// Facts fill a message's blanks. The one called "count" also chooses its plural form.
type Facts map[string]Value

// Has reports whether there is a message with an id.
func (c *Catalog) Has(id string) bool {
	_, has := c.blanks[id]
	return has
}

// Say fills in a message. One that does not exist shows as its id in braces, so that a letter still goes.
func (c *Catalog) Say(id string, facts Facts) Words {
	config := i18n.LocalizeConfig{MessageID: c.variant(id, facts), TemplateData: filling{c, facts}, TemplateParser: c.parser}
	if count, counts := facts["count"].(Number); counts {
		config.PluralCount = int(count)
	}
	// The library calls it an error when it has to use the plural for every count, but still gives the words.
	if text, _ := c.localizer.Localize(&config); text != "" {
		return Words(text)
	}
	return Words("{" + id + "}")
}

// The variants that any message may have, under its id with one of these endings.
const (
	// aboutReader is used if the fact "who" is the letter's reader.
	aboutReader = "-you"
	// bare is used if a fact that the message names is empty.
	bare = "-bare"
)

func (c *Catalog) variant(id string, facts Facts) string {
	if who, _ := facts["who"].(Noun); who.Kind == Reader && c.Has(id+aboutReader) {
		return id + aboutReader
	}
	if c.Has(id+bare) && slices.ContainsFunc(c.blanks[id], func(name string) bool { return isEmpty(facts[name]) }) {
		return id + bare
	}
	return id
}

// original is the id of the message of which another is a variant, or else that same id.
func original(id string) string {
	return strings.TrimSuffix(strings.TrimSuffix(id, aboutReader), bare)
}
