package main

import (
	"context"
	"database/sql"

	_ "github.com/mattn/go-sqlite3"
)

// archive keeps the mail that has been read, as durably as casefile does.
type archive struct{ db *sql.DB }

func openArchive(ctx context.Context, path string) (archive, error) {
	db, err := sql.Open("sqlite3", "file:"+path+"?_txlock=immediate&_journal_mode=WAL&_synchronous=FULL")
	if err != nil {
		return archive{}, err
	}
	db.SetMaxOpenConns(1)
	_, err = db.ExecContext(ctx, "CREATE TABLE inbox (validity INTEGER, uid INTEGER, raw BLOB, PRIMARY KEY (validity, uid))")
	return archive{db}, err
}

// keep commits a batch in one transaction.
func (a archive) keep(ctx context.Context, validity uint32, batch []incoming) error {
	tx, err := a.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it does nothing after a commit
	insert, err := tx.PrepareContext(ctx, "INSERT INTO inbox (validity, uid, raw) VALUES (?, ?, ?)")
	if err != nil {
		return err
	}
	defer insert.Close()
	for _, m := range batch {
		if _, err := insert.ExecContext(ctx, validity, m.uid, m.raw); err != nil {
			return err
		}
	}
	return tx.Commit()
}
