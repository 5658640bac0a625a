package mailer

import (
	"bytes"
	"slices"
	"strings"
)

// isEncrypted reports whether the sender's words are out of our reach. An
// encrypted file attached to a readable mail does not make them so.
func isEncrypted(root *part, b body) bool {
	if root.header.keyword("Content-Class") == "rpmsg.message" {
		return true
	}
	for _, p := range root.all() {
		switch {
		case p.mediaType == "multipart/encrypted", p.mediaType == "application/x-microsoft-rpmsg-message":
			return true
		case len(b.simple) == 0 && (p.mediaType == "application/pgp-encrypted" || isPKCS7(p) && len(p.children) == 0):
			return true
		}
	}
	return slices.ContainsFunc(b.simple, func(p partText) bool {
		before, _, found := strings.Cut(p.text, "-----BEGIN PGP MESSAGE-----")
		if p.html {
			return found && !strings.Contains(before, "<blockquote")
		}
		return found && atLineStart(before)
	})
}

func atLineStart(before string) bool { return before == "" || strings.HasSuffix(before, "\n") }

// withoutClearSignature removes the armor of an inline PGP signature.
func withoutClearSignature(text string) string {
	before, rest, begun := strings.Cut(text, "-----BEGIN PGP SIGNED MESSAGE-----\n")
	if !begun || !atLineStart(before) {
		return text
	}
	_, rest, _ = strings.Cut("\n"+rest, "\n\n") // the armor's own header
	signed, rest, _ := strings.Cut(rest, "\n-----BEGIN PGP SIGNATURE-----")
	_, after, ended := strings.Cut(rest, "-----END PGP SIGNATURE-----")
	if !ended {
		return text
	}
	return before + strings.ReplaceAll("\n"+signed, "\n- ", "\n")[1:] + after
}

func isPKCS7(p *part) bool {
	return p.mediaType == "application/pkcs7-mime" || p.mediaType == "application/x-pkcs7-mime" ||
		p.mediaType == "application/octet-stream" && strings.EqualFold(p.filename(), "smime.p7m")
}

// unwrapSigned makes the content of opaque S/MIME signed-data a child of p. It
// checks no signature, and opens one wrapper a mail, as each is a copy in memory.
//
// The reader is our own, because deeply nested data overflowed the stack, or took exponential time or
// memory, in smallstep/pkcs7, go.mozilla.org/pkcs7 and go-asn1-ber. A replacement must pass TestSignedDataThatIsAllNesting.
func (r *treeReader) unwrapSigned(p *part, depth int) error {
	if r.unwrapped || !isPKCS7(p) || depth > 0 && !strings.EqualFold(p.filename(), "smime.p7m") {
		return nil
	}
	r.unwrapped = true
	data, _ := p.decoded() // the lengths inside show whether the content is all there
	wrapper := berReader{rest: data}
	if !wrapper.enter(berSequence) || !bytes.Equal(wrapper.take(berObjectID), []byte(signedDataID)) {
		return nil
	}
	content, ok := wrapper.signedContent()
	if !ok {
		return ErrDamaged
	}
	h, body, err := r.readHeader(content)
	if err != nil {
		return err
	}
	if h.Len() == 0 { // it begins with no header at all
		body = content
	}
	p.children = []*part{{header: h}}
	return r.readBody(p.children[0], bytes.NewReader(body), depth+1)
}

const (
	signedDataID = "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02" // 1.2.840.113549.1.7.2

	berInteger     = 0x02
	berOctets      = 0x04
	berObjectID    = 0x06
	berOctetChunks = 0x24
	berSequence    = 0x30
	berSet         = 0x31
	berExplicit    = 0xa0
)

// A berReader steps through ASN.1, once and without recursion. encoding/asn1
// refuses the indefinite lengths that mail clients write, and a short mail can
// hang or crash the PKCS#7 and BER libraries: see TestSignedDataThatIsAllNesting.
type berReader struct {
	rest   []byte
	length int // of the element last entered; 0 if indefinite
}

// signedContent reads a SignedData (RFC 5652, section 5) as far as its content.
func (b *berReader) signedContent() (content []byte, ok bool) {
	ok = b.enter(berExplicit) && b.enter(berSequence) && b.take(berInteger) != nil && b.take(berSet) != nil &&
		b.enter(berSequence) && b.take(berObjectID) != nil && b.enter(berExplicit)
	if !ok {
		return nil, false
	}
	if !b.enter(berOctetChunks) {
		content = b.take(berOctets)
		return content, content != nil
	}
	content = make([]byte, 0, len(b.rest))
	for chunk := b.take(berOctets); chunk != nil; chunk = b.take(berOctets) {
		content = append(content, chunk...)
	}
	// The signature follows: if nothing does, or half a chunk, the content was cut.
	return content, len(b.rest) > 0 && b.rest[0] != berOctets
}

// enter steps into the next element if it has this tag and is all there.
func (b *berReader) enter(tag byte) bool {
	if len(b.rest) < 2 || b.rest[0] != tag {
		return false
	}
	length, rest := uint64(b.rest[1]), b.rest[2:]
	if length >= 0x80 {
		digits := int(length - 0x80)
		if digits > min(4, len(rest)) {
			return false
		}
		length = 0
		for _, digit := range rest[:digits] {
			length = length<<8 | uint64(digit)
		}
		rest = rest[digits:]
	}
	if length > uint64(len(rest)) {
		return false
	}
	b.rest, b.length = rest, int(length)
	return true
}

// take returns the content of the next element, or nil if it is not that.
func (b *berReader) take(tag byte) []byte {
	if !b.enter(tag) {
		return nil
	}
	content := b.rest[:b.length]
	b.rest = b.rest[b.length:]
	return content
}
