package roster

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

// book makes a workbook from the name and the CSV of each sheet in turn.
func book(t *testing.T, sheets ...string) *excelize.File {
	t.Helper()
	f := excelize.NewFile()
	must(t, f.SetSheetName("Sheet1", sheets[0]))
	for i := 0; i < len(sheets); i += 2 {
		_, err := f.NewSheet(sheets[i])
		must(t, err)
		for line, text := range strings.Split(spelledOut(sheets[i+1]), "\n") {
			cells := strings.Split(text, ",")
			must(t, f.SetSheetRow(sheets[i], fmt.Sprint("A", line+1), &cells))
		}
	}
	return f
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func saved(t *testing.T, f *excelize.File) string {
	t.Helper()
	data, err := f.WriteToBuffer()
	must(t, err)
	return data.String()
}

// edited returns a small workbook in which text is replaced, in every part and in its name.
func edited(t *testing.T, pairs ...string) string {
	t.Helper()
	data, replacer := saved(t, book(t, "Roster", byName)), strings.NewReplacer(pairs...)
	in, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	must(t, err)
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range in.File {
		r, openErr := part.Open()
		w, createErr := archive.Create(replacer.Replace(part.Name))
		must(t, openErr, createErr)
		text, readErr := io.ReadAll(r)
		_, writeErr := replacer.WriteString(w, string(text))
		must(t, readErr, writeErr)
	}
	must(t, archive.Close())
	return out.String()
}

func TestL12AWorkbooksMergesLinksAndNumbersAreRead(t *testing.T) {
	const s = "Roster"
	f := book(t, s, "Lagoon league\nTeam,Team name,Name,Email,Role\n,Owls,Ann,write to Ann\n,,Bob,\n2,Foxes,Cy,cy@\n,Late,Dev,mail,waiting\n,,Eve,")
	must(t, f.SetCellFloat(s, "A3", 1, 2, 64), f.MergeCell(s, "A1", "E1"), f.MergeCell(s, "A3", "A4"), f.MergeCell(s, "B3", "B4"),
		f.MergeCell(s, "B6", "B7"), f.MergeCell(s, "D6", "D7"), f.MergeCell(s, "E6", "E7"), f.SetCellStr(s, "H4", "a stray note"),
		f.SetCellHyperLink(s, "D3", "mailto:ann%40example.org?subject=Hello", "External"),
		f.SetCellHyperLink(s, "C4", "mailto:bob@example.org", "External"),
		f.SetCellHyperLink(s, "D5", "mailto:stale@example.org", "External"),
		f.SetCellFormula(s, "D6", `HYPERLINK("mailto:dev@example.org","mail")`))
	got, err := read(t, "roster.xlsx", saved(t, f))
	expect(t, got, err, named+"; 0 Late: Dev & Eve=dev", `row 5 of sheet "Roster": left out, as not in an email column of the roster: stale@`)
}

func TestL12SeveralSheetsMakeOneRoster(t *testing.T) {
	f := book(t, "Read me", "Ask kim@ for help", "Last year", "Team,Name,Email\nOwls,Zed,zed@", "Teams", byName,
		"Waiting list", "Name,Email\nDev,dev@\nEve,eve@", "Subscribers", "Name,Email\nGus,gus@",
		"Venues", "Name,Email\nThe Ship,ship@", "Draft", "Team,Name,Email\nOwls,Yan,yan@", "Empty", "")
	must(t, f.SetSheetVisible("Draft", false),
		f.AddChartSheet("Chart", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Teams!$A$1:$A$2"}}}))
	got, err := read(t, "roster.xlsx", saved(t, f))
	expect(t, got, err, named+others, "kim@", "zed@", "ship@", "yan@")

	got, err = read(t, "misnamed.csv", saved(t, book(t, "Owls", "Name,Email\nAnn,ann@\nBob,bob@", "Foxes", "Name,Email\nCy,cy@")))
	expect(t, got, err, named)

	_, err = read(t, "roster.xlsx", saved(t, book(t, "2026", byName, "2027", "Team,Name,Email\nOwls,Zed,zed@")))
	if want := `row 2 of sheet "2027": this team is also on row 2 of sheet "2026"`; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestBlankRowsFarDownAreNoFault(t *testing.T) {
	got, err := read(t, "roster.xlsx", edited(t, "</sheetData>", `<row r="50000" ht="12"/></sheetData>`))
	expect(t, got, err, named)
}

func TestAWorkbookPastALimitOrInAnotherFormatIsRefused(t *testing.T) {
	const end = "</sheetData>"
	whole := edited(t)
	encrypted, err := excelize.Encrypt([]byte(whole), &excelize.Options{Password: "secret"})
	must(t, err)
	for want, data := range map[string]string{
		"unpacks to more than the limit of 10 MB": edited(t, end, strings.Repeat(" ", maxWorkbookSize)+end),
		"larger than the limit of 10 MB":          whole + strings.Repeat(" ", maxWorkbookSize),
		"A1048576 is past the limit":              edited(t, end, `<row r="1048576"><c r="A1048576"><v>1</v></c></row>`+end),
		"XFD9 is past the limit":                  edited(t, end, `<row r="9"><c r="XFD9"/></row>`+end),
		"A5:XFD1048576 is past the limit":         edited(t, end, end+`<mergeCells><mergeCell ref="A5:XFD1048576"/></mergeCells>`),
		"1000 merged ranges":                      edited(t, end, end+strings.Repeat(`<mergeCell ref="A5:A6"/>`, 1001)),
		"1000 links":                              edited(t, end, end+strings.Repeat(`<hyperlink ref="A5"/>`, 1001)),
		"10000 rows in a sheet":                   edited(t, end, strings.Repeat(`<row/>`, 10_000)+end),
		"250000 cells":                            edited(t, end, strings.Repeat(`<row><c r="IV9"/></row>`, 1000)+end),
		"20 sheets":                               edited(t, "</sheets>", strings.Repeat(`<sheet name="a"/>`, 20)+"</sheets>"),
		"100000 bytes in a cell":                  edited(t, "Owls", strings.Repeat("o", 100_001)),
		"1 MB of text": edited(t, "<t>Team<", "<t>"+strings.Repeat("o", 30_000)+"<",
			end, strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 40)+end),
		"is damaged (zip":     whole[:len(whole)/2],
		"is damaged (XML":     edited(t, end, "<"),
		"encrypted":           string(encrypted),
		"the old .xls format": compoundMark + strings.Repeat("\x00", 600),
		"such as .ods":        edited(t, "xl/workbook.xml", "content.xml"),
	} {
		if _, err := read(t, "roster.xlsx", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
