package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"
	"testing"
)

func TestBoardServesAPageAndAConsoleUntilInterrupted(t *testing.T) {
	s := newHostShell(t)
	id := s.newGame()
	s.call("board", "nosuch").refuses(failed, "there is no game")
	if shown := s.call("game", "show", id, "--json").prints(); strings.Contains(shown, `"page"`) {
		t.Errorf("with no [web] there is a page:\n%s", shown)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	var stderr bytes.Buffer
	code := make(chan int, 1)
	go func() {
		defer stdout.Close()
		code <- run(ctx, []string{"board", id, "--config", s.config}, stdout, &stderr)
	}()
	var board, console string
	_, err := fmt.Fscanf(printed, "Board: %s\nConsole: %s\n", &board, &console)
	abortOn(t, err)
	for address, hasButtons := range map[string]bool{board: false, console: true} {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		abortOn(t, err)
		response, err := http.DefaultClient.Do(request)
		abortOn(t, err)
		page, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.HasPrefix(address, "http://127.0.0.1:") || !hasEvery(string(page), []string{"Miss Scarlet to play", "JST"}) || bytes.Contains(page, []byte("<button")) != hasButtons {
			t.Errorf("%s gives:\n%s", address, page)
		}
	}
	backup := path.Join(t.TempDir(), "backup.db")
	s.call("backup", backup).prints()
	s.call("restore", backup).refuses(failed, "`casefile board` is using this database")
	if interrupt(); <-code != 0 || !strings.Contains(stderr.String(), "`casefile serve` is not running") {
		t.Errorf("it failed, or did not say that no mail is going out: %s", &stderr)
	}

	text, err := os.ReadFile(s.config)
	abortOn(t, err)
	abortOn(t, os.WriteFile(s.config, append(text, "[web]\nlisten = '127.0.0.1:8080'\nurl = 'https://clue.example.org'\n"...), 0o600))
	s.call("game", "show", id, "--json").printsJSON(`{"page": "https://clue.example.org/` + path.Base(board) + `"}`)
	s.call("game", "show", id).prints("Page: https://clue.example.org/")
	s.call("restore", backup).prints("Restored")
}
