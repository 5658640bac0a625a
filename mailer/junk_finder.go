package mailer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
)

// A junkFinder finds the junk folder. It outlives a connection, because go-imap hangs up
// on a list of folders that it cannot read, as when one name is badly encoded.
type junkFinder struct {
	chosen     string           // by the host
	listed     []*imap.ListData // as far as the latest list could be read
	cannotList bool
	wasCut     bool // the connection was lost during the latest list
}

func usualJunkNames() []string {
	return []string{"Junk", "Spam", "Junk Email", "Junk E-mail", "Junk Mail", "Bulk", "Bulk Mail", "[Gmail]/Spam", "Спам"}
}

// find returns the folder's name, or "" if there is none. After an error, try again on a new connection.
func (f *junkFinder) find(ctx context.Context, m *mailbox) (string, error) {
	if f.chosen != "" {
		return f.chosen, nil
	}
	var err error
	if !f.cannotList {
		f.listed, err = m.listFolders(ctx)
		// One lost connection may be chance, and only a list can show a folder with an unusual name.
		cut := isCut(err)
		f.cannotList, f.wasCut = err != nil && !isRefusal(err) && (!cut || f.wasCut), cut
	}
	if err != nil && !isRefusal(err) {
		return "", fmt.Errorf("listing folders: %w", err)
	}
	for _, isJunk := range []func(*imap.ListData) bool{isMarkedJunk, isNamedJunk} {
		if i := slices.IndexFunc(f.listed, isJunk); i >= 0 {
			return f.listed[i].Mailbox, nil
		}
	}
	if f.cannotList || err != nil {
		return m.guessJunk(ctx)
	}
	return "", nil
}

func isCut(err error) bool {
	_, network := errors.AsType[*net.OpError](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, os.ErrDeadlineExceeded)
}

// listFolders returns the folders that can be opened: with an error, those that came before it.
// If the server can list the marked folders alone, and one is for junk, it leaves out the rest.
func (m *mailbox) listFolders(ctx context.Context) (folders []*imap.ListData, err error) {
	list := func(options *imap.ListOptions) error {
		folders, err = m.client.List("", "*", options).Collect()
		folders = slices.DeleteFunc(folders, func(f *imap.ListData) bool { return slices.Contains(f.Attrs, imap.MailboxAttrNoSelect) })
		return err
	}
	err = m.connection.withTimeout(ctx, func() error {
		if !m.caps.Has(imap.CapSpecialUse) || !m.caps.Has(imap.CapListExtended) {
			return list(nil)
		}
		err := list(&imap.ListOptions{SelectSpecialUse: true, ReturnSpecialUse: true})
		if isRefusal(err) || err == nil && !slices.ContainsFunc(folders, isMarkedJunk) {
			return list(nil)
		}
		return err
	})
	return folders, err
}

func isMarkedJunk(f *imap.ListData) bool { return slices.Contains(f.Attrs, imap.MailboxAttrJunk) }

func isNamedJunk(f *imap.ListData) bool {
	name := strings.TrimPrefix(strings.ToLower(f.Mailbox), "inbox"+string(f.Delim))
	return slices.ContainsFunc(usualJunkNames(), func(usual string) bool { return strings.EqualFold(name, usual) })
}

// guessJunk asks about each of the usual names in turn.
func (m *mailbox) guessJunk(ctx context.Context) (string, error) {
	underInbox := []string{"INBOX.Junk", "INBOX.Spam", "INBOX.spam", "INBOX/Junk", "INBOX/Spam"}
	for _, name := range slices.Concat(usualJunkNames(), []string{"junk", "spam"}, underInbox) {
		if _, err := m.endOf(ctx, name); err == nil {
			return name, nil
		} else if !isRefusal(err) {
			return "", err
		}
	}
	return "", nil
}
