package spam_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"casefile/internal/letter"
	"casefile/internal/notice"
	"casefile/internal/test/tool"
	"casefile/mailer"
)

// gtube is a string that SpamAssassin always takes for spam.
const gtube = "XJS*C4JDBQADN1.NSBN3*2IDNEN*GTUBE-STANDARD-ANTI-UBE-TEST-EMAIL*C.34X"

func TestEachKindOfLetterScoresZeroFromAPrivateDomain(t *testing.T) {
	tool.Need(t, "spamassassin")
	letters := oneOfEachKind()
	names := slices.Sorted(maps.Keys(letters))
	var mails []mailer.Outgoing
	for _, name := range names {
		mails = append(mails, letters[name])
	}
	// A SpamAssassin with no rules would give everything 0. So one mail is real spam.
	spam := mails[0]
	spam.Text += gtube
	verdicts := score(t, append(mails, spam))
	if control := verdicts[len(names)]; control.points < 5 {
		t.Fatalf("spam scored %+v", control)
	}
	for i, name := range names {
		if t.Logf("%s: %q %+v", name, mails[i].Subject, verdicts[i]); verdicts[i].points > 0 {
			t.Errorf("%s scored %+v:\n%s", name, verdicts[i], mails[i].Text)
		}
	}
}

// oneOfEachKind keeps a letter for each mixture of sections, question and attachments.
func oneOfEachKind() map[string]mailer.Outgoing {
	writer := must(letter.NewWriter(letter.Settings{From: mailer.Address{Name: "Casefile", Email: ownAddress}}, slog.New(slog.DiscardHandler)))
	letters := map[string]mailer.Outgoing{}
	for _, n := range samples() {
		mail := must(writer.Write(n, "k4hq8vzr2wnc6tdj3x", now()))
		mail.MessageID = "m7c2xw9fqn5tb3hzr8k@example.org" // a random one could give each run its own score
		name := fmt.Sprintf("%v asking %s, with %d pictures and %d files", kindsIn(n), n.Asks(), len(mail.Pictures), len(mail.Attachments))
		if slices.ContainsFunc(notice.All[notice.Answer](n), notice.Answer.Refused) {
			name += ", refusing"
		}
		letters[name] = mail
	}
	return letters
}

// verdict is SpamAssassin's score, to the tenth that it reports, and the rules that gave it.
type verdict struct {
	points float64
	rules  string
}

// score runs SpamAssassin once, since it is slow to start, with no network and nothing learnt.
func score(t *testing.T, mails []mailer.Outgoing) (verdicts []verdict) {
	t.Helper()
	dir := t.TempDir()
	args := []string{"--local", "--nocreate-prefs", "--cf=use_bayes 0", "--cf=dns_available no", "--cf=report_safe 0", "--cf=fold_headers 0",
		"--cf=add_header all Verdict _SCORE_ _TESTSSCORES_"}
	for i, mail := range mails {
		path := filepath.Join(dir, fmt.Sprintf("%03d.eml", i))
		check(os.WriteFile(path, asReceived(mail), 0o600))
		args = append(args, path)
	}
	var complaints bytes.Buffer
	command := exec.CommandContext(t.Context(), "spamassassin", args...)
	command.Env, command.Stderr = append(os.Environ(), "HOME="+dir), &complaints
	marked, err := command.Output()
	for _, match := range regexp.MustCompile(`(?m)^X-Spam-Verdict: (\S+) (\S+)`).FindAllStringSubmatch(string(marked), -1) {
		verdicts = append(verdicts, verdict{must(strconv.ParseFloat(match[1], 64)), match[2]})
	}
	if err != nil || len(verdicts) != len(mails) {
		t.Fatalf("spamassassin scored %d mails of %d: %v\n%s", len(verdicts), len(mails), err, &complaints)
	}
	return verdicts
}

// asReceived adds what the reader's server would. Without a relay, SpamAssassin leaves out its rules for mail from outside.
// The relay's address is one that is kept for benchmarks, since those for documentation cost points.
func asReceived(mail mailer.Outgoing) []byte {
	trace := fmt.Sprintf("Return-Path: <%s>\r\nReceived: from mail.example.org (mail.example.org [198.18.0.25])\r\n"+
		"\tby mx.example.net (Postfix) with ESMTPS id 4F2B81C0A3\r\n\tfor <%s>; %s\r\n", ownAddress, mail.To.Email, now().Format(time.RFC1123Z))
	return append([]byte(trace), must(mail.Render())...)
}
