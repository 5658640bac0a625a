package webmail

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// An item is a mail in the mailbox.
type item struct {
	*Mail
	Number int // from 1, in order of arrival
	Unread bool
	Note   string
	// Words is what was typed, if the mail is a reply.
	Words string
}

func (i item) isReply() bool { return i.Words != "" }

var subjectTag = regexp.MustCompile(`\s*\[[^\]]*\]`)

// Title is the item's line in the list: for a letter, its subject without the tags that name the game and carry the token.
func (i item) Title() string {
	if i.isReply() {
		return i.Words
	}
	return strings.TrimSpace(subjectTag.ReplaceAllString(i.Subject, ""))
}

// A mailbox holds one person's letters and replies. It only ever grows.
type mailbox struct {
	mu    sync.Mutex
	items []item
	grown chan struct{} // closed and replaced at each arrival
}

func newMailbox() *mailbox { return &mailbox{grown: make(chan struct{})} }

func (b *mailbox) add(letter item) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.push(letter)
}

// addOnceSent holds other mail back during send, so that an answer is never filed before its reply.
func (b *mailbox) addOnceSent(reply item, send func() error) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := send(); err != nil {
		return err
	}
	b.push(reply)
	return nil
}

func (b *mailbox) push(i item) {
	i.Number = len(b.items) + 1
	b.items = append(b.items, i)
	close(b.grown)
	b.grown = make(chan struct{})
}

func (b *mailbox) all() []item {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.items)
}

func (b *mailbox) last() item {
	items := b.all()
	return items[len(items)-1]
}

func (b *mailbox) markRead(number int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.items[number-1].Unread = false
}

// await reports whether a mail with a higher number came before ctx ended.
func (b *mailbox) await(ctx context.Context, after int) bool {
	for {
		b.mu.Lock()
		count, grown := len(b.items), b.grown
		b.mu.Unlock()
		if count > after {
			return true
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return false
		}
	}
}
