package mailer

import (
	"regexp"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// microsoftID is what a host calls Microsoft's servers, which write no id.
const microsoftID = "microsoft"

// Authenticated reports whether our own provider vouches for the domain of From:
// whether the topmost Authentication-Results field with its id has a DMARC or
// DKIM pass aligned with that domain. The id "microsoft" names the field with no
// id that Microsoft 365 and Outlook.com write.
func (m Incoming) Authenticated(authservID string) bool {
	_, domain, hasSender := strings.Cut(m.From.Email, "@")
	if !hasSender || authservID == "" {
		return false
	}
	for _, field := range m.authenticationResults {
		if id, clauses, balanced := splitResults(field); strings.EqualFold(id, authservID) {
			return balanced && passesFor(clauses, domain)
		}
	}
	return false
}

// AuthServer returns the id in the topmost Authentication-Results field, or "".
func (m Incoming) AuthServer() string {
	if len(m.authenticationResults) == 0 {
		return ""
	}
	id, _, _ := splitResults(m.authenticationResults[0])
	return id
}

func splitResults(field string) (id string, clauses []string, balanced bool) {
	text, balanced := withoutComments(strings.ToLower(field))
	clauses = strings.Split(spacedEquals.ReplaceAllString(text, "="), ";")
	id, _, _ = strings.Cut(strings.TrimSpace(clauses[0]), " ") // a version may follow
	if strings.Contains(id, "=") {
		id = microsoftID
	}
	return id, clauses, balanced
}

var (
	spacedEquals = regexp.MustCompile(` += *`)
	plainValue   = regexp.MustCompile(`^[\w.@-]*$`)
)

// withoutComments removes comments, and quoted strings that hold more than a
// name. Both can carry the sender's own words, such as "; dmarc=pass".
func withoutComments(field string) (text string, balanced bool) {
	var out strings.Builder
	depth, quoteStart := 0, -1
	for i := 0; i < len(field); i++ {
		switch c := field[i]; {
		case c == '\\' && (depth > 0 || quoteStart >= 0):
			i++
		case quoteStart >= 0:
			if c != '"' {
				continue
			}
			if quoted := field[quoteStart:i]; plainValue.MatchString(quoted) {
				out.WriteString(quoted)
			} else {
				out.WriteByte('?')
			}
			quoteStart = -1
		case c == '(':
			depth++
		case c == ')':
			if depth--; depth < 0 {
				return out.String(), false
			}
			out.WriteByte(' ')
		case depth > 0:
		case c == '"':
			quoteStart = i + 1
		case c == '\t':
			out.WriteByte(' ')
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), depth == 0 && quoteStart < 0
}

func passesFor(clauses []string, domain string) bool {
	for _, clause := range clauses {
		words := strings.Fields(clause)
		if len(words) == 0 {
			continue
		}
		switch words[0] {
		case "dmarc=pass":
			if aligned(propertyDomain(words, "header.from="), domain) {
				return true
			}
		case "dkim=pass", "dkim/1=pass":
			if aligned(propertyDomain(words, "header.d=", "header.i="), domain) {
				return true
			}
		}
	}
	return false
}

// propertyDomain returns the domain in the first of the properties that is present.
func propertyDomain(words []string, properties ...string) string {
	for _, property := range properties {
		for _, word := range words {
			if value, found := strings.CutPrefix(word, property); found {
				return value[strings.LastIndexByte(value, '@')+1:]
			}
		}
	}
	return ""
}

// aligned is DMARC's relaxed alignment: both domains belong to one organization.
func aligned(a, b string) bool {
	ownerA, errA := publicsuffix.EffectiveTLDPlusOne(a)
	ownerB, errB := publicsuffix.EffectiveTLDPlusOne(b)
	return a == b || errA == nil && errB == nil && ownerA == ownerB
}
