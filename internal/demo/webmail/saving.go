package webmail

import (
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"slices"
)

// saveMail gives the very bytes that came, as "casefile verify" and mail programs want them.
func saveMail(w http.ResponseWriter, _ *http.Request, mail item) {
	save(w, attachment{fmt.Sprintf("casefile-%s-%d.eml", cmp.Or(mail.Game(), "mail"), mail.Number), mail.Raw})
}

func saveAttachment(w http.ResponseWriter, r *http.Request, letter item) {
	i := slices.IndexFunc(letter.Attachments, func(a attachment) bool { return a.Name == r.PathValue("name") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	save(w, letter.Attachments[i])
}

func save(w http.ResponseWriter, file attachment) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	_, _ = w.Write(file.data)
}
