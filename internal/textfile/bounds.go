package textfile

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	// The decoder's work grows with the product of these. No sound file comes near any.
	mostLines   = 5000
	mostKeys    = 120
	mostParts   = 5000     // keys, their dotted parts and values
	longestPart = 64 << 10 // bytes

	mostFaults   = 5
	longestFault = 400 // characters
)

// withinBounds returns the text up to the line where it has too much in it, and that fault.
// Bad syntax is left for the decoder, which gets no further than this does.
func withinBounds(text string) (start string, fault error) {
	if lines := strings.SplitAfterN(text, "\n", mostLines+1); len(lines) > mostLines && lines[mostLines] != "" {
		text, fault = strings.TrimSuffix(text, lines[mostLines]), fmt.Errorf("the file has more than the limit of %d lines", mostLines)
	}
	var parser unstable.Parser
	var size tally
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if err := size.add(parser.Expression()); err != nil {
			key := parser.Expression().Key()
			key.Next()
			at := parser.Shape(key.Node().Raw).Start
			return text[:strings.LastIndexByte(text[:at.Offset], '\n')+1], fmt.Errorf("line %d: %w", at.Line, err)
		}
	}
	if fault != nil && parser.Error() != nil { // which the cut may have caused
		return "", fault
	}
	return text, fault
}

type tally struct{ keys, parts int }

func (t *tally) add(node *unstable.Node) (err error) {
	if t.parts++; node.Kind == unstable.KeyValue || node.Kind == unstable.Table || node.Kind == unstable.ArrayTable {
		t.keys++
	}
	switch {
	case t.keys > mostKeys || t.parts > mostParts:
		return fmt.Errorf("the file has too many keys or values; the limits are %d and %d", mostKeys, mostParts)
	case len(node.Data) > longestPart:
		return fmt.Errorf("a key or a value is longer than the limit of %d KB", longestPart>>10)
	}
	for children := node.Children(); err == nil && children.Next(); {
		err = t.add(children.Node())
	}
	return err
}

// Fault puts a file's name before its faults, one to a line. It keeps the first
// few, and cuts the middle out of one that quotes a long value.
func Fault(path string, err error) error { return fileFault{path, err} }

type fileFault struct {
	path string
	err  error
}

func (f fileFault) Unwrap() error { return f.err }

func (f fileFault) Error() string {
	faults := strings.SplitN(f.err.Error(), "\n", mostFaults+1)
	if len(faults) > mostFaults {
		faults[mostFaults] = "There are more faults. Mend these first."
	}
	for i, fault := range faults {
		if text := []rune(fault); len(text) > longestFault {
			faults[i] = string(text[:longestFault/2]) + "…" + string(text[len(text)-longestFault/2:])
		}
	}
	return f.path + ": " + strings.Join(faults, "\n")
}
