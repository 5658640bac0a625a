package mailrig

import (
	_ "embed" // for the configs
	"path"
	"testing"

	"casefile/internal/test/server"
)

const (
	dovecot = "/usr/sbin/dovecot"
	postfix = "/usr/lib/postfix/sbin/master"
)

var (
	//go:embed config/dovecot.conf
	dovecotConfig string
	//go:embed config/postfix-main.cf
	postfixMain string
	//go:embed config/postfix-master.cf
	postfixMaster string
)

// Start runs Dovecot and Postfix until the test ends. Password also serves as
// an OAuth2 token there, and mail to busy@ is deferred.
//
// Each program runs twice, so that mail from outside is still taken and
// delivered while the rig's IMAP or SMTP is stopped.
func Start(t testing.TB) Rig {
	t.Helper()
	r, folder := prepare(t, dovecot, "/usr/lib/dovecot/imap", "/usr/lib/dovecot/lmtp", postfix)
	folder.Mkdir("nobody", "mail")
	r.startDovecot(folder, "lmtp", folder.Path("lmtp/run/lmtp"), folder.Path("lmtp/run/postfix-auth"))
	r.IMAP = r.startDovecot(folder, "imap", r.IMAPPort, r.IMAPSPort)
	r.SMTP = r.startPostfix(folder, "submission", r.SMTPPort, r.SMTPSPort)
	r.startPostfix(folder, "mx", r.MXPort)
	return r
}

func (r Rig) startDovecot(folder server.Folder, protocol string, listens ...string) *server.Server {
	folder.Mkdir("root", protocol)
	config := folder.Fill(path.Join(protocol, "dovecot.conf"), dovecotConfig, r.settings(folder, protocol))
	return folder.Serve(server.Program{Name: protocol, Command: []string{dovecot, "-F", "-c", config}, Listens: listens})
}

func (r Rig) startPostfix(folder server.Folder, name string, ports ...string) *server.Server {
	folder.Mkdir("root", name, path.Join(name, "pid"))
	for _, queue := range []string{"active", "bounce", "corrupt", "data", "defer", "deferred", "flush", "hold", "incoming", "private", "public", "trace"} {
		folder.Mkdir("postfix", path.Join(name, queue))
	}
	folder.Fill(path.Join(name, "main.cf"), postfixMain, r.settings(folder, name))
	folder.Fill(path.Join(name, "master.cf"), postfixMaster, r.settings(folder, name))
	return folder.Serve(server.Program{Name: name, Command: []string{postfix, "-d", "-c", folder.Path(name)}, Listens: ports})
}
