package letter

import (
	"fmt"
	"strings"
	"text/template"
	"unicode"

	"casefile/game"
	"casefile/internal/token"
	"casefile/internal/when"
)

// functions are what templates may call besides a page's methods.
func functions() template.FuncMap {
	return template.FuncMap{
		"count": count,
		"span":  when.Span,
		"names": func(names []string) string { return plain(and(names)) },
		"plain": plain,
		"quote": quote,
		// An order that can be sent as it stands.
		"word":    func(order string) string { return order },
		"send":    game.Order.String,
		"sendAll": sendAll,
		// An order with blanks to fill in.
		"form": form,
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// plain makes somebody else's text safe to print: it cannot start a line of its
// own, reorder the words round it, or pass a token on.
func plain(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
	return token.Scrub(strings.Join(strings.Fields(text), " "))
}

// quote puts talk in quotation marks that it cannot close, so that what follows
// cannot pose as our words.
func quote(text string) string {
	return `"` + strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"“”„‟＂″ʺ˝〃〝〞❝❞", r) {
			return '\''
		}
		return r
	}, plain(text)) + `"`
}

func sendAll(orders []game.Order) string {
	words := make([]string, len(orders))
	for i, order := range orders {
		words[i] = plain(order.String())
	}
	return strings.Join(words, " and ")
}

// form fills in a pattern, with nouns in capitals to show that they are blanks.
func form(pattern string, blanks ...any) string {
	for i, blank := range blanks {
		if noun, ok := blank.(string); ok {
			blanks[i] = strings.ToUpper(noun)
		}
	}
	return fmt.Sprintf(pattern, blanks...)
}
