package mailer

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"mime"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-message/textproto"
)

// maxFieldBytes is as much as is read of a field meant for people, such as Subject.
const maxFieldBytes = 4 << 10

// A header is the fields of a mail or of one of its parts.
type header struct{ textproto.Header }

// headerLength measures the header that data starts with, and its blank line.
func headerLength(data []byte) (n int) {
	for line := range bytes.Lines(data) {
		if n += len(line); isBlank(line) {
			break
		}
	}
	return n
}

func isBlank(line []byte) bool { return len(bytes.TrimRight(line, "\r\n")) == 0 }

func isContinuation(line []byte) bool { return line[0] == ' ' || line[0] == '\t' }

func isField(line []byte) bool {
	name, _, found := bytes.Cut(line, []byte(":"))
	name = bytes.TrimRight(name, " \t")
	return found && len(name) > 0 && !slices.ContainsFunc(name, func(c byte) bool { return c <= ' ' || c > '~' })
}

// parseHeader skips lines that are no field, such as an mbox "From " line, any
// of which would make go-message refuse the whole mail.
func parseHeader(block []byte) header {
	var sound bytes.Buffer
	keep := false
	for line := range bytes.Lines(block) {
		if !isContinuation(line) {
			keep = isField(line)
		}
		if keep {
			sound.Write(line)
		}
	}
	sound.WriteString("\r\n\r\n")
	fields, _ := textproto.ReadHeader(bufio.NewReaderSize(&sound, min(sound.Len(), 4096))) // an error leaves the fields before it
	return header{fields}
}

func (h header) isMail() bool {
	return slices.ContainsFunc([]string{"From", "To", "Subject", "Date", "Message-Id", "Received", "Return-Path", "Content-Type"}, h.Has)
}

// keyword returns the first word of a field in lower case: "text/plain" of a
// Content-Type, or "auto-replied" of "Auto-Replied (vacation)".
func (h header) keyword(field string) string { return firstWord(h.Get(field)) }

// affirms reports whether a field is there, and does not say no.
func (h header) affirms(field string) bool {
	return h.Has(field) && !slices.Contains([]string{"no", "false", "0"}, h.keyword(field))
}

// emails finds the addresses in all the fields with these names.
func (h header) emails(fields ...string) (emails []string) {
	for _, field := range fields {
		for _, value := range h.Values(field) {
			emails = append(emails, scanEmails(value)...)
		}
	}
	return emails
}

// RFC 5322 allows these names, which package time would take for UTC.
var namedZones = strings.NewReplacer(" EDT", " -0400", " EST", " -0500", " CDT", " -0500", " CST", " -0600",
	" MDT", " -0600", " MST", " -0700", " PDT", " -0700", " PST", " -0800")

// date is zero if the field is missing or unreadable.
func (h header) date() time.Time {
	date, _ := mail.ParseDate(namedZones.Replace(prefix(h.Get("Date"), maxFieldBytes)))
	return date
}

func firstWord(value string) string {
	value = strings.TrimLeft(value, `" `)
	if end := strings.IndexAny(value, "\";,( \t"); end >= 0 {
		value = value[:end]
	}
	return strings.ToLower(value)
}

var parameter = regexp.MustCompile(`([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;\s]*))`)

// param returns one parameter of a field, even if others are malformed.
func (h header) param(field, name string) string {
	value := prefix(h.Get(field), maxFieldBytes)
	if _, params, err := mime.ParseMediaType(value); err == nil && params[name] != "" {
		return params[name]
	}
	if !strings.Contains(strings.ToLower(value), name) {
		return ""
	}
	for _, m := range parameter.FindAllStringSubmatch(value, -1) {
		if key, _, _ := strings.Cut(m[1], "*"); strings.EqualFold(key, name) {
			return cmp.Or(m[2], strings.Trim(m[3], `"`))
		}
	}
	return ""
}

// decodeField turns a field's value into one clean line.
func decodeField(value string) string {
	value = toUTF8([]byte(prefix(value, maxFieldBytes)), "")
	if decoded, err := wordDecoder().DecodeHeader(value); err == nil {
		value = repairUTF8([]byte(decoded))
	}
	return cleanLine(value)
}

func wordDecoder() *mime.WordDecoder {
	return &mime.WordDecoder{CharsetReader: func(label string, input io.Reader) (io.Reader, error) {
		data, err := io.ReadAll(input)
		return strings.NewReader(toUTF8(data, label)), err
	}}
}

var messageID = regexp.MustCompile(`<([^<>]+)>|[^\s<>,;()"]+@[^\s<>,;()"]+`)

// scanIDs finds message ids with or without brackets, however they are separated.
func scanIDs(values ...string) (ids []string) {
	for _, value := range values {
		for _, m := range messageID.FindAllStringSubmatch(value, -1) {
			// Some clients fold a long id in the middle.
			id := strings.ReplaceAll(cleanLine(cmp.Or(m[1], m[0])), " ", "")
			if id != "" && len(id) <= maxValueBytes {
				ids = append(ids, id)
			}
		}
	}
	return ids
}
