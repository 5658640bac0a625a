package ownwords

import (
	"strings"
	"testing"
)

func fill(layout string) string {
	return strings.NewReplacer("WROTE", asHTML(onWrote), "HEADERS", asHTML(headers), "LETTER", asHTML(turnLetter)).Replace(layout)
}

func TestClientsThatEncloseTheQuote(t *testing.T) {
	for client, layout := range map[string]string{
		"Gmail":       `<div class="gmail_quote"><div class="gmail_attr">WROTE<br></div><blockquote class="gmail_quote">LETTER</blockquote></div>`,
		"Apple":       `<div><blockquote type="cite">WROTE<br></blockquote></div><blockquote type="cite">LETTER</blockquote>`,
		"Thunderbird": `<div class="moz-cite-prefix">WROTE<br></div><blockquote type="cite"><pre>LETTER</pre></blockquote>`,
		"Yahoo":       `<div id="ydp1yahoo_quoted_2" class="ydp1yahoo_quoted"><div>WROTE</div><div>LETTER</div></div>`,
		"Proton":      `<div class="protonmail_quote">WROTE<br><blockquote type="cite">LETTER</blockquote></div>`,
		"Roundcube":   `<p id="reply-intro">WROTE</p><blockquote><div id="replybody1">LETTER</div></blockquote>`,
		"GMX":         `<div name="quote"><div>HEADERS</div><div name="quoted-content">LETTER</div></div>`,
		"163":         `<div class="ntes-mailmaster-quote"><table><tr><td>From</td><td>Casefile</td></tr></table>LETTER</div>`,
		"Spark":       `<div name="messageSignatureSection">Ada</div><div name="messageReplySection">WROTE<blockquote>LETTER</blockquote></div>`,
		"Superhuman":  `<div style="display: none">yes</div><div class="sh-quoted-content">WROTE<blockquote>LETTER</blockquote></div>`,
		"Tutanota":    `<div>3 Mar 2026, 09:14 by host@example.org:<br></div><blockquote class="tutanota_quote">LETTER</blockquote>`,
		"Zoho":        `<div class="zmail_extra_hr"></div><div class="zmail_extra">---- WROTE ---<br><blockquote id="blockquote_zmail">LETTER</blockquote></div>`,
		"stray ends":  `<b><div><p><blockquote></b></p></div></span>LETTER</blockquote>`,
		"nested":      `<blockquote><blockquote>yes</blockquote>LETTER</blockquote>`,
		"whole page":  `<blockquote><html><head><style>p{}</style></head><body>LETTER</body></html>no</blockquote>`,
	} {
		t.Run(client, func(t *testing.T) {
			checkExtract(t, "", "<div>move Hall</div>"+fill(layout)+"<div>help</div>", "move Hall\n\nhelp")
			checkExtract(t, "", fill(layout), "")
		})
	}
}

func TestClientsThatMarkOnlyItsStart(t *testing.T) {
	for client, layout := range map[string]string{
		"Outlook web":     `<hr><div id="x_divRplyFwdMsg">Casefile</div>LETTER`,
		"Outlook desktop": `<div style="border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0cm 0cm 0cm">Casefile</div>LETTER`,
		"Outlook Mac":     `<div id="mail-editor-reference-message-container">LETTER</div>`,
		"Zimbra":          `<hr id="zwchr">LETTER`,
		"BlackBerry":      `<div id="_originalContent">LETTER</div>`,
		"QQ":              `<div>------------------&nbsp;Original&nbsp;------------------</div>LETTER`,
		"Lotus Notes":     `<table><tr><td>From:<td>Casefile<tr><td>To:<td>Ada<tr><td>Date:<td>03/03/2026</table>LETTER`,
		"a bare rule":     `<hr>LETTER`,
		"a quote in ours": `<p>HEADERS</p><blockquote>Hello</blockquote>LETTER`,
		"never closed":    `<blockquote>LETTER`,
		"self-closed":     `<blockquote/>LETTER`,
		"comment":         `<!-- LETTER`,
	} {
		t.Run(client, func(t *testing.T) {
			checkExtract(t, "", "<div>move Hall</div>"+fill(layout), "move Hall")
		})
	}
}

func TestRendering(t *testing.T) {
	for markup, want := range map[string]string{
		"<p>M<span>ove\n  Hall</span></p><p>end":                                       "Move Hall\nend",
		"say a&nbsp; b &amp; &lt;c&gt;":                                                "say a  b & <c>",
		"<ol><li>move Hall<li>end</ol>":                                                "move Hall\nend",
		`<p><span style="mso-list:Ignore">o</span>pass`:                                "pass",
		"<pre>move Hall\nend\n&gt; yes</pre>":                                          "move Hall\nend",
		"<table><tr><td>move</td><td>Hall</td></tr><tr><td>end</td></tr></table>":      "move Hall\nend",
		`move <s>Study</s><del>Lounge</del> Hall`:                                      "move Hall",
		`<p style="text-decoration: line-through">end<p>pass`:                          "pass",
		`<head><title>yes</title><style>no</style><script>end</script></head>pass`:     "pass",
		`pa<div style="DISPLAY: none !important"><div>end</div><br></div>ss`:           "pass",
		`<div hidden>end</div><span style="font-size:0">no</span>pass`:                 "pass",
		`<div style="font-size:0"><div style="font-size:12px">pass</div></div>`:        "pass",
		`<img alt="end" style="display:none">pass`:                                     "pass",
		`<svg><title/></svg><div style="display:none"/>end`:                            "",
		`<blockquote style="margin:0 0 0 40px;border:none">pass</blockquote>`:          "pass",
		`<div id="AppleMailSignature">move Hall</div><div id=AppleMailSignature>end`:   "move Hall\nend",
		`<div class="moz-cite-prefix">pass</div>`:                                      "pass",
		`<div id="ms-outlook-mobile-signature">Library<br>Get Outlook for iOS</div>`:   "Library",
		`<div id="Signature">move Hall<br><br>Ada Quill<br>Show Manager</div>`:         "move Hall",
		`pass<div id="Signature">Move Hall</div>`:                                      "pass",
		`<div class="gmail_signature">Show Rope &amp; Rigging Ltd</div>`:               "",
		`<div class="gmail_signature">Ada<br>Move Hall<br>Sent from my iPhone</div>`:   "",
		`<div class="gmail_signature">Ada</div><div>pass</div>`:                        "pass",
		`<span class="gmail_signature_prefix">-- </span><br><div>Ada<br>Move Hall`:     "",
		`<p>CAUTION: external email. Do not click links.</p><hr><p>Library please</p>`: "Library please",
	} {
		checkExtract(t, "", markup, want)
	}
}

func TestDeepNestingKeepsTheQuoteIn(t *testing.T) {
	const depth = 100_000
	deep := strings.Repeat("<div><b>", depth) + "end" + strings.Repeat("</b></div>", depth)
	checkExtract(t, "", "pass<blockquote>"+deep+"yes</blockquote>help", "pass\n\nhelp")
}

func TestAnswerBelowAHugeQuote(t *testing.T) {
	checkExtract(t, strings.Repeat("> end\n>\n", 10*MaxLines)+"pass", "", "pass")
	checkExtract(t, "", "<blockquote>"+strings.Repeat("end<br>", 10*MaxLines)+"</blockquote>pass", "pass")
}

func TestReadingStopsAtTheLimits(t *testing.T) {
	checkExtract(t, strings.Repeat("chat\n", MaxLines-1), "", strings.TrimSpace(strings.Repeat("chat\n", MaxLines-1)))
	checkExtract(t, "pass\n"+strings.Repeat("a\n", MaxLines)+"No, wait", "", TooLong)
	checkExtract(t, "", "pass<br>"+strings.Repeat("a<br>", MaxLines)+"No, wait", TooLong)
	checkExtract(t, strings.Repeat("a\n", MaxLines-2)+"\n"+onWrote+"\n> end\npass", "", TooLong)
	checkExtract(t, strings.Repeat("é", maxUnquotedBytes)+onWrote+"\nend", "", TooLong)
	checkExtract(t, "pass\n\n"+headers+"\n"+strings.Repeat("end\n", 2*MaxLines), "", "pass")
}
