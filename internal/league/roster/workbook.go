package roster

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"casefile/internal/textfile"
)

const (
	zipMark = "PK\x03\x04"
	// compoundMark starts an .xls file, and an .xlsx file that has a password.
	compoundMark = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
)

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipMark)) || bytes.HasPrefix(data, []byte(compoundMark))
}

func damaged(err error) error {
	return fmt.Errorf("this workbook is damaged (%w): save it again as .xlsx, or save it as CSV UTF-8", err)
}

// checkFormat names the formats that are not .xlsx, and applies the limits.
func checkFormat(data []byte) error {
	if bytes.HasPrefix(data, []byte(compoundMark)) {
		if bytes.Contains(data, []byte(strings.Join(strings.Split("EncryptedPackage", ""), "\x00"))) {
			return errors.New("this workbook is encrypted: save a copy without its password")
		}
		return errors.New("this is the old .xls format: save it as .xlsx, or save it as CSV UTF-8")
	}
	if len(data) > maxWorkbookSize {
		return fmt.Errorf("this workbook is larger than the limit of %d MB", maxWorkbookSize>>20)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(err)
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasSuffix(strings.ToLower(f.Name), "workbook.xml") }) {
		return errors.New("this is not .xlsx but another format, such as .ods or .numbers: save it as .xlsx, or save it as CSV UTF-8")
	}
	return checkLimits(archive)
}

// workbook is an open .xlsx file.
type workbook struct {
	*excelize.File
	text int // bytes read so far. Cells can share a text, so the file's size does not bound them
}

func readWorkbook(data []byte) ([]sheet, error) {
	if err := checkFormat(data); err != nil {
		return nil, err
	}
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxWorkbookSize, RawCellValue: true})
	if err != nil {
		return nil, damaged(err)
	}
	defer file.Close()
	w := workbook{File: file}
	var sheets []sheet
	for _, name := range file.GetSheetList() {
		s, err := w.sheet(name)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", name, err)
		}
		sheets = append(sheets, s)
		file.Sheet.Clear() // excelize would keep every sheet, blank rows and all
	}
	if sheets == nil {
		return nil, damaged(errors.New("it has no sheet"))
	}
	return sheets, nil
}

func (w *workbook) sheet(name string) (sheet, error) {
	visible, err := w.GetSheetVisible(name)
	if err != nil {
		return sheet{}, damaged(err)
	}
	s := sheet{name: name, hidden: !visible}
	if s.records, err = w.records(name); err != nil || len(s.records) == 0 { // a chart has none
		return s, err
	}
	if err := w.addLinks(s); err != nil {
		return s, err
	}
	return s, w.fillMerged(s)
}

func (w *workbook) count(text string) error {
	if w.text += len(text); w.text > textfile.MaxSize {
		return errors.New("the cells hold more than the limit of 1 MB of text")
	}
	return nil
}

// records counts text as it goes, and reports a faulty row, which GetRows would not.
func (w *workbook) records(name string) ([]record, error) {
	rows, err := w.Rows(name)
	if err != nil {
		return nil, damaged(err)
	}
	defer rows.Close()
	var records []record
	used := 0
	for line := 1; line <= maxRows && rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return nil, damaged(err)
		}
		for i, cell := range cells {
			if err := w.count(cell); err != nil {
				return nil, err
			}
			cells[i], used = tidy(cell), line
		}
		records = append(records, record{at: position{name, line}, cells: cells, links: map[int]string{}})
	}
	return records[:used], nil
}

// mailtoLink finds the addresses in a link, or in a HYPERLINK formula.
var mailtoLink = regexp.MustCompile(`(?i)mailto:([^"?]*(?:@|%40)[^"?]*)`)

func (w *workbook) addLinks(s sheet) error {
	targets := map[string]string{}
	linked, err := w.GetHyperLinkCells(s.name, "External")
	for _, cells := range linked {
		first, _, _ := strings.Cut(cells, ":")
		_, target, linkErr := w.GetCellHyperLink(s.name, first)
		targets[first], err = target, cmp.Or(err, linkErr)
	}
	if err != nil {
		return damaged(err)
	}
	for _, r := range s.records {
		for column, text := range r.cells {
			cell, _ := excelize.CoordinatesToCellName(column+1, r.at.line)
			target := targets[cell]
			if target == "" && text != "" {
				if target, err = w.GetCellFormula(s.name, cell); err != nil {
					return damaged(err)
				}
			}
			if err := w.addLink(r, column, target); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *workbook) addLink(r record, column int, target string) error {
	if m := mailtoLink.FindStringSubmatch(target); m != nil && r.cell(column) != "" {
		unescaped, _ := url.PathUnescape(m[1])
		r.links[column] = tidy(cmp.Or(unescaped, m[1]))
	}
	return w.count(r.links[column])
}

// fillMerged copies each merged cell down its rows. One merged sideways, such as a title, stays one cell.
func (w *workbook) fillMerged(s sheet) error {
	merges, err := w.GetMergeCells(s.name, true)
	if err != nil {
		return damaged(err)
	}
	for _, merge := range merges {
		column, top, startErr := excelize.CellNameToCoordinates(merge.GetStartAxis())
		_, bottom, endErr := excelize.CellNameToCoordinates(merge.GetEndAxis())
		if err := errors.Join(startErr, endErr); err != nil {
			return damaged(err)
		}
		for line := top + 1; line <= min(bottom, len(s.records)); line++ {
			first, r := s.records[top-1], &s.records[line-1]
			if len(r.cells) == 0 {
				continue
			}
			r.cells = append(r.cells, make([]string, max(column-len(r.cells), 0))...)
			r.cells[column-1] = first.cell(column - 1)
			if link := first.links[column-1]; link != "" {
				r.links[column-1] = link
			}
			if err := w.count(r.cells[column-1] + r.links[column-1]); err != nil {
				return err
			}
		}
	}
	return nil
}
