package roster

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

type column string

const (
	teamColumn      column = "team"
	nameColumn      column = "name"
	emailColumn     column = "email"
	characterColumn column = "character"
	roleColumn      column = "role"
	teamNameColumn  column = "team_name"
)

// remark is the "(optional)" of a heading.
var remark = regexp.MustCompile(`\(.*\)|\[.*\]`)

// columnOf returns the column that a heading names, or "".
func columnOf(heading string) column {
	switch letters(remark.ReplaceAllString(heading, "")) {
	case "team", "teams", "teamnumber", "teamno", "teamnr", "teamnum", "teamid":
		return teamColumn
	case "name", "names", "fullname", "playername", "membername":
		return nameColumn
	case "email", "emails", "mail", "emailaddress", "mailaddress":
		return emailColumn
	case "character", "characters", "charactername", "suspect":
		return characterColumn
	case "role", "roles", "rôle":
		return roleColumn
	case "teamname":
		return teamNameColumn
	}
	return ""
}

// letters drops letter case, spaces and punctuation.
func letters(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, text)
}

// sheet is the table in a file.
type sheet struct {
	headerLine int
	columns    []column // "" for one that is not ours
	above      []record
	records    []record // below the header
}

var separatorLine = regexp.MustCompile(`(?i)^"?sep=([[:punct:]\t])`)

// readSheet takes for the header the first row that names most columns, under
// whichever separator makes it so.
func readSheet(text string) (sheet, error) {
	separators := ",;\t|"
	if m := separatorLine.FindStringSubmatch(text); m != nil {
		separators = m[1] + separators
	}
	var best sheet
	most := 1
	for _, separator := range []byte(separators) {
		records := split(text, separator)
		for i, r := range records {
			if columns, known := r.asHeader(); known > most {
				best, most = sheet{headerLine: r.line, columns: columns, above: records[:i], records: records[i+1:]}, known
			}
			if most > 2 && best.headerLine <= r.line {
				break
			}
		}
	}
	if best.columns == nil {
		return best, errors.New("line 1: there is no header; start with the row team,name,email,character,role")
	}
	return best, best.checkHeader()
}

func (r record) asHeader() (columns []column, known int) {
	for _, cell := range r.cells {
		c := columnOf(cell)
		if columns = append(columns, c); c != "" {
			known++
		}
	}
	return columns, known
}

func (s sheet) checkHeader() error {
	for i, c := range s.columns {
		if c != "" && slices.Contains(s.columns[:i], c) {
			return fmt.Errorf("line %d: there are two %s columns", s.headerLine, c)
		}
	}
	for _, c := range []column{teamColumn, nameColumn, emailColumn} {
		if !slices.Contains(s.columns, c) {
			return fmt.Errorf("line %d: the header has no %s column; it needs team, name and email", s.headerLine, c)
		}
	}
	// Sorting a sheet can move its header down among the people.
	email := slices.Index(s.columns, emailColumn)
	for _, r := range s.above {
		if email < len(r.cells) && strings.Contains(r.cells[email], "@") && strings.Join(r.cells, "") != r.cells[email] {
			return fmt.Errorf("line %d: this person is above the header, which is on line %d", r.line, s.headerLine)
		}
	}
	return nil
}

// row is the cells of one record that are in our columns.
type row struct {
	line  int
	cells map[column]string
}

var (
	failedFormula = regexp.MustCompile(`^#(N/A|REF!|NAME\?|VALUE!|ERROR!|DIV/0!|NUM!|NULL!)$`)
	placeholder   = regexp.MustCompile(`(?i)^([-–—]+|n/a)$`)
)

// row returns no cells for a header that is repeated.
func (s sheet) row(r record) (row, error) {
	found := row{line: r.line, cells: map[column]string{}}
	if r.unclosed {
		return found, errors.New("a quotation mark is opened and never closed")
	}
	if columns, known := r.asHeader(); known > 2 {
		if !slices.Equal(columns, s.columns) {
			return found, fmt.Errorf("this second header differs from the one on line %d", s.headerLine)
		}
		return found, nil
	}
	for i, cell := range r.cells {
		switch {
		case cell == "" || placeholder.MatchString(cell):
		case i >= len(s.columns):
			return found, fmt.Errorf("%.80q is beyond the last column; put quotation marks round a cell that holds a comma", cell)
		case s.columns[i] != "" && failedFormula.MatchString(cell):
			return found, fmt.Errorf("the %s is %s, a formula that failed", s.columns[i], cell)
		default:
			found.cells[s.columns[i]] = cell
		}
	}
	if found.cells[emailColumn] == "" && strings.Contains(strings.Join(r.cells, ""), "@") {
		return found, errors.New("the address is not in the email column")
	}
	return found, nil
}
