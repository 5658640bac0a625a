package letter

import "strings"

// sheet is what the HTML template is given.
type sheet struct {
	Kind, Topic string // seat, host, league or digest; and the case or the league
	Title       string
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

// line is a paragraph or an item.
type line struct {
	Item    bool
	Style   style
	Label   string // an item's opening words, up to a colon
	Runs    []run
	Buttons []run // the orders that end it
}

// Long reports whether an item's button is too long to stand beside its words, as a whole turn is.
func (l line) Long() bool {
	const fitsInTwoLines = 36
	return l.Item && len(l.Buttons) > 0 && len(l.Buttons[0].Text) > fitsInTwoLines
}

// HasPicks reports whether the line ends in a row of small buttons.
func (l line) HasPicks() bool { return len(l.Runs) > 0 && l.Runs[len(l.Runs)-1].Pick }

// Wide reports whether the buttons go under the words, rather than beside them.
func (l line) Wide() bool {
	const fitsBeside = 24
	return !l.Item && len(l.Buttons) > 0 && (l.Style == exampleStyle || l.Style == quietStyle || len(l.Buttons[0].Text) > fitsBeside)
}

// moveCue puts a closing "Send:" on the button, where it cannot dangle. It is
// not dropped, since a pasted letter is known by the plain part's words.
func (l line) moveCue() {
	if len(l.Buttons) == 0 || len(l.Runs) == 0 || l.Wide() {
		return
	}
	last := &l.Runs[len(l.Runs)-1]
	for _, cue := range []string{"Send:", "send:"} {
		if before, found := strings.CutSuffix(last.Text, " "+cue+" "); found {
			last.Text, l.Buttons[0].Cue = before, cue
		}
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
	// Pick marks one of many small buttons in a line.
	Pick bool
}

func (s section) isEmpty() bool {
	return s.Heading == "" && s.Lines == nil && s.Board == nil && s.Grid == nil
}

func (s section) asks() bool { return s.Style == questionStyle || s.Style == otherwiseStyle }

func (s section) leads() bool { return s.Style == alertStyle || s.Style == exhibitStyle || s.asks() }

func (s section) hasButtons() bool {
	return s.leads() && s.Style != exhibitStyle || s.Style == choicesStyle
}
