package mailer

import (
	"net/mail"
	"regexp"
	"slices"
	"strings"
)

var (
	inBrackets = regexp.MustCompile(`< ?(?i:mailto:)?([^<> ]+) ?>`)
	bareWord   = regexp.MustCompile(`[^ <>,;:()"\[\]]+`)
)

// readFrom returns the likeliest address in the values of the From fields, and
// whether it had to be salvaged.
func readFrom(values []string) (from Address, faulty bool) {
	if len(values) != 1 || len(values[0]) > maxFieldBytes {
		return Address{}, false
	}
	// Removing hidden characters could make one address into another.
	whole := toUTF8([]byte(values[0]), "")
	text := cleanLine(strings.Map(func(r rune) rune {
		if isHidden(r) {
			return ' '
		}
		return r
	}, whole))
	parser := mail.AddressParser{WordDecoder: wordDecoder()}
	list, err := parser.ParseList(text)
	if err == nil && len(list) == 1 {
		from, _ = newAddress(list[0].Name, list[0].Address)
	} else if err != nil {
		from, _ = parseAddress(text)
	}
	if from.Email == "" {
		var bracketed bool
		if from, bracketed = salvageAddress(text); from.Email == "" || !bracketed && strings.ContainsFunc(whole, isHidden) {
			return Address{}, false
		}
		faulty = !bracketed || hasRival(text, from.Email)
	}
	from.Name = decodeField(from.Name) // some clients put encoded words in quotes
	return from, faulty
}

// hasRival reports whether text holds another address that could be real.
func hasRival(text, email string) bool {
	return slices.ContainsFunc(emailsAmongWords(text), func(other string) bool {
		_, domain, _ := strings.Cut(other, "@")
		return other != email && strings.Contains(domain, ".")
	})
}

// salvageAddress takes the only address in angle brackets, whatever stands
// round it, or failing any, the only address among the words.
func salvageAddress(text string) (address Address, bracketed bool) {
	for _, at := range inBrackets.FindAllStringSubmatchIndex(text, -1) {
		next, ok := newAddress(strings.Trim(text[:at[0]], ` "<`), text[at[2]:at[3]])
		if ok && bracketed && next.Email != address.Email {
			return Address{}, false
		} else if ok && !bracketed {
			address, bracketed = next, true
		}
	}
	if strings.EqualFold(address.Name, address.Email) {
		address.Name = ""
	}
	if emails := emailsAmongWords(text); !bracketed && len(emails) == 1 {
		address.Email = emails[0]
	}
	return address, bracketed
}

func emailsAmongWords(text string) (emails []string) {
	for _, word := range bareWord.FindAllString(text, -1) {
		if address, ok := newAddress("", word); ok {
			emails = append(emails, address.Email)
		}
	}
	return distinct(emails)
}
