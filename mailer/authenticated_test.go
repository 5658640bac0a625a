package mailer_test

import (
	"strings"
	"testing"
)

func TestAuthenticated(t *testing.T) {
	const next = "\nAuthentication-Results: "
	const idless = "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org; dmarc=pass action=none header.from=example.org"
	for _, c := range []struct {
		id, results string
		want        bool
	}{
		{"mx", "MX 1;\n\tdmarc = pass (p=NONE (nested)) header.from=Example.org", true},
		{"mx", `mx; spf=fail; dkim=pass header.d="mail.example.org"`, true},
		{"mx", "mx; dkim=fail header.d=example.net; dkim=pass header.i=@example.org", true},
		{"mx", "other; none" + next + "mx; dkim=pass header.d=example.org", true},
		{"mx", "mx; dkim=fail" + next + "mx; dkim=pass header.d=example.org", false},
		{"mx", "mx.other; dkim=pass header.d=example.org", false},
		{"mx", "mx; spf=pass smtp.mailfrom=example.org", false},
		{"mx", "mx; dmarc=pass", false},
		{"mx", "mx; dmarc=pass header.from=example.net", false},
		{"mx", "mx; dkim=pass header.d=org", false},
		{"mx", "mx; dkim=pass header.d=badexample.org", false},
		{"mx", "mx; dkim=pass header.i=example.org@example.net", false},
		{"mx", "mx; dkim=pass header.i=@example.org header.d=example.net", false},
		{"mx", "mx; spf=none (x; dmarc=pass header.from=example.org )", false},
		{"mx", `mx; spf=none (x\); dmarc=pass header.from=example.org )`, false},
		{"mx", "mx; spf=none (x); dmarc=pass header.from=example.org ; y)", false},
		{"mx", `mx; spf=none smtp.mailfrom="x\"; dmarc=pass header.from=example.org "@example.net`, false},
		{"microsoft", idless, true},
		{"microsoft", "dmarc=fail" + next + idless, false},
		{"microsoft", "microsoft; dmarc=fail" + next + idless, false},
		{"mx", idless, false},
		{"", idless, false},
	} {
		if got := read(t, fromAnn(next[1:]+c.results+"\n\n")).Authenticated(c.id); got != c.want {
			t.Errorf("id %q, %q: got %v", c.id, c.results, got)
		}
	}
}

func TestAuthenticatedAtMicrosoft(t *testing.T) {
	const (
		passed    = "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=example.org; dkim=pass header.d=example.org;dmarc=pass action=none header.from=example.org"
		failed    = "spf=fail smtp.mailfrom=example.org; dkim=none header.d=none;dmarc=fail action=none header.from=example.org"
		unsigned  = "dkim=none (message not signed) header.d=none;dmarc=none action=none header.from=example.org;"
		internal  = "\nX-MS-Exchange-Organization-AuthAs: Internal"
		anonymous = "\nX-MS-Exchange-Organization-AuthAs: Anonymous"
		older     = "\nAuthentication-Results: "
		newer     = older + "mx.microsoft.com 1; "
	)
	for fields, want := range map[string]bool{
		passed + anonymous:  true,
		unsigned + internal: true,

		failed + older + passed:              false,
		failed + newer + passed:              false,
		failed + internal:                    false,
		failed + newer + unsigned + internal: false,
		unsigned:                             false,
		unsigned + anonymous:                 false,
		unsigned + internal + anonymous:      false,
		"spf=none; " + unsigned + internal:   false,
		unsigned + "\nX-MS-Exchange-CrossTenant-AuthAs: Internal": false,
	} {
		for _, form := range []string{older, newer} {
			for _, id := range []string{"microsoft", "mx.microsoft.com"} {
				if got := read(t, fromAnn(form[1:]+fields+"\n\n")).Authenticated(id); got != want {
					t.Errorf("id %q, %q: got %v", id, form+fields, got)
				}
			}
		}
	}
	for _, header := range []string{older + "other; none" + newer + passed, internal} {
		if read(t, fromAnn(header[1:]+"\n\n")).Authenticated("microsoft") {
			t.Errorf("%q passed", header)
		}
	}
	if read(t, fromAnn(older[1:]+"mx; "+unsigned+internal+"\n\n")).Authenticated("mx") {
		t.Error("Exchange's mark counts at another provider")
	}
}

func TestAuthenticatedAtProvidersThatWriteManyIDs(t *testing.T) {
	const (
		pass     = "; dkim=pass header.d=example.org; dmarc=pass(p=NONE) header.from=example.org"
		received = "Received: from outside"
		fastmail = "mx2.messagingengine.com; x-csa=none|mx2.messagingengine.com; bimi=none|mx2.messagingengine.com; arc=none|"
		icloud   = "bimi.icloud.com; bimi=none|X-ARC-Info: none|arc.icloud.com; arc=none|"
		unsigned = icloud + "dmarc.icloud.com; dmarc=none|dkim-verifier.icloud.com; dkim=none|"
		relayed  = icloud + "dmarc.icloud.com; dmarc=none|dkim-verifier.icloud.com; dkim=pass header.d=relay.example|"
		signed   = "dkim-verifier.icloud.com; dkim=pass header.d=example.org|"
		spf      = "spf.icloud.com; spf=pass"
	)
	for _, c := range []struct {
		ids, fields string
		want        bool
	}{
		{"*.messagingengine.com messagingengine.com mx2.messagingengine.com MX5.messagingengine.com", received + "|" + fastmail + "mx2.messagingengine.com" + pass, true},
		{"*.icloud.com icloud.com bimi.icloud.com dmarc.icloud.com", icloud + "dmarc.icloud.com; dmarc=pass header.from=example.org", true},
		{"icloud.com dkim-verifier.icloud.com", icloud + "dmarc.icloud.com; dmarc=none|X-DMARC-Info: none|dkim-verifier.icloud.com; dkim=pass header.d=example.org", true},
		{"*.yahoo.com yahoo.com atlas216.free.mail.bf1.yahoo.com", "atlas101.free.mail.ne1.yahoo.com" + pass, true},
		{"*.example.net", "a.example.net; arc=none|b.example.net" + pass, true},
		{"icloud.com", relayed + signed + spf, true},
		{"icloud.com", relayed + "dkim-verifier.icloud.com; dkim=fail header.d=example.org|" + signed + spf, true},
		{"icloud.com", relayed + "dkim-verifier.icloud.com; dkim=fail header.d=example.org|" + spf, false},

		// In each of these the sender wrote the aligned signature's field, and any after it.
		{"icloud.com", relayed + signed + "X-Other: none", false},
		{"icloud.com", relayed + spf + "|" + signed + spf, false},
		{"icloud.com", relayed + received + "|" + signed + spf, false},
		{"icloud.com", relayed + "x.icloud.com; none|" + signed + spf, false},
		{"icloud.com", relayed + "dkim-verifier.icloud.com" + pass + "|" + spf, false},
		{"icloud.com", unsigned + signed + spf, false},

		// In each of these the sender wrote the last field.
		{"messagingengine.com mx5.messagingengine.com", fastmail + "mx2.messagingengine.com; dkim=none|mx5.messagingengine.com" + pass, false},
		{"messagingengine.com", fastmail + "mx2.messagingengine.com; spf=none|mx2.messagingengine.com" + pass, false},
		{"messagingengine.com", fastmail + received + "|mx2.messagingengine.com" + pass, false},
		{"messagingengine.com", fastmail + "other; none|mx2.messagingengine.com" + pass, false},
		{"icloud.com", icloud + "dmarc.icloud.com; dmarc=fail|dkim-verifier.icloud.com; dkim=pass header.d=example.org", false},
		{"icloud.com", icloud + "dmarc.icloud.com; dmarc=none|dmarc.icloud.com" + pass, false},
		{"icloud.com", icloud + "dmarc.icloud.com; dmarc=none|dkim-verifier.icloud.com; dkim=none|x.icloud.com; dkim=pass header.d=example.org", false},
		{"yahoo.com atlas9.yahoo.com", "atlas1.yahoo.com; dkim=unknown; dmarc=unknown|atlas9.yahoo.com" + pass, false},
		{"yahoo.com", "mx.google.com; none|atlas9.yahoo.com" + pass, false},
		{"yahoo.com", "notyahoo.com" + pass, false},
		{"yahoo.com", "yahoo.com.example.net" + pass, false},
		{"example.net mx.example.net", "other.example.net" + pass, false},
	} {
		var header string
		for field := range strings.SplitSeq(c.fields, "|") {
			if !strings.Contains(field, ": ") {
				header += "Authentication-Results: "
			}
			header += field + "\n"
		}
		for id := range strings.FieldsSeq(c.ids) {
			if got := read(t, header+fromAnn("\n")).Authenticated(id); got != c.want {
				t.Errorf("id %q, %q: got %v", id, c.fields, got)
			}
		}
	}
}

func TestTheTopmostResultsGiveTheServerAndAFailedDMARC(t *testing.T) {
	const next = "\nAuthentication-Results: "
	for _, c := range []struct {
		results, server string
		failed          bool
	}{
		{"mx; spf=pass; dmarc=fail (p=NONE) header.from=example.org", "mx", true},
		{"MX 1;\n\tDMARC = Fail", "mx", true},
		{"mx; dmarc=fail (never closed", "mx", true},
		{"mx; dmarc=fail" + next + "mx; dmarc=pass", "mx", true},
		{"spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=example.org; dkim=none;dmarc=fail action=none", "microsoft", true},
		{"dmarc=fail action=none header.from=example.org", "microsoft", true},
		{"mx; dmarc=pass" + next + "mx; dmarc=fail", "mx", false},
		{"mx; spf=fail; dkim=fail; dmarc=none", "mx", false},
		{"mx; arc=pass (i=1; dmarc=fail); dmarc=pass", "mx", false},
		{`mx; spf=none smtp.mailfrom="x\"; dmarc=fail "@example.org`, "mx", false},
		{"mx; spf=none smtp.mailfrom=dmarc=fail@example.org", "mx", false},
	} {
		if m := read(t, fromAnn(next[1:]+c.results+"\n\n")); m.AuthServer != c.server || m.FailedDMARC != c.failed {
			t.Errorf("%q: server %q, failed %v", c.results, m.AuthServer, m.FailedDMARC)
		}
	}
	if m := read(t, fromAnn("ARC-Authentication-Results: i=1; mx; dmarc=fail\n\n")); m.AuthServer != "" || m.FailedDMARC {
		t.Errorf("with no results: server %q, failed %v", m.AuthServer, m.FailedDMARC)
	}
}
