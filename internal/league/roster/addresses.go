package roster

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"casefile/mailer"
)

const addressShape = `[^\s<>()\[\],;:"/|@]+@[^\s<>()\[\],;:"/|@&?!']*[\pL\pN]`

var (
	anAddress = regexp.MustCompile(addressShape)
	mailto    = regexp.MustCompile(`(?i)\bmailto: ?`)
	// nextPerson needs a mark between a name and an address: "ann lee@example.org" may be a slip for one address.
	nextPerson = regexp.MustCompile(`^(?:[\s,;/|]|(?:and|or|&|\+) )*(?:` +
		`(` + addressShape + `)\.?(?: ?\(([^()@]*)\))?` +
		`|([^@]*?) ?[<(\[] ?(` + addressShape + `) ?[>)\]]` +
		`|([^@]*?)(?:: ?| [-–—] )(` + addressShape + `)\.?)`)
)

func (c cell) hasAddress() bool {
	return c.links != nil || strings.Contains(c.shown, "@") && anAddress.MatchString(c.shown)
}

// isAddresses reports whether a cell holds addresses and nothing else, or links to one.
func (c cell) isAddresses() bool {
	text, _ := c.addressText("")
	_, err := addressesIn(text)
	return err == nil
}

// addressesIn reads a cell that holds addresses, perhaps with names, and nothing else.
func addressesIn(text string) ([]mailer.Address, error) {
	text = mailto.ReplaceAllString(text, "")
	people, refusal := mailer.ParseAddresses(strings.ReplaceAll(text, ";", ","))
	if refusal == nil {
		return people, nil
	}
	for people == nil || strings.Trim(text, " ,;.") != "" {
		m := nextPerson.FindStringSubmatch(text)
		if m == nil {
			return nil, refusal
		}
		one, err := mailer.ParseAddresses(cmp.Or(m[1], m[4], m[6]))
		if err != nil {
			return nil, err
		}
		one[0].Name = strings.Trim(cmp.Or(m[2], m[3], m[5]), `" `)
		people, text = append(people, one[0]), text[len(m[0]):]
	}
	return people, nil
}

// noteLeftOut tells of each address in the file that nobody in the roster has.
func (l *loader) noteLeftOut(sheets []sheet) {
	noted := map[string]bool{}
	for _, s := range sheets {
		for _, r := range s.records {
			for _, c := range r.cells {
				for _, text := range anAddress.FindAllString(width.Fold.String(c.text())+" "+strings.Join(c.links, " "), -1) {
					if email := strings.ToLower(text); l.listed[email].team == nil && !noted[email] {
						noted[email] = true
						l.note(r.at, "%.80s is left out, as no member's own address", text)
					}
				}
			}
		}
	}
}
