package roster

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// cell is one cell of a sheet.
type cell struct {
	shown        string   // tidied
	links        []string // the addresses of its mailto: links
	struck       bool     // through
	uncalculated bool     // it is a formula with no stored value
	unclosed     bool     // it opens a quotation that never ends
}

// tidy leaves what a person sees in a cell.
func tidy(cell string) string {
	cell = strings.Map(func(c rune) rune {
		isJoiner := c == '\u200c' || c == '\u200d' // some scripts and emoji need them
		if unicode.IsGraphic(c) || unicode.IsSpace(c) || isJoiner {
			return c
		}
		return -1
	}, cell)
	return strings.Join(strings.Fields(norm.NFC.String(cell)), " ")
}

// letters drops letter case, spaces and punctuation.
func letters(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, width.Fold.String(text))
}

const (
	// nothing is what people write for "there is none", or "not known yet".
	nothing = `(?:[-–—?¿_./*… ]+|NA|na|NaN|\(?(?i:n[/.] ?a|t\.?b\.?[acd]|to be \pL+ed|none|nil|null|any|pending|vacan(?:t|cy)|anonymous|` +
		`un(?:known|assigned|allocated|decided|sure)|no (?:team|e-?mail|idea|preference)|not (?:\pL+ed|sure|known|applicable|yet|[io]n a team)|` +
		`(?:i )?do(?:n['’]?t| not) (?:know|mind|care|have)[^;]*)(?: yet)?[.?!)]*)`
	// failure is a formula's error in any language: #N/A, #SPILL!, #NOM?, or LibreOffice's Err:502.
	failure = `(?:#[¡¿]?\p{Lu}[\p{Lu}\d/_]+[!?]|#N/?[A-Z]|#GETTING_DATA|Err:\d+)`
	// dittoMark stands for the cell above.
	dittoMark = `(?:["”“〃]|(?i:ditto|same|(?:same )?as above))`
	formula   = `'*[\p{Z}\p{C}"]*[-+=@－＋＝＠]`
	// misread is the other text that would not be read back as it is.
	misread = `'*(?:` + nothing + `|` + failure + `|` + dittoMark + `|` + leftInName + `)$`
)

var (
	placeholder   = regexp.MustCompile(`^` + nothing + `$`)
	failedFormula = regexp.MustCompile(`^` + failure + `$`)
	ditto         = regexp.MustCompile(`^` + dittoMark + `$`)
	quotedFormula = regexp.MustCompile(`^="(.*)"$`)
	// A formula may also start after a semicolon, where a spreadsheet in another locale would cut the cell.
	needsMark = regexp.MustCompile(`(^|;)(` + formula + `)|^(` + misread + `|'+\d)`)
	marked    = regexp.MustCompile(`(^|;)'(` + formula + `)|^'(` + misread + `|'*\d)`)
)

// Cell makes text safe to write into a CSV cell: a spreadsheet never takes it
// for a formula, and a roster reads it back. The CSV writer still has to quote it.
func Cell(text string) string {
	text = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
	return needsMark.ReplaceAllString(text, "$1'$2$3")
}

// text undoes what keeps a cell from being a number or a formula, ="1" or '1.
// A placeholder, such as a dash or "tbc", is no text.
func (c cell) text() string {
	text := quotedFormula.ReplaceAllString(c.shown, "$1")
	if placeholder.MatchString(text) {
		return ""
	}
	if strings.Contains(text, "'") {
		return marked.ReplaceAllString(text, "$1$2$3")
	}
	return text
}
