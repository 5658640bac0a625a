// Package vocabulary holds the word lists of english.txt, which the order reader
// and the search for a sender's own words share.
package vocabulary

import (
	_ "embed"
	"iter"
	"strings"
)

//go:embed english.txt
var file string

// lists maps each list's title to its entries.
var lists, titles = parse(file)

func parse(text string) (lists map[string][]string, titles []string) {
	lists = map[string][]string{}
	title := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if rest, isTitle := strings.CutPrefix(line, "== "); isTitle {
			title, titles = rest, append(titles, rest)
		} else if line != "" && line[0] != '#' {
			lists[title] = append(lists[title], strings.Split(line, ", ")...)
		}
	}
	return lists, titles
}

// List returns the entries of a list. Titles are constants, so it panics on one that the file lacks.
func List(title string) []string {
	if lists[title] == nil {
		panic("vocabulary: english.txt has no list called " + title)
	}
	return lists[title]
}

// Family yields the lists titled "family: member", by member and in the file's order.
func Family(family string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		for _, title := range titles {
			if member, found := strings.CutPrefix(title, family+": "); found && !yield(member, lists[title]) {
				return
			}
		}
	}
}
