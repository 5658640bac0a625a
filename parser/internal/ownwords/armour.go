package ownwords

import "strings"

// markArmour takes inline PGP apart: signed text stays, and all else goes.
func (f *Finder) markArmour(lines []line) {
	const (
		outside = iota
		inHeaders
		inSignedText
		inBlock
	)
	state := outside
	for i := range lines {
		l := &lines[i]
		switch {
		case l.origin != typed:
		case l.text == "-----BEGIN PGP SIGNED MESSAGE-----":
			state, l.origin = inHeaders, added
		case strings.HasPrefix(l.text, "-----BEGIN PGP "):
			state, l.origin = inBlock, added
		case strings.HasPrefix(l.text, "-----END PGP "):
			state, l.origin = outside, added
		case state == inBlock, state == inHeaders && hasAnyPrefix(l.text, "Hash:", "Charset:", "NotDashEscaped:"):
			l.origin = added
		case state != outside:
			state = inSignedText
			if hasAnyPrefix(l.text, "- -", "- From ", "- >") {
				*l = f.newLine(l.text[len("- "):], typed)
			}
		}
	}
}
