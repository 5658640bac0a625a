package mailer

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/net/idna"
)

const (
	maxEmailBytes = 254
	maxNameBytes  = 200
)

// An Address is a mailbox and, if known, its owner's name.
type Address struct{ Name, Email string }

// String is the address as people write it, which ParseAddresses reads back. It
// is not encoded for a header.
func (a Address) String() string {
	switch {
	case a.Name == "":
		return a.Email
	case strings.ContainsAny(a.Name, `,"<>@\`):
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(a.Name) + `" <` + a.Email + ">"
	}
	return a.Name + " <" + a.Email + ">"
}

// ParseAddresses reads one or more of "ann@example.org" and
// "Ann <ann@example.org>", with commas between. Emails come back in lower case.
func ParseAddresses(list string) ([]Address, error) {
	var addresses []Address
	for _, text := range splitAddresses(list) {
		if text = cleanLine(text); text == "" {
			continue
		}
		address, ok := parseAddress(text)
		if !ok {
			return nil, fmt.Errorf("%q is not a mail address: write ann@example.org or Ann <ann@example.org>, "+
				"with commas between addresses and quotes around a name that has a comma", text)
		}
		addresses = append(addresses, address)
	}
	if len(addresses) == 0 {
		return nil, errors.New("no mail address given: write ann@example.org or Ann <ann@example.org>")
	}
	return addresses, nil
}

// splitAddresses cuts list at the commas outside quotes.
func splitAddresses(list string) (texts []string) {
	start, quoted := 0, false
	for i := 0; i < len(list); i++ {
		switch c := list[i]; {
		case c == '\\' && quoted:
			i++
		case c == '"':
			quoted = !quoted
		case c == ',' && !quoted:
			texts, start = append(texts, list[start:i]), i+1
		}
	}
	return append(texts, list[start:])
}

var (
	// A name may hold "@" only in quotes: otherwise a comma has been forgotten.
	namedAddress = regexp.MustCompile(`^(?:"((?:[^"\\]|\\.)*)"|([^<>@]*?)) ?< ?([^<> ]*) ?>$`)
	quotedPair   = regexp.MustCompile(`\\(.)`)
	wholeEmail   = regexp.MustCompile("(?i)^" + atom + `(\.` + atom + `)*@[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
	emailInText  = regexp.MustCompile(`(?i)[a-z0-9_][a-z0-9_.+='%&#-]*@[a-z0-9-]+(\.[a-z0-9-]+)*`)
)

const atom = "[a-z0-9!#$%&'*+/=?^_`{|}~-]+"

// parseAddress is more forgiving of names than net/mail is.
func parseAddress(text string) (Address, bool) {
	if m := namedAddress.FindStringSubmatch(text); m != nil {
		return newAddress(quotedPair.ReplaceAllString(m[1], "$1")+m[2], m[3])
	}
	return newAddress("", text)
}

func newAddress(name, email string) (Address, bool) {
	local, domain, _ := strings.Cut(email, "@")
	if ascii, err := idna.Lookup.ToASCII(domain); err == nil {
		email = local + "@" + ascii
	}
	if !isEmail(email) {
		return Address{}, false
	}
	return Address{Name: shortLine(name, maxNameBytes), Email: strings.ToLower(email)}, true
}

// isEmail accepts the addresses that any server can carry: ASCII, unquoted.
func isEmail(email string) bool {
	return len(email) <= maxEmailBytes && isASCII(email) && wholeEmail.MatchString(email)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
}

// scanEmails finds the addresses in text, however it is punctuated.
func scanEmails(text string) []string {
	return emailInText.FindAllString(strings.ToLower(text), -1)
}
