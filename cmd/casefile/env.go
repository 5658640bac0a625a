package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"time"

	"casefile/internal/config"
	"casefile/internal/daemon"
	"casefile/internal/work"
)

// env is what every command runs in.
type env struct {
	ctx            context.Context
	configPath     string
	stdout, stderr io.Writer
	now            func() time.Time
}

// withDaemon runs do on the installation that the config describes.
func (e *env) withDaemon(do func(*daemon.Daemon) error) error {
	settings, err := config.Load(e.configPath)
	if err != nil {
		return err
	}
	d, err := daemon.Open(e.ctx, settings, e.now, e.logger(slog.LevelInfo))
	if err != nil {
		return err
	}
	return errors.Join(do(d), d.Close())
}

func (e *env) logger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(e.stderr, &slog.HandlerOptions{Level: level}))
}

func (e *env) printf(format string, args ...any) { fmt.Fprintf(e.stdout, format, args...) }

// unescapedControls are those that could drive a terminal, and that package json lets through.
var unescapedControls = regexp.MustCompile(`[\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func printJSON[T any](e *env, value T) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(e.stdout, unescapedControls.ReplaceAllStringFunc(text.String(), func(c string) string { return fmt.Sprintf(`\u%04x`, []rune(c)[0]) }))
	return err
}

// wrong is an error in how the command was called.
func wrong(format string, args ...any) error {
	return work.Refused{Err: fmt.Errorf(format, args...)}
}

// orEmpty keeps a list from being null in JSON.
func orEmpty[T any](list []T) []T { return append([]T{}, list...) }
