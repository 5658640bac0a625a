package mailrig

import (
	_ "embed" // for the configs
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"casefile/internal/test/server"
)

// Debian will not install these beside Dovecot and Postfix, so .ci/install only unpacks them.
const (
	unpacked    = "/opt/casefile-test"
	cyrus       = unpacked + "/usr/lib/cyrus/bin/master"
	setPassword = unpacked + "/usr/sbin/saslpasswd2"
	exim        = unpacked + "/usr/sbin/exim4"
	// eximUser runs Cyrus too, so that each can use the other's files.
	eximUser = "Debian-exim"
)

// CyrusUser has the one mailbox that Cyrus keeps, and the one IMAP login. Its
// folders have names like INBOX.Spam. Exim puts everybody else's mail in MailRoot.
const CyrusUser = "clue@example.org"

var (
	//go:embed config/cyrus-imapd.conf
	cyrusConfig string
	//go:embed config/cyrus-services.conf
	cyrusServices string
	//go:embed config/exim.conf
	eximConfig string
)

// StartCyrusAndExim runs those two until the test ends.
func StartCyrusAndExim(t testing.TB) Rig {
	t.Helper()
	r, folder := prepare(t, cyrus, setPassword, exim)
	r.IMAP = r.startCyrus(t, folder)
	r.SMTP = r.startExim(folder)
	// Cyrus makes the mailbox at its first login.
	r.Login(t, CyrusUser)
	return r
}

func (r Rig) startCyrus(t testing.TB, folder server.Folder) *server.Server {
	t.Helper()
	folder.Mkdir(eximUser, "cyrus", "cyrus/db", "cyrus/lock", "cyrus/proc", "cyrus/socket", "cyrus/sieve", "cyrus/spool")
	name, domain, _ := strings.Cut(CyrusUser, "@")
	enrol := exec.CommandContext(t.Context(), setPassword, "-p", "-c", "-f", folder.Path("logins.db"), "-u", domain, name)
	enrol.Stdin = strings.NewReader(Password)
	if out, err := enrol.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", enrol, err, out)
	}
	must(t, os.Chmod(folder.Path("logins.db"), 0o644))
	data := r.settings(folder, "cyrus")
	return folder.Serve(server.Program{
		Name: "cyrus", User: eximUser,
		Command: []string{cyrus, "-D", "-p", folder.Path("cyrus/master.pid"),
			"-C", folder.Fill("imapd.conf", cyrusConfig, data), "-M", folder.Fill("cyrus.conf", cyrusServices, data)},
		Env:     []string{"CYRUS_USER=" + eximUser, "LD_LIBRARY_PATH=" + cyrusLibraries(t)},
		Listens: []string{r.IMAPPort, r.IMAPSPort, folder.Path("cyrus/socket/lmtp")},
	})
}

// cyrusLibraries finds their folder, which is named after the machine's architecture.
func cyrusLibraries(t testing.TB) string {
	t.Helper()
	folders, err := filepath.Glob(unpacked + "/usr/lib/*-linux-*")
	must(t, err)
	return strings.Join(folders, ":")
}

// startExim starts no queue runner. Debian's comes every half hour, so to a
// test a letter that Exim holds back is lost.
func (r Rig) startExim(folder server.Folder) *server.Server {
	folder.Mkdir(eximUser, "exim", "mail")
	config := folder.Fill("exim.conf", eximConfig, r.settings(folder, "exim"))
	return folder.Serve(server.Program{Name: "exim", User: eximUser, Command: []string{exim, "-C", config, "-bdf"},
		Listens: []string{r.MXPort, r.SMTPPort, r.SMTPSPort}})
}
