package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"casefile/internal/catalog"
	"casefile/templates"
)

type templatesCommand struct {
	Dir string `arg:"" help:"The folder to write to. A file that is there already is left alone."`
}

func (c templatesCommand) Run(e *env) error {
	for _, name := range append(catalog.Files(templates.Files(), "*"), "letter.html") {
		path := filepath.Join(c.Dir, name)
		switch err := copyTemplate(name, path); {
		case errors.Is(err, fs.ErrExist):
			e.printf("kept  %s\n", path)
		case err != nil:
			return err
		default:
			e.printf("wrote %s\n", path)
		}
	}
	folder, err := filepath.Abs(c.Dir)
	if err != nil {
		return err
	}
	e.printf("Keep only the messages that you change, and add this above [imap] in the config:\ntemplates = %q\n", folder)
	return nil
}

func copyTemplate(name, path string) error {
	text, err := fs.ReadFile(templates.Files(), name)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	return errors.Join(err, file.Close())
}
