package parser_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"casefile/parser"
)

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func attributes(count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, " %x", i)
	}
	return all.String()
}

// The bound is on all that is allocated, so it holds whenever the collector runs.
func TestHugeHTMLIsReadOrRefusedInLittleMemory(t *testing.T) {
	const size, bound = 7 << 20, 16 << 20
	p, filled := mansionPlayer(t), func(part string) string { return strings.Repeat(part, size/len(part)) }
	hugeTag := "<p" + attributes(1_300_000) + ">"
	for name, c := range map[string]struct {
		markup string
		sure   bool
	}{
		"attributes":           {markup: hugeTag},
		"fewer attributes":     {markup: "<p" + attributes(300) + ">"},
		"end tag":              {markup: "</p" + attributes(1_300_000) + ">"},
		"tag name":             {markup: "<" + filled("a") + ">"},
		"style":                {markup: `<p style="` + filled("A ") + `">`},
		"comment":              {markup: "<!--" + filled("a") + "-->"},
		"script":               {markup: "<script>" + filled("a") + "</script>"},
		"entities":             {markup: filled("&amp;")},
		"one entity":           {markup: "&#" + filled("1") + ";"},
		"one line":             {markup: "<blockquote>" + filled(strings.Repeat("a", 1000)+"<b>") + "</blockquote>"},
		"nesting":              {markup: filled("<b>")},
		"in a quotation":       {markup: "<blockquote>" + hugeTag + "</blockquote>"},
		"in the earlier mail":  {markup: "<div id=divRplyFwdMsg>" + hugeTag, sure: true},
		"a pasted photograph":  {markup: `<img src="data:image/png;base64,` + filled("AAAA") + `">`, sure: true},
		"words like a picture": {markup: ";base64," + filled("no\n")},
	} {
		var u parser.Reading
		markup := "<div>move Hall</div>" + c.markup + "<div>thanks</div>"
		used := allocatedBy(func() { u = p.Read(p.FindWords("", "", markup, nil), parser.Situation{}) })
		refused := u.Certainty == parser.None && len(u.Problems) == 1 && u.Problems[0].Reason == parser.TooLong
		if used > bound || c.sure && (u.Certainty != parser.Sure || shortForm(u.Orders) != "move Hall") || !c.sure && !refused {
			t.Errorf("%s: %d KB, %s %v %v", name, used>>10, u.Certainty, u.Orders, u.Problems)
		}
	}
	if got := p.Read(p.FindWords("", "", hugeTag+"move Hall", nil), parser.Situation{}); len(got.Problems) != 1 || got.Problems[0].Reason != parser.TooLong {
		t.Errorf("a reply that starts with a huge tag gives %v", got)
	}
	if got := p.FindWords("", "move Hall", hugeTag+"move Hall", nil).Text; got != "move Hall" {
		t.Errorf("its plain part gives %q", got)
	}
}
