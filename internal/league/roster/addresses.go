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

func holdsAddress(text string) bool {
	return strings.Contains(text, "@") && anAddress.MatchString(text)
}

func isAddressList(text string) bool {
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

// leftOut returns a note for each row with an address that nobody in the roster has.
func leftOut(sheets []sheet, listed map[string]*listing) []string {
	var notes []string
	noted := map[string]bool{}
	isNew := func(text string) bool {
		for _, spelling := range []string{text, textOf(text), strings.TrimLeft(text, "'‘“.")} {
			if parsed, err := mailer.ParseAddresses(spelling); err == nil && listed[parsed[0].Email] != nil {
				return false
			}
		}
		return !noted[text]
	}
	for _, s := range sheets {
		for _, r := range s.records {
			var addresses []string
			for i, cell := range r.cells {
				for _, text := range anAddress.FindAllString(width.Fold.String(cell)+" "+r.links[i], -1) {
					if isNew(text) {
						addresses, noted[text] = append(addresses, text), true
					}
				}
			}
			if addresses != nil {
				notes = append(notes, r.at.String()+": left out, as not in an email column of the roster: "+strings.Join(addresses, ", "))
			}
		}
	}
	return notes
}
