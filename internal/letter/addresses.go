package letter

// onlyAddressing reports whether the letter is about an address, and no game or league.
func (p *page) onlyAddressing() bool { return p.Addressing != nil && p.Case == nil && p.League == nil }
