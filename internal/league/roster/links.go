package roster

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const (
	// term is a text or a cell's name. Those joined by & are all that we calculate.
	term  = `"(?:[^"]|"")*"|\$?[A-Z]+\$?\d+`
	terms = `((?:\s*(?:` + term + `)\s*&?)+)`
)

var (
	aTerm       = regexp.MustCompile(`(?i)` + term)
	linkFormula = regexp.MustCompile(`(?i)^=?\s*HYPERLINK\(` + terms + `(?:[,;]` + terms + `)?\)\s*$`)
	mailtoLink  = regexp.MustCompile(`(?i)^\s*mailto:([^?]*(?:@|%40)[^?]*)`)
	// invitation is a word of a text that asks to be clicked, such as "Write to Ann".
	invitation = regexp.MustCompile(`^(e|e?mail|mailto|address|write|send|contact|message|link|click|here|to|an?|me|him|her|them|s)$`)
)

// readFormula follows a HYPERLINK formula, and flags any other that was never calculated, so that it is
// not taken for a blank. Programs that do not calculate store nothing, or 0.
func (w *workbook) readFormula(s sheet, c *cell, formula string, storedText bool) {
	calculate := func(terms string) string {
		var text strings.Builder
		for _, term := range aTerm.FindAllString(terms, -1) {
			value := s.cellNamed(term).shown
			if term[0] == '"' {
				value = strings.ReplaceAll(term[1:len(term)-1], `""`, `"`)
			}
			if w.use(value) == nil {
				text.WriteString(value)
			}
		}
		return tidy(text.String())
	}
	m := linkFormula.FindStringSubmatch(formula)
	if m == nil {
		c.uncalculated = c.shown == "" && !storedText
		return
	}
	if c.shown == "" || c.shown == "0" {
		c.shown = calculate(cmp.Or(m[2], m[1]))
	}
	c.addLink(calculate(m[1]))
}

func (c *cell) addLink(target string) {
	m := mailtoLink.FindStringSubmatch(target)
	if m == nil || c.shown == "" {
		return
	}
	unescaped, _ := url.PathUnescape(m[1])
	address := tidy(cmp.Or(unescaped, m[1]))
	// Two are enough to show that a cell's links disagree.
	if len(c.links) < 2 && !slices.ContainsFunc(c.links, func(link string) bool { return strings.EqualFold(link, address) }) {
		c.links = append(c.links, address)
	}
}

// addressText is a cell's text, or the link behind a text that stands for the person with this name.
// A link stays when its cell is typed over, so behind any other text it may be somebody else's.
func (c cell) addressText(name string) (string, error) {
	text, _, _ := strings.Cut(c.text(), ":::") // Google Contacts puts this before a contact's further addresses
	if c.links == nil || text == "" || strings.Contains(text, "@") {
		return text, nil
	}
	if len(c.links) > 1 {
		return "", fmt.Errorf("%.80q has links to both %.80s and %.80s: type the right address", text, c.links[0], c.links[1])
	}
	owner := wordsIn(cmp.Or(name, text))
	if slices.ContainsFunc(wordsIn(text), func(word string) bool { return !invitation.MatchString(word) && !slices.Contains(owner, word) }) {
		return "", fmt.Errorf("%.80q is not a mail address, and its link to %.80s may be left over: type the address", text, c.links[0])
	}
	return c.links[0], nil
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) })
}
