package roster

import (
	"regexp"
	"strings"
)

var separatorLine = regexp.MustCompile(`(?i)^"?sep=([[:punct:]\t])`)

// readCSV cuts text with whichever separator gives the fullest header.
func readCSV(text string) sheet {
	separators := ",;\t|"
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		separators = m[1] + separators
	}
	var best sheet
	most := -1
	for _, separator := range []byte(separators) {
		records, known := split(text, separator), 0
		for _, r := range records {
			known = max(known, countKnown(r.headings()))
		}
		if known > most {
			best, most = sheet{records: records}, known
		}
	}
	return best
}

var quotedCell = regexp.MustCompile(`^\p{Zs}*"((?:[^"]|"")*)"\p{Zs}*`)

// split cuts text into records. encoding/csv either refuses padding round a
// quoted cell, or lets one stray quotation mark swallow the rows below.
func split(text string, separator byte) []record {
	var records []record
	ends := string(separator) + "\n"
	text += "\n"
	for line, r := 1, (record{at: position{line: 1}}); text != ""; {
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
			records, r = append(records, r), record{at: position{line: line}}
		}
		text = text[length+1:]
	}
	return records
}
