package mailer_test

import "testing"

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
