package letter

import "slices"

// withRecord puts a record that was asked for straight after the lead. That is done here,
// and not by each kind of letter, so that it is never missing from a host's own wording.
func (p *page) withRecord(blocks []block) ([]block, error) {
	if p.Record == nil {
		return blocks, nil
	}
	text, err := p.wording.render("record", p)
	at := slices.IndexFunc(blocks, func(b block) bool { return b.kind == heading })
	if at < 0 {
		at = len(blocks)
	}
	return slices.Insert(blocks, at, p.wording.marker.blocks(text)...), err
}
