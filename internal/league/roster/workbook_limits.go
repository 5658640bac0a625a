package roster

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
)

const (
	maxWorkbookSize = 10 << 20 // packed or unpacked
	maxSheets       = 20
	maxRows         = 10_000
	maxColumns      = 256
	maxCells        = 250_000 // with the blank ones to the left of each
	maxCellText     = 100_000
	maxRanges       = 1_000 // of merged cells, and of links
)

// checkLimits looks through a workbook before excelize does, which lays a sheet
// out up to its furthest cell, and compares each merged range with every other.
func checkLimits(archive *zip.Reader) error {
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, maxWorkbookSize+1); size > maxWorkbookSize {
			return fmt.Errorf("this workbook unpacks to more than the limit of %d MB", maxWorkbookSize>>20)
		}
	}
	var e extent
	for _, part := range archive.File {
		content, err := part.Open()
		if err != nil {
			return damaged(err)
		}
		if err := e.measure(content); err != nil {
			return err
		}
		if _, err := io.Copy(io.Discard, content); err != nil { // the checksum is at the end
			return damaged(err)
		}
	}
	return nil
}

// extent is how much of each limit a workbook has used.
type extent struct {
	sheets, cells, merges, links   int
	rows, row, column, width, text int // in the part, the row and the cell being read
}

// measure reads a part for as long as it is XML, which a picture is not.
func (e *extent) measure(part io.Reader) error {
	e.rows, e.row = 0, 0
	decoder := xml.NewDecoder(part)
	decoder.CharsetReader = charset.NewReaderLabel
	inCells, inSharedText := false, false
	for token, err := decoder.RawToken(); err == nil; token, err = decoder.RawToken() {
		if text, ok := token.(xml.CharData); ok && inSharedText {
			if err := use(&e.text, len(text), maxCellText, "bytes in a cell"); err != nil {
				return err
			}
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		var fault error
		switch name := element.Name.Local; {
		case name == "sheetData":
			inCells = true
		case name == "si":
			inSharedText, e.text = true, 0
		case name == "sheet":
			fault = use(&e.sheets, 1, maxSheets, "sheets")
		case name == "mergeCell":
			fault = cmp.Or(checkRange(attribute(element, "ref")), use(&e.merges, 1, maxRanges, "merged ranges"))
		case name == "hyperlink":
			fault = use(&e.links, 1, maxRanges, "links")
		case name == "row" && inCells:
			e.row, e.column, e.width = e.row+1, 0, 0
			if number, err := strconv.Atoi(attribute(element, "r")); err == nil {
				e.row = number
			}
			fault = use(&e.rows, 1, maxRows, "rows in a sheet")
		case name == "c" && inCells:
			fault = e.addCell(attribute(element, "r"))
		}
		if fault != nil {
			return fault
		}
	}
	return nil
}

func (e *extent) addCell(name string) error {
	e.column++
	if column, _, err := excelize.CellNameToCoordinates(name); err == nil {
		e.column = column
	}
	here, _ := excelize.CoordinatesToCellName(e.column, e.row)
	wider := max(e.column-e.width, 1)
	e.width = max(e.width, e.column)
	return cmp.Or(checkRange(here), checkRange(name), use(&e.cells, wider, maxCells, "cells"))
}

func checkRange(cells string) error {
	for corner := range strings.SplitSeq(cells, ":") {
		if column, row, err := excelize.CellNameToCoordinates(corner); err == nil && (row > maxRows || column > maxColumns) {
			return fmt.Errorf("%s is past the limit of %d rows and %d columns: delete the rows and columns beyond the roster",
				cells, maxRows, maxColumns)
		}
	}
	return nil
}

func use(used *int, more, limit int, what string) error {
	if *used += more; *used > limit {
		return fmt.Errorf("this workbook has more than the limit of %d %s: copy the roster into a new one", limit, what)
	}
	return nil
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
