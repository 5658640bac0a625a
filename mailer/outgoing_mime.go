package mailer

import (
	"crypto/rand"
	"encoding/base64"
	"mime"
	"slices"
	"strings"
)

// lineLength is the most that MIME allows in an encoded body.
const lineLength = 76

// An entity is a mail or a part of one, to be written.
type entity struct {
	headers []Header
	// appendBody ends with a line break, unless the body is empty.
	appendBody func(raw []byte) []byte
}

func (e entity) appendTo(raw []byte) []byte {
	for _, h := range e.headers {
		raw = appendHeader(raw, h)
	}
	return e.appendBody(append(raw, "\r\n"...))
}

// appendHeader folds a long value at its spaces.
func appendHeader(raw []byte, h Header) []byte {
	lineStart, first := len(raw), true
	raw = append(append(raw, h.Name...), ':')
	for word := range strings.FieldsSeq(h.Value) {
		if !first && len(raw)-lineStart+1+len(word) > lineLength {
			raw = append(raw, "\r\n"...)
			lineStart = len(raw)
		}
		raw, first = append(append(raw, ' '), word...), false
	}
	return append(raw, "\r\n"...)
}

// bundle joins parts as a kind of multipart, unless there is only one.
func bundle(kind string, parts ...entity) entity {
	if len(parts) == 1 {
		return parts[0]
	}
	boundary := rand.Text()
	return entity{[]Header{{"Content-Type", "multipart/" + kind + "; boundary=" + boundary}}, func(raw []byte) []byte {
		for _, p := range parts {
			raw = append(p.appendTo(append(raw, "--"+boundary+"\r\n"...)), "\r\n"...)
		}
		return append(raw, "--"+boundary+"--\r\n"...)
	}}
}

func textEntity(mediaType, text string) entity {
	headers := []Header{{"Content-Transfer-Encoding", "quoted-printable"}, {"Content-Type", mediaType + "; charset=UTF-8"}}
	return entity{headers, func(raw []byte) []byte { return appendQuotedPrintable(raw, text) }}
}

func fileEntity(disposition string, file Attachment, more ...Header) (entity, error) {
	mediaType, params, err := mime.ParseMediaType(file.MediaType)
	if err != nil {
		return entity{}, err
	}
	params["name"] = headerText(file.Name, maxNameBytes)
	headers := slices.Concat(
		[]Header{{"Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": params["name"]})}},
		more,
		[]Header{{"Content-Transfer-Encoding", "base64"}, {"Content-Type", mime.FormatMediaType(mediaType, params)}})
	return entity{headers, func(raw []byte) []byte {
		for line := range slices.Chunk(file.Data, lineLength/4*3) {
			raw = append(base64.StdEncoding.AppendEncode(raw, line), "\r\n"...)
		}
		return raw
	}}, nil
}

// appendQuotedPrintable copies whole stretches that need no escape, and so is
// several times quicker than the standard library's writer.
func appendQuotedPrintable(raw []byte, text string) []byte {
	for line := range strings.Lines(text) {
		line, ended := strings.CutSuffix(line, "\n")
		if !ended { // a soft break adds nothing to the text
			return append(appendQuotedLine(raw, line), "=\r\n"...)
		}
		raw = append(appendQuotedLine(raw, strings.TrimSuffix(line, "\r")), "\r\n"...)
	}
	return raw
}

func appendQuotedLine(raw []byte, line string) []byte {
	const width, digits = lineLength - len("="), "0123456789ABCDEF"
	for room := width; line != ""; {
		if room < len("=XX") {
			raw, room = append(raw, "=\r\n"...), width
		}
		n, most := 0, min(room, len(line))
		for n < most && ' ' <= line[n] && line[n] <= '~' && line[n] != '=' {
			n++
		}
		if n == len(line) && line[n-1] == ' ' { // a space at the end would be lost
			n--
		}
		if n > 0 {
			raw, line, room = append(raw, line[:n]...), line[n:], room-n
		} else {
			raw, line, room = append(raw, '=', digits[line[0]>>4], digits[line[0]&15]), line[1:], room-len("=XX")
		}
	}
	return raw
}
