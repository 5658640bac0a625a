// Readme-picture photographs a turn letter from a seeded demo game, at phone
// width, for the README. It needs Chromium. From the project's root:
//
//	go run ./scripts/readme-picture
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"casefile/game"
	"casefile/internal/demo"
	"casefile/internal/demo/webmail"
)

const (
	output = "docs/turn-letter.png"
	seed   = "teatime"
	// firstTurn is far enough in for the letter to have news, and a notebook worth reading.
	firstTurn = 10
)

func main() {
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "readme-picture:", err)
		os.Exit(1)
	}
	fmt.Println("Wrote", output)
}

func run(ctx context.Context) error {
	kept, err := os.MkdirTemp("", "casefile-picture-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(kept)
	box, err := game.StandardBox(game.DefaultVariant)
	if err != nil {
		return err
	}
	d := demo.Demo{Box: box, Seed: seed, Keep: kept, Out: io.Discard, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
	if err := d.Watch(ctx); err != nil {
		return err
	}
	letter, err := turnLetter(kept)
	if err != nil {
		return err
	}
	picture, err := photograph(ctx, letter)
	if err != nil {
		return err
	}
	return os.WriteFile(output, picture, 0o644)
}

// turnLetter returns the HTML of the first letter in mid-game that opens a turn with rooms in reach.
func turnLetter(folder string) (string, error) {
	names, err := filepath.Glob(filepath.Join(folder, "*-to-*.eml"))
	if err != nil {
		return "", err
	}
	for _, name := range names {
		raw, err := os.ReadFile(name)
		if err != nil {
			return "", err
		}
		letter, err := webmail.Open(raw)
		if err != nil {
			return "", err
		}
		if turnOf(letter.Subject) >= firstTurn && strings.Contains(letter.Text, " and suggest ") {
			return letter.Document(func(string) string { return "#" })
		}
	}
	return "", errors.New("the game had no such letter: try another seed")
}

// turnOf is the turn that a subject asks for, or zero.
func turnOf(subject string) (turn int) {
	_, rest, _ := strings.Cut(subject, "Your move, turn ")
	_, _ = fmt.Sscan(rest, &turn)
	return turn
}
