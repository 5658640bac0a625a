package roster

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// record is one row of the file, its cells tidied.
type record struct {
	line     int
	cells    []string
	unclosed bool // a cell opens a quotation that never ends
}

var quotedCell = regexp.MustCompile(`^\p{Zs}*"((?:[^"]|"")*)"\p{Zs}*`)

// split cuts text into records. encoding/csv either refuses padding round a
// quoted cell, or lets one stray quotation mark swallow the rows below.
func split(text string, separator byte) []record {
	var records []record
	ends := string(separator) + "\n"
	text += "\n"
	for line, r := 1, (record{line: 1}); text != ""; {
		length := strings.IndexAny(text, ends)
		cell := text[:length]
		if strings.HasPrefix(strings.TrimSpace(cell), `"`) {
			if m := quotedCell.FindStringSubmatch(text); m != nil && strings.IndexByte(ends, text[len(m[0])]) >= 0 {
				length, cell = len(m[0]), strings.ReplaceAll(m[1], `""`, `"`)
			} else if strings.Count(cell, `"`)%2 == 1 {
				r.unclosed = true
			}
		}
		r.cells = append(r.cells, tidy(cell))
		line += strings.Count(text[:length+1], "\n")
		if text[length] == '\n' {
			records, r = append(records, r), record{line: line}
		}
		text = text[length+1:]
	}
	return records
}

// forcedText is how a cell is kept from being a number or a formula: ="1" or '1.
var forcedText = regexp.MustCompile(`^(?:="(.*)"|'([-+=@0-9].*))$`)

// tidy leaves what a person sees in a cell.
func tidy(cell string) string {
	cell = strings.Map(func(c rune) rune {
		isJoiner := c == '\u200c' || c == '\u200d' // some scripts and emoji need them
		if unicode.IsGraphic(c) || unicode.IsSpace(c) || isJoiner {
			return c
		}
		return -1
	}, cell)
	return forcedText.ReplaceAllString(strings.Join(strings.Fields(norm.NFC.String(cell)), " "), "$1$2")
}

// formulaStart also looks after a semicolon, where a spreadsheet in another
// locale would cut the cell.
var formulaStart = regexp.MustCompile(`(^|;)([\p{Z}\p{C}"]*[-+=@－＋＝＠])`)

// Cell makes text safe to write into a CSV cell: a spreadsheet never takes it
// for a formula. The CSV writer still has to quote it.
func Cell(text string) string {
	text = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
	return formulaStart.ReplaceAllString(text, "$1'$2")
}
