package mailer

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
)

// smallMail is the most that is downloaded before its size is known.
const smallMail = 1 << 20

// A listing is what is known of a mail before it is downloaded.
type listing struct {
	uid      imap.UID
	sequence uint32
	size     int64
	arrived  time.Time
}

// section is as much of the mail as is wanted.
func (l listing) section() *imap.FetchItemBodySection {
	if l.size <= MaxSize {
		return firstBytes(MaxSize + 1) // capped even so, as some servers only estimate sizes
	}
	header := firstBytes(maxHeaderBytes)
	header.Specifier = imap.PartSpecifierHeader
	return header
}

func firstBytes(n int64) *imap.FetchItemBodySection {
	return &imap.FetchItemBodySection{Peek: true, Partial: &imap.SectionPartial{Size: n}}
}

// lastBefore returns a UID up to which all mail is older than since, so that a
// mailbox with years of mail in it need not be listed.
func (m *mailbox) lastBefore(ctx context.Context, since time.Time) (imap.UID, error) {
	var recent []imap.UID
	err := m.connection.withTimeout(ctx, func() error {
		// SINCE compares whole days, in a time zone of the server's choosing.
		found, err := m.client.UIDSearch(&imap.SearchCriteria{Since: since.AddDate(0, 0, -2)}, nil).Wait()
		if err == nil {
			recent = found.AllUIDs()
		}
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("searching for recent mail: %w", err)
	}
	return max(slices.Min(append(recent, m.nextUID)), 1) - 1, nil
}

// list returns the mail with UIDs from first to last, in order.
func (m *mailbox) list(ctx context.Context, first, last imap.UID) ([]listing, error) {
	options := &imap.FetchOptions{UID: true, RFC822Size: true, InternalDate: true}
	found, err := m.collect(ctx, imap.UIDSet{{Start: first, Stop: last}}, options, 0)
	if err != nil {
		return nil, fmt.Errorf("listing mail: %w", err)
	}
	listed := make([]listing, len(found))
	for i, f := range found {
		listed[i] = f.listing
	}
	slices.SortFunc(listed, func(a, b listing) int { return cmp.Compare(a.uid, b.uid) })
	return listed, nil
}

// fetch downloads those of a batch that still exist, in order. A mail that is
// too large is always alone in its batch.
func (m *mailbox) fetch(ctx context.Context, batch []listing) (deliveries []Delivery, err error) {
	var uids imap.UIDSet
	var size int64
	for _, l := range batch {
		uids.AddNum(l.uid)
		size += l.size
	}
	fetched, err := m.download(ctx, uids, size, batch[0].section())
	if err != nil {
		return nil, err
	}
	for _, l := range batch {
		d, found := fetched[l.uid]
		if !found || len(d.Raw) == 0 {
			if d, found, err = m.fetchAgain(ctx, l.uid); err != nil {
				return nil, err
			}
		}
		if found {
			deliveries = append(deliveries, d)
		}
	}
	return deliveries, nil
}

// fetchSmall downloads a mail that has not been listed, if it exists and is small.
func (m *mailbox) fetchSmall(ctx context.Context, uid imap.UID) (d Delivery, found bool, err error) {
	fetched, err := m.download(ctx, imap.UIDSetNum(uid), smallMail, firstBytes(smallMail))
	d = fetched[uid]
	return d, len(d.Raw) > 0 && len(d.Raw) < smallMail, err
}

// fetchAgain looks into a mail that fetch did not bring: either it has been
// deleted, or the server names its UID after its body, and then the client
// recognizes it only by sequence number.
func (m *mailbox) fetchAgain(ctx context.Context, uid imap.UID) (d Delivery, exists bool, err error) {
	if err := m.refresh(ctx); err != nil {
		return d, false, err
	}
	listed, err := m.list(ctx, uid, uid)
	if err != nil || len(listed) == 0 {
		return d, false, err
	}
	l := listed[0]
	fetched, err := m.download(ctx, imap.SeqSetNum(l.sequence), l.size, l.section())
	if d, exists = fetched[uid]; err == nil && !exists {
		err = fmt.Errorf("the server lists mail %d but does not hand it over", uid)
	}
	return d, exists, err
}

func (m *mailbox) download(ctx context.Context, set imap.NumSet, size int64, section *imap.FetchItemBodySection) (map[imap.UID]Delivery, error) {
	options := &imap.FetchOptions{UID: true, InternalDate: true, BodySection: []*imap.FetchItemBodySection{section}}
	found, err := m.collect(ctx, set, options, min(size, section.Partial.Size))
	if err != nil {
		return nil, fmt.Errorf("fetching mail %s: %w", set, err)
	}
	fetched := make(map[imap.UID]Delivery, len(found))
	for _, f := range found {
		if f.raw == nil {
			continue // only a change of flags, or a mail just deleted
		}
		d := Delivery{UID: uint32(f.uid), Arrived: f.arrived, Raw: f.raw}
		if d.TooLarge = section.Specifier == imap.PartSpecifierHeader || len(f.raw) > MaxSize; d.TooLarge {
			head := f.raw[:min(len(f.raw), maxHeaderBytes)]
			d.Raw = bytes.Clone(head[:headerLength(head)])
		}
		fetched[f.uid] = d
	}
	return fetched, nil
}

// A response is what the server said of one mail.
type response struct {
	listing
	raw []byte // nil if it sent no body
}

// collect runs one FETCH. It does not use the client's Collect, which has no cap
// on size, and races with the client's reader when a body is cut short.
func (m *mailbox) collect(ctx context.Context, set imap.NumSet, options *imap.FetchOptions, size int64) (found []response, err error) {
	err = m.connection.withTransferTimeout(ctx, size, func() error {
		command := m.client.Fetch(set, options)
		for data := command.Next(); data != nil; data = command.Next() {
			r, err := readResponse(data)
			if err != nil {
				m.connection.abort()
				return err
			}
			found = append(found, r)
		}
		return command.Close()
	})
	return found, err
}

func readResponse(data *imapclient.FetchMessageData) (r response, err error) {
	r.sequence = data.SeqNum
	for item := data.Next(); item != nil; item = data.Next() {
		switch item := item.(type) {
		case imapclient.FetchItemDataUID:
			r.uid = item.UID
		case imapclient.FetchItemDataRFC822Size:
			r.size = item.Size
		case imapclient.FetchItemDataInternalDate:
			r.arrived = item.Time
		case imapclient.FetchItemDataBodySection:
			if item.Literal == nil {
				continue
			}
			r.raw = make([]byte, min(item.Literal.Size(), MaxSize+1))
			if _, err := io.ReadFull(item.Literal, r.raw); err != nil {
				return response{}, err
			}
		}
	}
	return r, nil
}
