package config

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"casefile/internal/textfile"
)

// Edition changes when the host changes the config, the password file or the token. It runs no command.
func (s Server) Edition() string {
	if s.oauth != nil {
		return fmt.Sprint(s.oauth.Edition())
	}
	// A file that cannot be read counts as an empty one.
	config, _ := textfile.Read(s.configPath)
	password, _ := textfile.Read(s.PasswordFile)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(config+"\x00"+password)))
}

// Modified is when those files were last written. Unlike an Edition it gives no secret away, and so can be stored.
func (s Server) Modified() (times string) {
	paths := []string{s.configPath, s.PasswordFile}
	if s.oauth != nil {
		paths = append(paths, s.oauth.TokenFile)
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			times += fmt.Sprint(info.ModTime().UnixNano(), " ")
		}
	}
	return times
}

// A livePassword is fetched again when its edition changes, or a server has refused it.
type livePassword struct {
	server Server

	mu                sync.Mutex
	password, edition string
}

// Current falls back on the last password, as a file may be missing while it is edited.
func (p *livePassword) Current(ctx context.Context) (string, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if edition := p.server.Edition(); edition != p.edition {
		if password, err := p.server.reloaded().password(ctx); err == nil {
			p.password, p.edition = password, edition
		}
	}
	return p.password, nil
}

func (p *livePassword) Refused(context.Context, string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.edition = ""
}

// reloaded is the section as the config now has it, unless that is another
// login, whose password must not be sent to this one's server.
func (s Server) reloaded() Server {
	c, err := Load(s.configPath)
	now := c.IMAP
	if s.section == "smtp" {
		now = c.SMTP
	}
	if err != nil || now.Server != s.Server || now.Username != s.Username || now.oauth != nil {
		return s
	}
	return now
}

func (s Server) password(ctx context.Context) (string, error) {
	var text, key string
	var err error
	switch {
	case s.PasswordFile != "":
		key = "password_file"
		text, err = textfile.Read(s.PasswordFile)
	case s.PasswordCommand != "":
		key = "password_command"
		text, err = s.runPasswordCommand(ctx)
	case s.Password == placeholder:
		return "", errors.New(strings.TrimSpace(fmt.Sprintf("%s.password has not been filled in. %s", s.section, s.LoginAdvice())))
	default:
		return s.Password, nil
	}
	first, _, _ := strings.Cut(text, "\n")
	if first = strings.TrimSuffix(first, "\r"); err == nil && first == "" {
		err = errors.New("its first line is empty")
	}
	if err != nil {
		return "", fmt.Errorf("%s.%s: %w", s.section, key, err)
	}
	return first, nil
}

func (s Server) runPasswordCommand(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "sh", "-c", s.PasswordCommand)
	command.Dir, command.WaitDelay = filepath.Dir(s.configPath), time.Second
	out, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %s", err, bytes.TrimSpace(failed.Stderr))
	}
	return string(out), err
}
