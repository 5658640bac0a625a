package letter

import "strings"

// sheet is what the HTML template is given.
type sheet struct {
	Kind, Topic string // seat, host, league or digest; and the case or the league
	Tab, Title  string
	Language    string
	Sections    []section
	Cut         bool // sections are missing from the end
}

// section is a heading and what follows it, or a picture. The lead has no heading.
type section struct {
	Heading string
	Style   style
	Lines   []line
	Grid    *grid
	Board   *figure
	// Earlier and Later count the lines that were cut from each end.
	Earlier, Later int
}

func (s section) isEmpty() bool {
	return s.Heading == "" && s.Lines == nil && s.Board == nil && s.Grid == nil
}

// line is a paragraph or an item.
type line struct {
	Item    bool
	Style   style
	Label   string // an item's opening words, up to a colon
	Runs    []run
	Buttons []run // the order that ends it
}

// Long reports whether an item's button is too long to stand beside its words, as a whole turn is.
func (l line) Long() bool {
	const fitsInTwoLines = 36
	return l.Item && len(l.Buttons) > 0 && len(l.Buttons[0].Text) > fitsInTwoLines
}

// Wide reports whether a paragraph's button goes under its words, rather than beside them.
func (l line) Wide() bool {
	const fitsBeside = 24
	return !l.Item && len(l.Buttons) > 0 && len(l.Buttons[0].Text) > fitsBeside
}

// HasPicks reports whether the line ends in a row of small buttons.
func (l line) HasPicks() bool { return len(l.Runs) > 0 && l.Runs[len(l.Runs)-1].Pick }

// moveCue puts the word that leads up to a button, as "Send:" does, on that button, where it
// cannot dangle. It is not dropped, since a pasted letter is known by the plain part's words.
func (l line) moveCue() {
	if len(l.Buttons) == 0 || len(l.Runs) == 0 {
		return
	}
	last := &l.Runs[len(l.Runs)-1]
	text := strings.TrimSuffix(last.Text, " ")
	if at := strings.LastIndex(text, " "); at > 0 && strings.HasSuffix(text, ":") && strings.ContainsAny(text[at-1:at], ",.") {
		last.Text, l.Buttons[0].Cue = text[:at], text[at+1:]
	}
}

// run is text, an order, a link or some cards.
type run struct {
	Text  string
	Order bool
	Link  string
	Cards []string
	Cue   string // the word that leads up to a button's order
	// Lesser marks a button that is not the obvious choice, or needs more typing.
	Lesser bool
	// Pick marks one of several small buttons in a line.
	Pick bool
}

// sampleSheet has something of every kind, so that a fault in a host's own HTML is found at start.
func sampleSheet() sheet {
	runs := []run{{Text: "a"}, {Order: true}, {Link: "https://example.org"}, {Cards: []string{"a"}}, {Order: true, Link: "mailto:", Pick: true}}
	var lines []line
	for _, name := range []style{"", quietStyle, otherwiseStyle, "talk", "reveal"} {
		for _, buttons := range [][]run{nil, {{Cue: "a"}}, {{Text: strings.Repeat("a", 50), Lesser: true}}} {
			lines = append(lines, line{Style: name, Runs: runs, Buttons: buttons}, line{Item: true, Style: name, Label: "a", Runs: runs, Buttons: buttons})
		}
	}
	cells := []cell{{Yes: true}, {No: true}, {}}
	rows := []gridRow{{Hands: cells, CaseFile: cells[0]}, {CaseFile: cells[1]}, {}}
	s := sheet{Cut: true, Sections: []section{{Lines: lines}, {Board: &figure{}}}}
	for _, name := range []style{"", "alert", "exhibit", "small", logStyle} {
		s.Sections = append(s.Sections, section{Heading: "a", Style: name, Lines: lines, Earlier: 1, Later: 1,
			Grid: &grid{Columns: []column{{Mine: true}, {}}, Groups: []gridGroup{{Rows: rows}}, Odds: name == ""}})
	}
	return s
}
