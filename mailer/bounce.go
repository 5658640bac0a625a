package mailer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	// maxNoticeBytes is as much of a machine's text, or of returned mail, as is searched.
	maxNoticeBytes     = 32 << 10
	maxDiagnosticBytes = 200
	mostSearchedParts  = 8
)

// A Report is what a bounce says. Anyone can forge one: believe it only if one
// of its MessageIDs is of a mail that was sent.
type Report struct {
	MessageIDs []string // candidates for the mail that came back, likeliest first
	Recipient  string
	Status     string // such as 5.1.1
	Diagnostic string // one clean, short line
	Delayed    bool   // only a warning of delay, or a notice of success: not a failure
	// Fault is AccountTrouble if the words point at the sender's account, Deferred
	// if the refusal is only for now, and otherwise Rejected.
	Fault Fault
}

const failureWords = `undeliver|non-?deliver|returned mail|returned to sender|failure notice|mail (system error|failure)|` +
	`delivery (has )?(fail|status|report|notification|problem|error|delayed|incomplete)|` +
	`(not|n't|unable to|failed to) (be |been )?deliver|user unknown|unknown user|no such (user|mailbox)|` +
	`unzustellbar|nicht zugestellt|non remis|non distribu|no se (puede|pudo) entregar|non recapitabile|onbestelbaar|` +
	`não (é|foi) possível entregar|не доставлено|недоставлен|не удается доставить|メールエラー|配信不能|配信できません|送信できません|退信|无法投递`

var (
	daemonSender     = regexp.MustCompile(`(^|[<" ])(mailer[-_]?daemon|mail[-_.]?daemon|mail[.-]delivery[.-](sub)?system)([@>" ]|$)|<>`)
	postmasterSender = regexp.MustCompile(`(^|[<" ])(post_?master|mail delivery (sub)?system)([@>" ]|$)`)
	failureWording   = regexp.MustCompile(failureWords)
	// No person starts a subject like this.
	bounceSubject = regexp.MustCompile(`^((undeliverable|unzustellbar|non remis|onbestelbaar|returned mail) ?:|` +
		`delivery status notification|undelivered mail returned to sender|mail delivery failed: returning)`)
	replySubject = regexp.MustCompile(`^(re|aw|sv|fwd?|wg|tr) ?:`)
)

func isBounce(m Incoming, root *part) bool {
	h := root.header
	from, subject := strings.ToLower(decodeField(h.Get("From"))), strings.ToLower(m.Subject)
	hasStatus := statusPart(root) != nil
	if h.keyword("Content-Type") == "multipart/report" {
		if kind := strings.ToLower(h.param("Content-Type", "report-type")); kind != "" {
			return strings.HasSuffix(kind, "delivery-status")
		}
		if hasStatus {
			return true
		}
	}
	if h.Has("X-Failed-Recipients") || bounceSubject.MatchString(subject) {
		return true
	}
	if hasMachineSubject(m) {
		return false
	}
	if daemonSender.MatchString(from) {
		return true
	}
	// A person may write from postmaster@, but then as a reply.
	postmaster := postmasterSender.MatchString(from) && !replySubject.MatchString(subject)
	if !postmaster && !hasMachineSender(h) && !isAutoSubmitted(h) {
		return false
	}
	if hasStatus || failureWording.MatchString(subject) {
		return true
	}
	// An auto-reply may well say that mail "will not be delivered", but names no address for it.
	notice := strings.ToLower(noticeText(m))
	return failureWording.MatchString(notice) && (postmaster || !isAutoSubmitted(h) && emailInText.MatchString(notice)) ||
		smtpRefusal.MatchString(notice)
}

func statusPart(root *part) *part {
	for _, p := range root.all() {
		if p.mediaType == "message/delivery-status" || p.mediaType == "message/global-delivery-status" {
			return p
		}
	}
	return nil
}

// excerpt returns the start of a leaf as text.
func excerpt(p *part) string {
	start := *p
	start.content = p.content[:min(len(p.content), maxNoticeBytes)]
	data, _ := start.decoded() // a bounce is read as far as it goes
	return withLF(toUTF8(data, p.header.param("Content-Type", "charset")))
}

var returnedCopy = regexp.MustCompile(`(?im)^[> ]*(received|return-path|from|message-id|dkim-signature):|` +
	`^\W*(original message|(this is|below (this line )?is) a copy)`)

// noticeText is what the mail system wrote, without the mail that it returns,
// whose words may be private.
func noticeText(m Incoming) string {
	text := prefix(m.Plain, maxNoticeBytes)
	if text == "" {
		text = visibleText(prefix(m.HTML, maxNoticeBytes))
	}
	if at := returnedCopy.FindStringIndex(text); at != nil {
		return text[:at[0]]
	}
	return text
}

var (
	returnedThread = regexp.MustCompile(`(?im)^references:(.*(?:\n[ \t].*)*)`)
	returnedID     = regexp.MustCompile(`(?im)^[> \t]*(?:x-)?(?:[a-z]+-original-|original-)?message-id:\s*(\S+)`)
	delayWording   = regexp.MustCompile(`\bdelay(ed)?\b|warning (message )?only|^warning:|still (waiting|being retried|trying)|` +
		`will (be tried again|be retried|retry|keep trying|continue (to try|trying))|not yet been delivered|` +
		`successful(ly)? (mail )?deliver|\((success|relay)\)`)
	finalWording = regexp.MustCompile(`permanent|giv(en|ing) up|gave up|(not|n't) (be )?(tr(y|ied) again|retr)`)
)

func readReport(m Incoming, root *part, body []byte) Report {
	notice := noticeText(m)
	status := notice // some systems write the fields of RFC 3464 into their text
	if p := statusPart(root); p != nil {
		status = excerpt(p)
	}
	fields := recipientFields(status)
	r := Report{MessageIDs: returnedIDs(m, root, body)}
	r.Recipient = failedRecipient(m, notice, fields.Get("Original-Recipient"), fields.Get("Final-Recipient"), root.header.Get("X-Failed-Recipients"))
	diagnostic := fields.Get("Diagnostic-Code")
	if kind, text, found := strings.Cut(diagnostic, ";"); found && !strings.Contains(kind, " ") {
		diagnostic = text
	}
	words := shortLine(cmp.Or(strings.TrimSpace(diagnostic), reasonIn(notice, r.Recipient)), maxReplyBytes)
	r.Diagnostic = shortLine(words, maxDiagnosticBytes)
	r.Status = statusIn(fields.Get("Status")+"\n"+words, notice)
	if action := fields.keyword("Action"); action != "" {
		r.Delayed = slices.Contains([]string{"delayed", "delivered", "deliverable", "relayed", "expanded"}, action)
	} else {
		all := strings.ToLower(m.Subject + " " + cleanLine(notice))
		r.Delayed = delayWording.MatchString(all) && !finalWording.MatchString(all) && !strings.HasPrefix(r.Status, "5")
	}
	r.Fault = bounceFault(r.Status+" "+words, notice)
	return r
}

// recipientFields picks one recipient's block from a delivery status (RFC 3464):
// the first that failed, or else the first.
func recipientFields(status string) (chosen header) {
	for block := range strings.SplitSeq(status, "\n\n") {
		fields := parseHeader([]byte(block))
		if fields.keyword("Action") == "failed" {
			return fields
		}
		if chosen.Len() == 0 && (fields.Has("Final-Recipient") || fields.Has("Original-Recipient")) {
			chosen = fields
		}
	}
	return chosen
}

func returnedIDs(m Incoming, root *part, body []byte) (ids []string) {
	var texts []string
	for _, p := range root.all() {
		if len(texts) < mostSearchedParts && (strings.HasPrefix(p.mediaType, "text/") || strings.HasPrefix(p.mediaType, "message/")) {
			texts = append(texts, excerpt(p))
		}
	}
	if root.isMultipart() { // a faulty one has text that is in none of its parts
		texts = append(texts, excerpt(&part{content: body}))
	}
	var thread []string // all that is left to go by, if a provider has replaced the Message-ID
	for _, text := range texts {
		for _, match := range returnedID.FindAllStringSubmatch(text, -1) {
			ids = append(ids, scanIDs(match[1])...)
		}
		if match := returnedThread.FindStringSubmatch(text); match != nil {
			thread = append(thread, scanIDs(match[1])...)
		}
	}
	// In-Reply-To, where a bounce has it, is the returned mail, and comes last in References.
	references := slices.Clone(m.References)
	slices.Reverse(references)
	return distinct(slices.Concat(ids, references, thread))
}

func failedRecipient(m Incoming, notice string, fields ...string) string {
	if named := scanEmails(strings.Join(fields, " ")); len(named) > 0 {
		return prefix(named[0], maxEmailBytes)
	}
	for _, email := range scanEmails(notice) {
		if (m.FaultyFrom || email != m.From.Email) && !postmasterSender.MatchString(email) && !slices.Contains(m.Recipients, email) {
			return prefix(email, maxEmailBytes)
		}
	}
	return ""
}
