package letter

import "slices"

// withRecord puts a record that was asked for straight after the lead. That is done here, so that every kind of letter has it.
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
