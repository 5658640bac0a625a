package mailer

import "strings"

// unflow joins the soft-wrapped lines of format=flowed text (RFC 3676), and
// writes each level of quoting as "> ".
func unflow(text string, deleteSpace bool) string {
	var out strings.Builder
	out.Grow(len(text))
	const closed = -1
	openDepth := closed // the quote depth of a paragraph that is still going on
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		content := strings.TrimLeft(line, ">")
		depth := len(line) - len(content)
		content = strings.TrimPrefix(content, " ")
		signature := content == "-- "
		// Some clients flow "> > " as one level; never join a deeper quote to a shallower.
		if openDepth != closed && (depth != openDepth || signature || depth > 0 && strings.HasPrefix(content, ">")) {
			out.WriteByte('\n')
			openDepth = closed
		}
		if openDepth == closed {
			for range depth {
				out.WriteString("> ")
			}
		}
		openDepth = closed
		if strings.HasSuffix(content, " ") && !signature {
			if openDepth = depth; deleteSpace {
				content = content[:len(content)-1]
			}
		}
		out.WriteString(content)
		if ended && openDepth == closed {
			out.WriteByte('\n')
		}
	}
	return out.String()
}
