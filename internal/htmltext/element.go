package htmltext

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// effect is what an element does to the text inside it.
type effect uint8

const (
	shows effect = iota
	quotes
	signs
	hides
	strikes
	preformats
	effectCount
)

// element is a start tag, reduced to what tells its purpose.
type element struct {
	tag    atom.Atom
	labels []string // its classes, id and name, in lower case
	style  string   // in lower case, without white space
	alt    string   // in brackets, as plain mail stands in for a picture
	hidden bool
	drafts bool // a link that writes a mail, as our buttons do

	attributes int
}

func readElement(tokens *html.Tokenizer) element {
	name, more := tokens.TagName()
	e := element{tag: atom.Lookup(name)}
	if string(name) == "signature" {
		e.labels = []string{"signature"}
	}
	for ; more && e.attributes <= MaxAttributes; e.attributes++ {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "class", "id", "name", "type", "data-marker", "data-smartmail":
			for label := range strings.FieldsSeq(strings.ToLower(string(value[:min(len(value), 300)]))) {
				e.labels = append(e.labels, withoutClientPrefix(label))
			}
		case "style":
			e.style = strings.Map(dropSpace, strings.ToLower(string(value)))
		case "href":
			e.drafts = bytes.HasPrefix(value, []byte("mailto:")) && bytes.Contains(value, []byte("body="))
		case "alt":
			e.alt = "[" + string(value) + "] "
		case "hidden":
			e.hidden = true
		}
	}
	return e
}

// withoutClientPrefix undoes the renaming in "x_signature" and "ydp1a2yahoo_quoted".
func withoutClientPrefix(label string) string {
	if start := strings.Index(label, "yahoo"); start > 0 {
		return label[start:]
	}
	return strings.TrimPrefix(label, "x_")
}

func dropSpace(r rune) rune {
	if r <= ' ' {
		return -1
	}
	return r
}

// Wrappers such as gmail_quote, moz-cite-prefix and AppleMailSignature are
// missing on purpose: their editors put what the person types inside them.
var (
	originalLabels = strings.Fields(`divrplyfwdmsg stopspelling zwchr __divider__ olk_src_body_section
		mail-editor-reference-message-container ms-outlook-mobile-reference-message outlookmessageheader
		_originalcontent original_msg_container moz-email-headers-table reply139content`)
	quoteLabels = strings.Fields(`cite quote quoted-content yahoo_quoted __quoted_text__ isreplycontent
		isforwardcontent ntes-mailmaster-quote mail-quote-collapse replybody1 forwardbody1
		history_container front-blockquote airmail_ext_on origbody quoted-text`)
	signatureLabels = strings.Fields(`signature gmail_signature gmail_signature_prefix moz-signature
		moz-txt-sig ms-outlook-mobile-signature composer_signature protonmail_signature_block
		yahoo-signature ymail_android_signature __sig_pre__ __sig_post__ _rc_sig zmail_signature_below
		messagesignaturesection tutanota_signature front-signature blackberry_signature bloop_sign
		io-ox-signature mb_sig k9mail-signature aqm-signature`)
)

func (e element) isLabelled(as []string) bool {
	return slices.ContainsFunc(e.labels, func(label string) bool { return slices.Contains(as, label) })
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// startsOriginal reports whether all that follows is the earlier message.
func (e element) startsOriginal() bool {
	wordHeader := e.tag == atom.Div && strings.Contains(e.style, "border-top:solid") &&
		strings.Contains(e.style, "padding:3.0pt0")
	return wordHeader || e.isLabelled(originalLabels)
}

func (e element) effect() effect {
	switch {
	case (e.tag == atom.Blockquote || e.isLabelled(quoteLabels)) && !e.isIndent():
		return quotes
	case e.isHidden(), e.drafts:
		return hides
	case e.isLabelled(signatureLabels):
		return signs
	case e.tag == atom.S, e.tag == atom.Strike, e.tag == atom.Del, strings.Contains(e.style, "line-through"):
		return strikes
	case e.tag == atom.Pre, e.tag == atom.Textarea, containsAny(e.style, "white-space:pre", "white-space:break-spaces"):
		return preformats
	}
	return shows
}

// isIndent knows the blockquote that a browser editor's indent button makes, and
// the one without a bar that Apple Mail wraps round a whole message.
func (e element) isIndent() bool {
	return strings.Contains(e.style, "border-left-style:none;color:inherit") ||
		len(e.labels) == 0 && strings.Contains(e.style, "border:none") && containsAny(e.style, "margin:00040px", "margin:0px0px0px40px")
}

func (e element) isHidden() bool {
	switch e.tag {
	// The head needs no entry: these are all that can hold text in it.
	case atom.Style, atom.Script, atom.Title, atom.Template, atom.Iframe, atom.Noscript, atom.Noembed,
		atom.Noframes, atom.Xmp, atom.Plaintext, atom.Select:
		return true
	}
	if e.hidden || e.style == "" {
		return e.hidden
	}
	style := ";" + strings.ReplaceAll(e.style, "!important", "") + ";"
	return containsAny(style, ";display:none;", ";visibility:hidden;", ";opacity:0;", ";mso-hide:all;", ";mso-list:ignore;") ||
		containsAny(style, ";max-height:0;", ";max-height:0px;") && strings.Contains(style, ";overflow:hidden;") ||
		e.tag == atom.Span && containsAny(style, ";font-size:0;", ";font-size:0px;") ||
		e.tag == atom.Span && strings.Contains(style, ";font-family:wingdings") // a picture that is stored as a letter
}

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Div, atom.P, atom.Blockquote, atom.Pre, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd,
		atom.Table, atom.Tr, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Center, atom.Address,
		atom.Section, atom.Article, atom.Header, atom.Footer, atom.Main, atom.Aside, atom.Figure, atom.Details:
		return true
	}
	return false
}
