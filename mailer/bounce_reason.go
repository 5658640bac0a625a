package mailer

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	smtpRefusal    = regexp.MustCompile(`\b[45]\d\d[ -]#?[45]\.\d{1,3}\.\d{1,3}\b`)
	smtpReply      = regexp.MustCompile(`(^|[\s:(\['"])[45][0-7]\d[ :-]+\D`)
	enhancedStatus = regexp.MustCompile(`(?:^|[^\d.])([245]\.[0-7]\.\d{1,3})(?:$|[^\d.]|\.(?:$|\s))`)
	reasonLabel    = regexp.MustCompile(`\b(because|reasons?|details|response)\b[^:]*:$`)
)

// reasonIn finds what went wrong in the text of a bounce that has no Diagnostic-Code.
// It prefers a server's own reply, then the words beside the address, where Exim and OpenSMTPD put them.
func reasonIn(notice, recipient string) string {
	var lines []string
	for line := range strings.Lines(notice) {
		if !strings.Contains(strings.ToLower(line), "subject:") { // our subject has the reader's token in it
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	first := func(matches func(string) bool) int {
		return slices.IndexFunc(lines, func(line string) bool { return matches(strings.ToLower(line)) })
	}
	for _, reply := range []*regexp.Regexp{smtpRefusal, smtpReply, enhancedStatus} {
		if at := first(reply.MatchString); at >= 0 {
			return paragraph(lines[at:])
		}
	}
	if at := first(func(line string) bool { return slices.Contains(scanEmails(line), recipient) }); at >= 0 {
		if reason := afterAddress(paragraph(lines[at:])); strings.ContainsFunc(reason, unicode.IsLetter) {
			return reason
		}
	}
	if at := first(reasonLabel.MatchString); at >= 0 {
		return paragraph(lines[at+1:])
	}
	for _, wording := range []*regexp.Regexp{failureWording, delayWording} {
		if at := first(wording.MatchString); at >= 0 {
			return paragraph(lines[at:])
		}
	}
	return ""
}

// paragraph joins the first run of lines that are not blank.
func paragraph(lines []string) string {
	text, _, _ := strings.Cut(strings.TrimSpace(strings.Join(lines, "\n")), "\n\n")
	return cleanLine(text)
}

// afterAddress drops an address that text starts with.
func afterAddress(text string) string {
	if at := emailInText.FindStringIndex(text); at != nil && !strings.ContainsFunc(text[:at[0]], unicode.IsLetter) {
		return strings.TrimLeft(text[at[1]:], ">:. ")
	}
	return text
}

// statusIn finds a status code such as 5.1.1. Many servers report every failure
// as 5.0.0 or 4.0.0, so any other failure code in the report itself says more.
func statusIn(report, notice string) string {
	for _, code := range enhancedStatus.FindAllStringSubmatch(report, -1) {
		if code[1][0] != '2' && !strings.HasSuffix(code[1], ".0.0") {
			return code[1]
		}
	}
	if code := enhancedStatus.FindStringSubmatch(report + "\n" + notice); code != nil {
		return code[1]
	}
	return ""
}
