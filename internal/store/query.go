package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// columns lists where to put a row's values, in the order selected.
type columns = []any

func (t *Tx) exec(query string, args ...any) error {
	_, err := t.tx.ExecContext(t.ctx, query, args...)
	return err
}

// one reads a single row, or returns ErrNotFound.
func (t *Tx) one(into columns, query string, args ...any) error {
	err := t.tx.QueryRowContext(t.ctx, query, args...).Scan(into...)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	return err
}

// all reads every row into a T.
func all[T any](t *Tx, into func(*T) columns, query string, args ...any) ([]T, error) {
	rows, err := t.tx.QueryContext(t.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var row T
		if err := rows.Scan(into(&row)...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

func single[T any](value *T) columns { return columns{value} }

// instant stores a time as Unix milliseconds, and the zero time as NULL.
type instant struct{ at *time.Time }

func millis(at time.Time) instant { return instant{&at} }

func (i instant) Value() (driver.Value, error) {
	if i.at.IsZero() {
		return nil, nil
	}
	return i.at.UnixMilli(), nil
}

func (i instant) Scan(value any) error {
	switch value := value.(type) {
	case nil:
		*i.at = time.Time{}
	case int64:
		*i.at = time.UnixMilli(value).UTC()
	default:
		return fmt.Errorf("a time is stored as %T", value)
	}
	return nil
}

// span stores a duration as milliseconds.
type span struct{ length *time.Duration }

func (s span) Value() (driver.Value, error) { return s.length.Milliseconds(), nil }

func (s span) Scan(value any) error {
	milliseconds, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a duration is stored as %T", value)
	}
	*s.length = time.Duration(milliseconds) * time.Millisecond
	return nil
}

// document stores a value as JSON.
type document[T any] struct{ value *T }

func (d document[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(d.value)
	return string(text), err
}

func (d document[T]) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("JSON is stored as %T", value)
	}
	return json.Unmarshal([]byte(text), d.value)
}

// execAll runs statements that each use some of the same numbered arguments.
func (t *Tx) execAll(statements []string, args ...any) error {
	for _, statement := range statements {
		if len(args) > 0 { // SQLite counts arguments by the highest number, so this names the last
			statement = fmt.Sprintf(`WITH given(last) AS (VALUES (?%d)) %s`, len(args), statement)
		}
		if err := t.exec(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// LoadEach loads the records that a query has named, unless that failed.
func LoadEach[T any](ids []string, err error, load func(string) (T, error)) ([]T, error) {
	records := make([]T, len(ids))
	for at := 0; at < len(ids) && err == nil; at++ {
		records[at], err = load(ids[at])
	}
	if err != nil {
		return nil, err
	}
	return records, nil
}
