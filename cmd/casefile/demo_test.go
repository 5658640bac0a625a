package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestAResultSavedFromTheDemosPagePassesVerify(t *testing.T) {
	ctx, interrupt := context.WithTimeout(t.Context(), 5*time.Minute)
	printed, stdout := io.Pipe()
	ended := make(chan int)
	go func() { ended <- run(ctx, []string{"demo", "--play"}, stdout, t.Output()) }()
	defer func() { interrupt(); printed.Close(); <-ended }()
	line, err := bufio.NewReader(printed).ReadString('\n')
	abortOn(t, err)
	go func() { _, _ = io.Copy(io.Discard, printed) }()
	inbox := regexp.MustCompile(`http\S+`).FindString(line)

	request := func(method, path, form string) []byte {
		r, err := http.NewRequestWithContext(ctx, method, inbox+path, strings.NewReader(form))
		abortOn(t, err)
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		response, err := http.DefaultClient.Do(r)
		abortOn(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		abortOn(t, err)
		return body
	}
	request(http.MethodGet, "", "")
	request(http.MethodPost, "mail/1/reply", "words=resign")
	// The briefing and the reply come first, then perhaps a letter about the resignation, and then the result.
	file := filepath.Join(t.TempDir(), "saved.eml")
	for number := 3; ; number++ {
		request(http.MethodGet, fmt.Sprint("news?after=", number-1), "")
		abortOn(t, os.WriteFile(file, request(http.MethodGet, fmt.Sprintf("mail/%d/eml", number), ""), 0o600))
		if verified := callCasefile(t, "verify", file); verified.code == 0 {
			return
		} else if number == 4 {
			t.Fatal(verified)
		}
	}
}
