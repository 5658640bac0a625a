package htmltext

import (
	"slices"
	"testing"
)

func TestLines(t *testing.T) {
	for markup, want := range map[string][]Line{
		"<p>a\n <b>b</b><br><br>c<hr>":                            {{Text: "a b"}, {}, {Text: "c"}, {Text: Rule}},
		"<pre>a  b\nc</pre>":                                      {{Text: "a  b"}, {Text: "c"}},
		"<table><tr><td>a<td>b</table>c":                          {{Text: "a b"}, {Text: "c"}},
		`a<blockquote>b</div></blockquote><div id=Signature>c`:    {{Text: "a"}, {Text: "b", Kind: Quoted}, {Text: "c", Kind: Signature}},
		`a <s>b</s> c`:                                            {{Kind: Struck}, {Text: "a c"}},
		`a<div id=divRplyFwdMsg>b</div>c`:                         {{Text: "a"}, {Kind: Original}, {Text: "b"}, {Text: "c"}},
		`<style>a</style><p hidden>b</p><img alt=c>d`:             {{Text: "d"}},
		`<a href="mailto:x?body=a">a</a><a href="mailto:x">b</a>`: {{Text: "b"}},
	} {
		if got := slices.Collect(Lines(markup)); !slices.Equal(got, want) {
			t.Errorf("%s gives %+v, want %+v", markup, got, want)
		}
		for range Lines(markup) {
			break // the runtime panics if a line follows
		}
	}
}

func TestLinesWithPictures(t *testing.T) {
	if got := slices.Collect(LinesWithPictures(`<img alt=like>Ann<img src=x>`)); !slices.Equal(got, []Line{{Text: "[like] Ann"}}) {
		t.Errorf("got %+v", got)
	}
}
