package mailer

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// microsoftID is what a host calls Microsoft's servers, which write either no id or microsoftServer.
const (
	microsoftID     = "microsoft"
	microsoftServer = "mx.microsoft.com"
)

// The ids of iCloud's last fields, in the order that it writes them.
const (
	iCloudDKIM = "dkim-verifier.icloud.com"
	iCloudSPF  = "spf.icloud.com"
)

// Authenticated reports whether our own provider vouches for the domain of From:
// whether its Authentication-Results have a DMARC or DKIM pass aligned with that domain.
//
// For a plain id, only the topmost field with that id counts. For "microsoft", only the topmost of all does.
// For an id like "*.example.org", the fields at the very top with ids in that domain count,
// down to the one that gives the verdict. AuthName says which ids stand for such a domain.
func (m Incoming) Authenticated(authservID string) bool {
	_, domain, hasSender := strings.Cut(m.From.Email, "@")
	if !hasSender || authservID == "" {
		return false
	}
	if AuthName(authservID) == microsoftID {
		return m.passesAtMicrosoft(domain)
	}
	if provider, many := strings.CutPrefix(AuthName(authservID), "*."); many {
		return passesAtTop(m.authenticationResults, provider, domain)
	}
	for _, field := range m.authenticationResults {
		if id, clauses, balanced := splitResults(field.value); strings.EqualFold(id, authservID) {
			return balanced && passesFor(clauses, domain)
		}
	}
	return false
}

// AuthName returns the name under which Authenticated knows the provider that
// writes an id. Fastmail, iCloud and Yahoo each write many.
func AuthName(id string) string {
	if id = strings.ToLower(id); id == microsoftServer {
		return microsoftID
	}
	for _, provider := range []string{"messagingengine.com", "icloud.com", "yahoo.com"} {
		if inDomain(id, provider) {
			return "*." + provider
		}
	}
	return id
}

func inDomain(name, domain string) bool { return strings.HasSuffix("."+name, "."+domain) }

// A resultsField is one Authentication-Results field.
type resultsField struct {
	value string
	hop   int // how many Received fields are above it
}

func resultsFields(h header) (found []resultsField) {
	hop := 0
	for fields := h.Fields(); fields.Next(); {
		switch strings.ToLower(fields.Key()) {
		case "received":
			hop++
		case "authentication-results":
			found = append(found, resultsField{fields.Value(), hop})
		}
	}
	return found
}

// passesAtMicrosoft also takes mail from inside the mailbox's own tenant, which is not
// signed, as its sender has logged in. Mail from outside always has a result for SPF.
func (m Incoming) passesAtMicrosoft(domain string) bool {
	if len(m.authenticationResults) == 0 {
		return false
	}
	id, clauses, balanced := splitResults(m.authenticationResults[0].value)
	fromColleague := m.markedInternal && hasResult(clauses, "dmarc=none") && !hasResult(clauses, "spf=")
	return balanced && AuthName(id) == microsoftID && (fromColleague || passesFor(clauses, domain))
}

// isMarkedInternal reads a field that Exchange removes from all mail that comes from outside, before it writes its own.
func isMarkedInternal(h header) bool {
	const field = "X-MS-Exchange-Organization-AuthAs"
	return h.Has(field) && !slices.ContainsFunc(h.Values(field), func(value string) bool { return firstWord(value) != "internal" })
}

// passesAtTop must stop before the sender's own fields, which may follow the
// provider's at once, under ids that it does not strip. Providers report DKIM and
// SPF last, so either ends the search, as does a second or a failed DMARC. Only
// iCloud gives each signature a field of its own.
func passesAtTop(fields []resultsField, provider, domain string) bool {
	hadDMARC := false
	for at, field := range fields {
		id, clauses, balanced := splitResults(field.value)
		reports := func(result string) bool { return hasResult(clauses, result) }
		switch {
		case !balanced, !inDomain(id, provider), field.hop != fields[0].hop, hadDMARC && reports("dmarc="):
			return false
		case passesFor(clauses, domain):
			return true
		case id == iCloudDKIM:
			return passesAmongSignatures(fields[at:], domain)
		case reports("dkim="), reports("dkim/"), reports("spf="), reports("dmarc=fail"):
			return false
		}
		hadDMARC = hadDMARC || reports("dmarc=")
	}
	return false
}

// passesAmongSignatures reads iCloud's run of DKIM fields. It counts only if iCloud's
// SPF field closes it, since the sender's own fields all come after that one.
func passesAmongSignatures(fields []resultsField, domain string) bool {
	passed := false
	for _, field := range fields {
		id, clauses, balanced := splitResults(field.value)
		switch {
		case !balanced, field.hop != fields[0].hop:
			return false
		case id == iCloudSPF:
			return passed && hasResult(clauses, "spf=")
		case id != iCloudDKIM, hasResult(clauses, "dkim=none"), hasResult(clauses, "dmarc="):
			return false
		}
		passed = passed || passesFor(clauses, domain)
	}
	return false
}

func hasResult(clauses []string, result string) bool {
	return slices.ContainsFunc(clauses, func(c string) bool { return strings.HasPrefix(strings.TrimSpace(c), result) })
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
