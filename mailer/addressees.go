package mailer

import (
	"net/mail"
	"strings"
)

// Addressees returns the people in To and Cc, with their names, each once.
// Its error names an address that no letter could be sent to.
func (m Incoming) Addressees() ([]Address, error) {
	var people []Address
	seen := map[string]bool{}
	parser := mail.AddressParser{WordDecoder: wordDecoder()}
	for _, value := range m.addressees {
		text := cleanLine(toUTF8([]byte(value), ""))
		if text == "" {
			continue
		}
		if list, err := parser.ParseList(text); err == nil { // which knows groups, comments and encoded words
			plain := make([]string, len(list))
			for i, who := range list {
				plain[i] = Address{Name: decodeField(who.Name), Email: who.Address}.String()
			}
			if text = strings.Join(plain, ", "); text == "" {
				continue
			}
		}
		list, err := ParseAddresses(text)
		if err != nil {
			return nil, err
		}
		for _, who := range list {
			if !seen[who.Email] {
				people, seen[who.Email] = append(people, who), true
			}
		}
	}
	return people, nil
}
