package roster

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// markup is what a sheet has besides the text of its cells. excelize gives it only after laying the
// sheet out up to its furthest cell, which for a file of a few kilobytes can take gigabytes.
type markup struct {
	Rows   []rowMarkup `xml:"sheetData>row"`
	Merges []area      `xml:"mergeCells>mergeCell"`
	Links  []area      `xml:"hyperlinks>hyperlink"`
}

type rowMarkup struct {
	Line   int    `xml:"r,attr"`
	Hidden bool   `xml:"hidden,attr"`
	Height string `xml:"ht,attr"`
	Cells  []struct {
		Name    string    `xml:"r,attr"`
		Style   int       `xml:"s,attr"`
		Type    string    `xml:"t,attr"`
		Formula *string   `xml:"f"`
		Stored  *struct{} `xml:"v"`
	} `xml:"c"`
}

type area struct {
	Cells  string `xml:"ref,attr"`
	LinkID string `xml:"id,attr"`
}

func decodePart[T any](archive fs.FS, part string) (content T, err error) {
	data, err := fs.ReadFile(archive, part)
	if err == nil {
		err = xml.Unmarshal(data, &content)
	}
	return content, err
}

// targets returns what a part refers to, by id: a workbook's sheets, or a sheet's links.
func (w *workbook) targets(part string) (map[string]string, error) {
	list, err := decodePart[struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}](w.archive, path.Join(path.Dir(part), "_rels", path.Base(part)+".rels"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	targets := map[string]string{}
	for _, each := range list.Relationship {
		targets[each.ID] = each.Target
	}
	return targets, err
}

func (w *workbook) addMarkup(s sheet, id string) error {
	parts, partsErr := w.targets(workbookPart)
	part := path.Join("/xl", parts[id])[1:]
	if path.IsAbs(parts[id]) {
		part = parts[id][1:]
	}
	m, sheetErr := decodePart[markup](w.archive, part)
	links, linksErr := w.targets(part)
	if err := cmp.Or(partsErr, sheetErr, linksErr); err != nil {
		return damaged(err)
	}
	line := 0
	for _, row := range m.Rows {
		line = cmp.Or(row.Line, line+1)
		if records := s.between(line, line); len(records) > 0 {
			w.markRow(s, &records[0], row)
		}
	}
	for _, link := range m.Links {
		w.addLink(s, link.Cells, links[link.LinkID])
	}
	for _, merge := range m.Merges {
		w.fillMerged(s, merge.Cells)
	}
	return w.use()
}

func (w *workbook) markRow(s sheet, r *record, row rowMarkup) {
	column := 0
	r.hidden = row.Hidden || row.Height == "0"
	for _, c := range row.Cells {
		named, _, _ := excelize.CellNameToCoordinates(c.Name)
		if column = max(named, column+1); column > len(r.cells) {
			break
		}
		marked := &r.cells[column-1]
		if c.Formula != nil {
			w.readFormula(s, marked, *c.Formula, c.Type == "str" && c.Stored != nil)
		}
		if style, err := w.GetStyle(c.Style); err == nil && style.Font != nil {
			marked.struck = style.Font.Strike
		}
	}
}

// addLink gives a link to each cell of its area.
func (w *workbook) addLink(s sheet, area, target string) {
	records, left, right := s.covered(area)
	for i := 0; i < len(records) && w.use("") == nil; i++ {
		for column := max(left, 0); column <= min(right, len(records[i].cells)-1) && w.use(target) == nil; column++ {
			records[i].cells[column].addLink(target)
		}
	}
}

// fillMerged copies a merged cell down its rows. One merged sideways, such as a title, stays one cell.
func (w *workbook) fillMerged(s sheet, area string) {
	name, _, _ := strings.Cut(area, ":")
	first := s.cellNamed(name)
	records, left, _ := s.covered(area)
	for i := 0; i < len(records) && w.use(first.shown, strings.Join(first.links, "")) == nil && first.shown != ""; i++ {
		missing := max(left+1-len(records[i].cells), 0)
		records[i].cells = append(records[i].cells, make([]cell, missing)...)
		records[i].cells[left] = first
		w.used += missing
	}
}

// covered returns the records that an area such as "B2:C9" covers, and its first and last columns.
func (s sheet) covered(area string) (records []record, left, right int) {
	first, last, _ := strings.Cut(area, ":")
	left, top, _ := excelize.CellNameToCoordinates(first)
	right, bottom, _ := excelize.CellNameToCoordinates(cmp.Or(last, first))
	return s.between(top, bottom), left - 1, right - 1
}

// between returns the records from one row to another.
func (s sheet) between(top, bottom int) []record {
	byLine := func(r record, line int) int { return r.at.line - line }
	start, _ := slices.BinarySearchFunc(s.records, top, byLine)
	count, _ := slices.BinarySearchFunc(s.records[start:], bottom+1, byLine)
	return s.records[start : start+count]
}

// cellNamed returns a cell such as "B2".
func (s sheet) cellNamed(name string) cell {
	if records, column, _ := s.covered(name); len(records) > 0 {
		return records[0].cell(column)
	}
	return cell{}
}
