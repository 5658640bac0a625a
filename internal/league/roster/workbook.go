package roster

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/xuri/excelize/v2"

	"casefile/internal/textfile"
)

const (
	zipMark = "PK\x03\x04"
	// compoundMark starts an .xls file, and an .xlsx file that has a password.
	compoundMark = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	workbookPart = "xl/workbook.xml"

	maxWorkbookSize = 10 << 20
	maxSheets       = 50
)

// workbook is an open .xlsx file.
type workbook struct {
	*excelize.File
	archive *zip.Reader
	// used is how large the cells read so far would be as CSV. The file's size does not
	// bound that, as cells can share a text, and one link or merged range can cover many.
	used int
}

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipMark)) || bytes.HasPrefix(data, []byte(compoundMark))
}

func damaged(err error) error {
	return fmt.Errorf("this workbook is damaged (%w): save it again as .xlsx, or save it as CSV UTF-8", err)
}

func tooLarge(what string, limit int) error {
	return fmt.Errorf("%s is larger than the limit of %g MB: copy the roster into a new workbook, or save it as CSV UTF-8", what, float64(limit)/(1<<20))
}

// limitOf is how large a part of a workbook may be. One that is parsed can take 60 times its size in memory.
func limitOf(part string) int {
	switch {
	case strings.Contains(part, "/media/"):
		return maxWorkbookSize
	case strings.Contains(part, "/worksheets/"):
		return 4 << 20
	case strings.HasSuffix(part, ".rels"): // excelize searches this list once for each sheet
		return 256 << 10
	case strings.Contains(part, "styles"):
		return 1 << 20
	}
	return 2 << 20
}

// openArchive refuses a file that is not .xlsx, or is too large.
func openArchive(data []byte) (*zip.Reader, error) {
	if bytes.HasPrefix(data, []byte(compoundMark)) {
		return nil, errors.New("this workbook is encrypted, or in the old .xls format: save it as .xlsx with no password, or as CSV UTF-8")
	}
	if len(data) > maxWorkbookSize {
		return nil, tooLarge("this workbook", maxWorkbookSize)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	if _, err := fs.Stat(archive, workbookPart); err != nil {
		return nil, errors.New("this is not .xlsx but another format, such as .ods or .numbers: save it as .xlsx, or as CSV UTF-8")
	}
	var total uint64
	for _, part := range archive.File {
		if limit := limitOf(part.Name); part.UncompressedSize64 > uint64(limit) {
			return nil, tooLarge(fmt.Sprintf("this workbook's part %.80q", part.Name), limit)
		}
		if total += part.UncompressedSize64; total > maxWorkbookSize {
			return nil, tooLarge("this workbook, unpacked,", maxWorkbookSize)
		}
	}
	return archive, nil
}

func readWorkbook(data []byte) ([]sheet, error) {
	archive, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxWorkbookSize, RawCellValue: true})
	if err != nil {
		return nil, damaged(err)
	}
	defer file.Close()
	if count := len(file.GetSheetList()); count == 0 || count > maxSheets {
		return nil, fmt.Errorf("this workbook has %d sheets, and a roster has from 1 to %d", count, maxSheets)
	}
	w := workbook{File: file, archive: archive}
	var sheets []sheet
	for i, entry := range file.WorkBook.Sheets.Sheet {
		s := sheet{name: entry.Name, hidden: entry.State != "" && entry.State != "visible"}
		if err = w.addText(&s, i); err == nil {
			err = w.addMarkup(s, entry.ID)
		}
		if err != nil {
			return nil, fmt.Errorf("sheet %.80q: %w", entry.Name, err)
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

// use counts some cells against the limit that a CSV file has.
func (w *workbook) use(texts ...string) error {
	for _, text := range texts {
		w.used += len(text) + 1
	}
	if w.used > textfile.MaxSize {
		return tooLarge("what the cells hold", textfile.MaxSize)
	}
	return nil
}

// addText reads the text of a sheet's cells, as a stream.
func (w *workbook) addText(s *sheet, index int) error {
	// excelize refuses some names that other programs write, such as long ones. No file can hold this alias.
	alias := fmt.Sprint("\x00", index)
	if err := w.SetSheetName(s.name, alias); err != nil {
		return damaged(err)
	}
	rows, err := w.Rows(alias)
	if err != nil {
		return damaged(err)
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		texts, err := rows.Columns()
		if err != nil {
			return damaged(err)
		}
		if err := w.use(texts...); err != nil {
			return err
		}
		r := record{at: position{s.name, line}}
		for _, text := range texts {
			r.cells = append(r.cells, cell{shown: tidy(text)})
		}
		s.add(r)
	}
	return nil
}
