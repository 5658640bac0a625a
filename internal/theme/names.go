package theme

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const longestName = 40

var (
	likeSquare = regexp.MustCompile(`^[a-z]?[0-9]+$`)
	placeWord  = regexp.MustCompile(`^((the)?hotel|(counter|anti)?clockwise|cw|ccw|acw)$`)
	orderWord  = regexp.MustCompile(`^(move|towards?|(secret)?passage|enter|roll|sail|suggest|accuse|end|show|pass|autoshow|` +
		`yes|no|character|allow|status|help|log|notebook|say|team|updates|away|back|timezone|resign|stop|` +
		`pause|resume|abort|extend|replace|disqualify|announce|resend|rematch|invite|start|ask|keep|drop|bot)$`)
)

// isSpace leaves out tabs and line breaks, so that they are refused.
func isSpace(c rune) bool { return unicode.Is(unicode.Zs, c) }

// fold is what is left of a name once case, accents and punctuation are gone.
func fold(name string) string {
	name = strings.NewReplacer("&", "and", "+", "and").Replace(name)
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return -1
	}, cases.Fold().String(norm.NFKD.String(name)))
}

// isForbidden spots what would be unseen in a letter, or would part an order or a list.
func isForbidden(c rune) bool {
	return !unicode.IsGraphic(c) || strings.ContainsRune("\",:;<>@|\\!?，：；、\ufffd", c) ||
		c != '’' && unicode.In(c, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf)
}

// objection says why a name cannot be used in any theme, or returns "".
func objection(name string) string {
	key := fold(name)
	switch at := strings.IndexFunc(name, isForbidden); {
	case utf8.RuneCountInString(name) > longestName:
		return fmt.Sprintf("is longer than %d characters", longestName)
	case strings.Contains(name, ","):
		return `has a comma; write aliases as ["Name", "alias"]`
	case at >= 0:
		c, _ := utf8.DecodeRuneInString(name[at:])
		return fmt.Sprintf("has %q, which a name may not hold", c)
	case key == "":
		return "has no letters"
	case likeSquare.MatchString(key):
		return "looks like a square or a seat's number"
	case placeWord.MatchString(key):
		return "is the hotel or a direction"
	case orderWord.MatchString(key):
		return "is a word that orders use"
	}
	return ""
}

// checkNames refuses a name that is unfit, or that two cards or places share.
func (f *file) checkNames() error {
	uses := map[string]spelling{}
	for _, l := range f.lists {
		for _, name := range l.spellings() {
			if why := objection(name.text); why != "" {
				return fmt.Errorf("line %d: %.60q %s", name.line, name.text, why)
			}
			key := fold(name.text)
			if first, taken := uses[key]; taken && first.full != name.full {
				return clash(first.value, name.value)
			}
			uses[key] = name
		}
	}
	return nil
}

func clash(first, second value) error {
	if first.line > second.line {
		first, second = second, first
	}
	if first.line == 0 {
		return fmt.Errorf("line %d: %q clashes with the standard name %q", second.line, second.text, first.text)
	}
	return fmt.Errorf("line %d: %q clashes with %q on line %d", second.line, second.text, first.text, first.line)
}
