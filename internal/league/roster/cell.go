package roster

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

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
	nothing = `(?i:[-–—]+|n/a)`
	failure = `#(?:N/A|REF!|NAME\?|VALUE!|ERROR!|DIV/0!|NUM!|NULL!)`
	formula = `'*[\p{Z}\p{C}"]*[-+=@－＋＝＠]`
	// misread is the other text that would not be read back as it is.
	misread = `'*(?:` + nothing + `|` + failure + `|` + dittoMark + `)$`
)

var (
	placeholder   = regexp.MustCompile(`^` + nothing + `$`)
	failedFormula = regexp.MustCompile(`^` + failure + `$`)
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

// textOf undoes what keeps a cell from being a number or a formula, ="1" or '1.
// A dash or "n/a" is no text.
func textOf(cell string) string {
	if m := quotedFormula.FindStringSubmatch(cell); m != nil {
		cell = m[1]
	}
	if placeholder.MatchString(cell) {
		return ""
	}
	return marked.ReplaceAllString(cell, "$1$2$3")
}
