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

// readFrom returns the address in the values of the From fields. sole is zero
// unless there is exactly one. likeliest also makes what it can of a faulty field.
func readFrom(values []string) (sole, likeliest Address) {
	if len(values) != 1 || len(values[0]) > maxFieldBytes {
		return Address{}, Address{}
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
		sole, _ = newAddress(list[0].Name, list[0].Address)
	} else if err != nil {
		sole, _ = parseAddress(text)
	}
	if likeliest = sole; sole.Email == "" {
		var bracketed bool
		likeliest, bracketed = salvageAddress(text)
		hasRival := slices.ContainsFunc(emailsAmongWords(text), func(email string) bool {
			_, domain, _ := strings.Cut(email, "@")
			return email != likeliest.Email && strings.Contains(domain, ".")
		})
		if !bracketed && strings.ContainsFunc(whole, isHidden) {
			return Address{}, Address{}
		} else if bracketed && !hasRival {
			sole = likeliest
		}
	}
	// Some clients put encoded words in quotes.
	sole.Name, likeliest.Name = decodeField(sole.Name), decodeField(likeliest.Name)
	return sole, likeliest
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
