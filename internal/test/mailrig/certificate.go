package mailrig

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"testing"
	"time"

	"casefile/internal/test/server"
)

// certify writes the servers' key.pem and cert.pem, and returns the file of the authority that signed for them.
func certify(t testing.TB, folder server.Folder) (caFile string) {
	t.Helper()
	newKey := func() *ecdsa.PrivateKey {
		key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
		must(t, err)
		return key
	}
	write := func(name, kind string, der []byte, err error) string {
		must(t, err)
		return folder.Write(name, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	from, until := time.Now().Add(-time.Hour), time.Now().AddDate(0, 0, 7)
	caKey, ca := newKey(), &x509.Certificate{Subject: pkix.Name{CommonName: "casefile test authority"},
		NotBefore: from, NotAfter: until, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}
	key, leaf := newKey(), &x509.Certificate{Subject: pkix.Name{CommonName: "localhost"},
		NotBefore: from, NotAfter: until, DNSNames: []string{"localhost"}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}

	der, err := x509.MarshalPKCS8PrivateKey(key)
	write("key.pem", "PRIVATE KEY", der, err)
	der, err = x509.CreateCertificate(rand.Reader, leaf, ca, key.Public(), caKey)
	write("cert.pem", "CERTIFICATE", der, err)
	der, err = x509.CreateCertificate(rand.Reader, ca, ca, caKey.Public(), caKey)
	return write("ca.pem", "CERTIFICATE", der, err)
}
