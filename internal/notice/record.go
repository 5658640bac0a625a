package notice

import (
	"slices"

	"casefile/internal/table/scores"
)

// mostInRecord bounds the other people that a letter lists.
const mostInRecord = 30

// Record is the reader's own record, and those of the people that they have played with. It has no address in it.
type Record struct {
	Lines []RecordLine // the best first
	// More counts those that there was no room for.
	More int
	// Withheld says that it has been asked for too often today, and so has no lines.
	Withheld bool
}

// RecordLine is one person's.
type RecordLine struct {
	Place int // among these lines, from 1
	Name  string
	scores.Count
	Rating int
	Reader bool
}

// Career is how many games the reader has played and won, for the recap.
type Career scores.Count

func (Record) section() {}
func (Career) section() {}
func (Career) remark()  {}

// AsksForRecord reports whether the notice answers its reader's "record".
func (n Notice) AsksForRecord() bool {
	return slices.ContainsFunc(All[Answer](n), func(a Answer) bool { return a.Direct && a.Record })
}

// HasRecap reports whether the notice tells a seat of its game's end.
func (n Notice) HasRecap() bool {
	return slices.ContainsFunc(All[Seat](n), func(s Seat) bool { return s.Recap != nil })
}

// WithRecordWithheld says why the record is missing.
func (n Notice) WithRecordWithheld() Notice { return n.add(Record{Withheld: true}) }

// WithRecord adds the part of the record that the reader may see.
func (n Notice) WithRecord(results []scores.Result) Notice {
	var record Record
	others := 0
	for i, line := range scores.Around(n.to.Email, results) {
		reader := line.Address == n.to.Email
		if !reader {
			others++
		}
		if reader || others <= mostInRecord {
			record.Lines = append(record.Lines, RecordLine{i + 1, line.Name, line.Count, line.Rating, reader})
		}
	}
	record.More = max(others-mostInRecord, 0)
	return n.add(record)
}
