package catalog

import (
	"strconv"
	"strings"
	"unicode"

	"casefile/internal/token"
)

// Value is something that can fill a blank. A blank may ask for one of its forms, as {text:quoted} does.
type Value interface {
	words(c *Catalog, form string) Words
}

// Word gives a value as a blank with no form would.
func (c *Catalog) Word(v Value) Words { return v.words(c, "") }

// Form gives one of a value's forms.
func (c *Catalog) Form(v Value, form string) Words { return v.words(c, form) }

// Quote puts somebody's text in quotation marks.
func (c *Catalog) Quote(text string) Words { return Text(text).words(c, quoted) }

// Words are our own, and are written as they stand.
type Words string

func (w Words) words(*Catalog, string) Words { return w }

// Number is written in figures.
type Number int

func (n Number) words(*Catalog, string) Words { return Words(strconv.Itoa(int(n))) }

// Text is somebody else's. It is made Plain, and in the form "quoted" it is put
// in quotation marks that it cannot close, so that what follows cannot pose as our words.
type Text string

const quoted = "quoted"

func (t Text) words(c *Catalog, form string) Words {
	if form != quoted {
		return Words(Plain(string(t)))
	}
	return c.Say("word.quotation", Facts{"text": Words(strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"“”„‟«»＂″ʺ˝〃〝〞❝❞", r) {
			return '\''
		}
		return r
	}, Plain(string(t))))})
}

// Plain makes somebody else's text safe to print: it cannot start a line of its
// own, reorder the words round it, or pass a token on.
func Plain(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
	if text = strings.Join(strings.Fields(text), " "); len(text) < token.Length {
		return text // most is a short name, and need not be searched
	}
	return token.Scrub(text)
}

// Noun is a card, a place or a player. Its form F is the message "name.NAME.F"
// or else "noun.KIND.F", and with neither it is only the name.
type Noun struct {
	Name, Kind string
	// Themed marks a theme's own name, to which a built-in name that is spelt alike does not apply.
	Themed bool
}

// Reader is the Kind of the noun for whoever reads the letter.
const Reader = "reader"

func (n Noun) words(c *Catalog, form string) Words {
	if form == "" {
		form = "plain"
	}
	name := n.Name
	if n.hasOwn(c, "plain") {
		name = string(c.Say("name."+n.Name+".plain", nil))
	}
	if id := "noun." + n.Kind + "." + form; n.hasOwn(c, form) {
		return c.Say("name."+n.Name+"."+form, Facts{"name": Words(name)})
	} else if c.Has(id) {
		return withOneArticle(c.Say(id, Facts{"name": Words(name)}), name)
	}
	return Words(name)
}

func (n Noun) hasOwn(c *Catalog, form string) bool {
	id := "name." + n.Name + "." + form
	return c.reworded[id] || !n.Themed && c.Has(id)
}

// withOneArticle keeps a theme's "The Attic" from becoming "in the The Attic".
func withOneArticle(phrase Words, name string) Words {
	if first, _, several := strings.Cut(name, " "); several {
		return Words(strings.Replace(string(phrase), strings.ToLower(first)+" "+name, name, 1))
	}
	return phrase
}

// List is several values, each in the form that the blank asks for.
type List struct {
	Values []Value
	// Joiner is the id of the message that joins the last to the others.
	Joiner string
}

// The joiners.
const (
	And    = "word.and"
	Or     = "word.or"
	Commas = "word.comma"
)

// ListOf makes a list of values of one type.
func ListOf[T any, V Value](joiner string, items []T, value func(T) V) List {
	list := List{Joiner: joiner}
	for _, item := range items {
		list.Values = append(list.Values, value(item))
	}
	return list
}

// Texts makes a list of people's words or names.
func Texts(joiner string, texts []string) List {
	return ListOf(joiner, texts, func(text string) Text { return Text(text) })
}

func (l List) words(c *Catalog, form string) (all Words) {
	for i, value := range l.Values {
		switch words := value.words(c, form); i {
		case 0:
			all = words
		case len(l.Values) - 1:
			all = c.Say(l.Joiner, Facts{"first": all, "last": words})
		default:
			all = c.Say(Commas, Facts{"first": all, "last": words})
		}
	}
	return all
}

func isEmpty(v Value) bool {
	if list, isList := v.(List); isList {
		return len(list.Values) == 0
	}
	return v == nil || v == Text("") || v == Words("") || v == Number(0)
}
