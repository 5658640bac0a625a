package mailer

import (
	"cmp"
	"fmt"
	"net/mail"
	"strings"
)

// maxAddresseeBytes is as much as is read of To and Cc together: some hundreds of people.
const maxAddresseeBytes = 16 << 10

var errTooManyAddressees = fmt.Errorf("the mail has more than %d KB of addresses in To and Cc", maxAddresseeBytes>>10)

// readAddressees returns the people in the values of To and Cc, each once, and the first fault.
func readAddressees(values []string) (people []Address, bad error) {
	seen, room := map[string]bool{}, maxAddresseeBytes
	for _, value := range values {
		tooLong := len(value) >= room
		if tooLong { // half an address could be somebody else's
			value = value[:max(strings.LastIndexByte(value[:room], ','), 0)]
		}
		room = max(room-len(value)-len("Cc: \r\n"), 0) // even an empty field counts
		list, err := readAddressField(cleanLine(toUTF8([]byte(value), "")))
		for _, who := range list {
			if !seen[who.Email] {
				people, seen[who.Email] = append(people, who), true
			}
		}
		if tooLong {
			return people, cmp.Or(bad, errTooManyAddressees)
		}
		bad = cmp.Or(bad, err)
	}
	return people, bad
}

// readAddressField returns the sound addresses in a field, even with an error about another.
func readAddressField(text string) ([]Address, error) {
	parser := mail.AddressParser{WordDecoder: wordDecoder()}
	list, err := parser.ParseList(text) // which knows groups, comments and encoded words
	if err != nil {                     // Outlook shows a list with semicolons, and people paste it
		list, err = parser.ParseList(strings.ReplaceAll(text, ";", ","))
	}
	if err == nil {
		plain := make([]string, len(list))
		for i, who := range list {
			plain[i] = Address{Name: decodeField(who.Name), Email: who.Address}.String()
		}
		text = strings.Join(plain, ", ")
	}
	if text == "" {
		return nil, nil
	}
	people, err := ParseAddresses(text)
	if err != nil {
		for _, piece := range splitAddresses(strings.ReplaceAll(text, ";", ",")) {
			if who, faulty := readFrom([]string{piece}); who.Email != "" && !faulty {
				people = append(people, who)
			}
		}
	}
	return people, err
}
