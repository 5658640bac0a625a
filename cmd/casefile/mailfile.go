package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"casefile/game"
	"casefile/internal/catalog"
	"casefile/internal/htmltext"
	"casefile/internal/letter/proof"
	"casefile/internal/order"
	"casefile/mailer"
	"casefile/parser"
	"casefile/parser/language"
)

// readMailFile reads no more of a file than it takes to know that it is too large.
func readMailFile(path string) ([]byte, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	return io.ReadAll(io.LimitReader(file, mailer.MaxSize+1))
}

type parseCommand struct {
	File     string        `arg:"" help:"A mail saved as .eml, or - for standard input."`
	Variant  game.Variant  `help:"Whose cards and orders: ${enum}." enum:"${variants}" default:"${default_variant}"`
	Asks     game.Question `help:"The question that the mail answers: ${enum}." enum:"turn,refute" default:"turn"`
	Language string        `help:"The sender's own language: ${languages}. Orders are read in any of them." default:"en" placeholder:"L"`
	JSON     bool          `help:"Print JSON."`
}

type parsed struct {
	Kind     mailer.Kind      `json:"kind"`
	Text     string           `json:"text"`
	Orders   []string         `json:"orders"`
	Problems []string         `json:"problems"`
	Reading  parser.Certainty `json:"reading"`
	Proposal []string         `json:"proposal"`
	Answers  []string         `json:"answers,omitempty"`
}

func (c parseCommand) Run(e *env) error {
	theme, err := game.StandardTheme(c.Variant)
	if err != nil {
		return err
	}
	if err := catalog.CheckLanguage(c.Language); err != nil {
		return fmt.Errorf("--language: %w", err)
	}
	raw, err := readMailFile(c.File)
	if err != nil {
		return err
	}
	mail, err := mailer.Read(raw)
	if mail.Kind == mailer.Listed { // only a token could tell it from a machine's
		mail.Kind = mailer.Automatic
	}
	result := parsed{Kind: mail.Kind, Orders: []string{}, Problems: []string{}, Reading: parser.None, Proposal: []string{}}
	switch {
	case errors.Is(err, mailer.ErrNotMail):
		return fmt.Errorf("%s: %w", c.File, err)
	case err != nil:
		result.Problems = append(result.Problems, err.Error())
	case mail.Kind == mailer.Personal:
		reader := parser.New(language.English(), theme, order.Player).In(c.Language)
		words := reader.FindWords(mail.Subject, mail.Plain, mail.HTML, nil)
		situation := parser.Situation{Asks: c.Asks, Names: []string{mail.From.Name}}
		result.Text = words.Text
		result.add(reader.Read(words, situation))
	}
	if c.JSON {
		return printJSON(e, result)
	}
	result.print(e)
	return nil
}

func (p *parsed) add(u parser.Reading) {
	p.Reading = u.Certainty
	for _, o := range u.Orders {
		if u.IsQuestion {
			p.Answers = append(p.Answers, o.String())
		} else {
			p.Orders = append(p.Orders, o.String())
		}
	}
	for _, problem := range u.Problems {
		p.Problems = append(p.Problems, problem.Err().Error())
	}
	if len(u.Proposals) > 0 {
		for _, o := range u.Proposals[0] {
			p.Proposal = append(p.Proposal, o.String())
		}
	}
}

func (p *parsed) print(e *env) {
	e.printf("kind: %s\n", p.Kind)
	for line := range strings.Lines(p.Text) {
		e.printf("text: %s\n", strings.Map(printable, line))
	}
	for _, o := range p.Orders {
		e.printf("order: %s\n", o)
	}
	for _, problem := range p.Problems {
		e.printf("problem: %s\n", problem)
	}
	e.printf("reading: %s\n", p.Reading)
	for _, o := range p.Answers {
		e.printf("answer: %s\n", o)
	}
	for _, o := range p.Proposal {
		e.printf("proposal: %s\n", o)
	}
}

// printable keeps a mail from sending escape codes to the terminal.
func printable(r rune) rune {
	if unicode.In(r, unicode.Cc, unicode.Bidi_Control) && r != '\t' {
		return -1
	}
	return r
}

type verifyCommand struct {
	File string `arg:"" help:"A game's result mail, saved as .eml."`
}

func (c verifyCommand) Run(e *env) error {
	raw, err := readMailFile(c.File)
	if err != nil {
		return err
	}
	mail, err := mailer.Read(raw)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	verified, err := verifyParts(mail.Plain, mail.HTML)
	if err != nil {
		return fmt.Errorf("%s does not check out: %w", c.File, err)
	}
	e.printf("The case file and all %d hands follow from the seed", verified.Hands)
	if verified.Rolls > 0 {
		e.printf(", and so do all %d rolls", verified.Rolls)
	}
	e.printf(".\nYour briefing must show the same hash: %s\n", verified.SeedHash)
	if verified.Themed {
		e.printf("This game had its own cards, so your briefing must also list them in the order of the piles.\n")
	}
	return nil
}

// verifyParts checks each part that a mail has, since its reader sees only one.
func verifyParts(plain, markup string) (proof.Verified, error) {
	shown, shownErr := proof.Verify(textOf(markup))
	if strings.TrimSpace(plain) == "" {
		return shown, shownErr
	}
	verified, err := proof.Verify(plain)
	switch {
	case err != nil || markup == "":
		return verified, err
	case shownErr != nil:
		return verified, fmt.Errorf("in its HTML part, %w", shownErr)
	case shown != verified:
		return verified, errors.New("its HTML part and its plain part tell of different deals")
	}
	return verified, nil
}

// textOf reads HTML as a browser lays it out, with a line for each block.
func textOf(markup string) string {
	var lines []string
	for line := range htmltext.Lines(markup) {
		lines = append(lines, strings.Join(strings.Fields(line.Text), " "))
	}
	return strings.Join(lines, "\n")
}
