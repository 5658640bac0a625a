package roster

import (
	"regexp"
	"strings"

	"casefile/internal/textfile"
)

var separatorLine = regexp.MustCompile(`(?i)^"?sep=([[:punct:]\t])`)

// readCSV cuts text with whichever separator gives the fullest header.
func readCSV(data []byte) ([]sheet, error) {
	text, err := textfile.Decode("the file", data)
	separators := ",;\t|"
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		separators = m[1] + separators
	}
	var best sheet
	most := -1
	for _, separator := range []byte(separators) {
		s, known := split(text, separator), 0
		for _, r := range s.records {
			_, count := r.headings()
			known = max(known, count)
		}
		if known > most {
			best, most = s, known
		}
	}
	return []sheet{best}, err
}

var quotedCell = regexp.MustCompile(`^\p{Zs}*"((?:[^"]|"")*)"\p{Zs}*`)

// split cuts text into records. encoding/csv either refuses padding round a
// quoted cell, or lets one stray quotation mark swallow the rows below.
func split(text string, separator byte) (s sheet) {
	ends := string(separator) + "\n"
	text += "\n"
	for line, r := 1, (record{at: position{line: 1}}); text != ""; {
		length := strings.IndexAny(text, ends)
		value, unclosed := text[:length], false
		if strings.HasPrefix(strings.TrimSpace(value), `"`) {
			if m := quotedCell.FindStringSubmatch(text); m != nil && strings.IndexByte(ends, text[len(m[0])]) >= 0 {
				length, value = len(m[0]), strings.ReplaceAll(m[1], `""`, `"`)
			} else {
				unclosed = strings.Count(value, `"`)%2 == 1
			}
		}
		r.cells = append(r.cells, cell{shown: tidy(value), unclosed: unclosed})
		line += strings.Count(text[:length+1], "\n")
		if text[length] == '\n' {
			s.add(r)
			r = record{at: position{line: line}}
		}
		text = text[length+1:]
	}
	return s
}
