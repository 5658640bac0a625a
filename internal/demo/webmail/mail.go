package webmail

import (
	"bytes"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/emersion/go-message"

	"casefile/internal/demo/scripted"
)

// A Mail is a letter or a reply, taken apart for showing.
type Mail struct {
	scripted.Letter
	HTML        string
	pictures    map[string][]byte // PNGs, by content id
	Attachments []attachment
}

type attachment struct {
	Name string
	data []byte
}

// Kind is the end of its name, such as PDF.
func (a attachment) Kind() string { return strings.ToUpper(strings.TrimPrefix(path.Ext(a.Name), ".")) }

// Open takes a mail apart.
func Open(raw []byte) (*Mail, error) {
	letter, letterErr := scripted.Open(raw)
	root, err := message.Read(bytes.NewReader(raw))
	if err := errors.Join(letterErr, err); err != nil {
		return nil, err
	}
	m := &Mail{Letter: letter, pictures: map[string][]byte{}}
	return m, root.Walk(func(_ []int, part *message.Entity, err error) error {
		if err != nil {
			return err
		}
		return m.take(part)
	})
}

func (m *Mail) take(part *message.Entity) error {
	// A part that lacks either field is plain text, which Letter has read.
	mediaType, _, _ := part.Header.ContentType()
	disposition, params, _ := part.Header.ContentDisposition()
	if strings.HasPrefix(mediaType, "multipart/") {
		return nil
	}
	data, err := io.ReadAll(part.Body)
	switch {
	case disposition == "attachment":
		m.Attachments = append(m.Attachments, attachment{params["filename"], data})
	case mediaType == "text/html":
		m.HTML = string(data)
	case mediaType == "image/png":
		m.pictures[strings.Trim(part.Header.Get("Content-ID"), "<>")] = data
	}
	return err
}
