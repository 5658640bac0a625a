package roster

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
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
	return rewritten(t, saved(t, book(t, "Roster", byName)), pairs...)
}

func rewritten(t *testing.T, data string, pairs ...string) string {
	t.Helper()
	replacer := strings.NewReplacer(pairs...)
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

func TestAWorkbooksMergesLinksAndNumbersAreRead(t *testing.T) {
	const s = "Roster"
	f := book(t, s, "Lagoon league\nTeam,Team name,Name,Email,Role\n,Owls,Ann,write to Ann\n,,Bob,\n2,Foxes,Cy,cy@\n,Late,Dev,mail,waiting\n,,Eve,")
	must(t, f.SetCellFloat(s, "A3", 1, 2, 64), f.MergeCell(s, "A1", "E1"), f.MergeCell(s, "A3", "A4"), f.MergeCell(s, "B3", "B4"),
		f.MergeCell(s, "B6", "B7"), f.MergeCell(s, "D6", "D7"), f.MergeCell(s, "E6", "E7"), f.SetCellStr(s, "H4", "a stray note"),
		f.SetCellHyperLink(s, "D3", "mailto:ann%40example.org?subject=Hello", "External"),
		f.SetCellHyperLink(s, "C4", "mailto:bob@example.org", "External"),
		f.SetCellHyperLink(s, "D5", "mailto:stale@example.org", "External"),
		f.SetCellFormula(s, "D6", `HYPERLINK("mailto:dev@example.org","mail")`))
	got, err := read(t, "roster.xlsx", saved(t, f))
	expect(t, got, err, named+"; 0 Late: Dev & Eve=dev", `row 5 of sheet "Roster": stale@example.org is left out`)
}

func TestSeveralSheetsMakeOneRoster(t *testing.T) {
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

func TestAHiddenOrStruckPersonIsRefused(t *testing.T) {
	const s = "Roster"
	for want, mark := range map[string]func(*excelize.File) error{
		`row 3 of sheet "Roster": this row is hidden`: func(f *excelize.File) error { return f.SetRowVisible(s, 3, false) },
		`row 4 of sheet "Roster": this row is hidden`: func(f *excelize.File) error { return f.SetRowHeight(s, 4, 0) },
		`row 3 of sheet "Roster": "Bob" is struck through`: func(f *excelize.File) error {
			style, err := f.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}})
			return errors.Join(err, f.SetCellStyle(s, "B3", "B3", style))
		},
	} {
		f := book(t, s, byName)
		must(t, mark(f))
		_, err := read(t, "roster.xlsx", saved(t, f))
		refused(t, err, want)
	}
}

func TestAHiddenRowWithNoMemberIsNoFault(t *testing.T) {
	f := book(t, "Roster", "Team,Name,Email,Status\n"+body+"Foxes,Zed,zed@,Left\nTotal,4")
	must(t, f.SetRowVisible("Roster", 5, false), f.SetRowVisible("Roster", 6, false))
	got, err := read(t, "roster.xlsx", saved(t, f))
	expect(t, got, err, named, `left out, as it says "Left"`, "zed@")
}

// linked is a workbook with Bob's email cell, C3, showing some text, and with links given as cells and address in turn.
func linked(t *testing.T, text string, links ...string) string {
	t.Helper()
	f := book(t, "Roster", strings.Replace(byName, "bob@", text, 1))
	var moves []string
	for i := 0; i < len(links); i += 2 {
		parked := fmt.Sprint("Z", i+1) // excelize writes neither a range nor two links for one cell
		must(t, f.SetCellHyperLink("Roster", parked, spelledOut("mailto:"+links[i+1]), "External"))
		moves = append(moves, `ref="`+parked+`"`, `ref="`+links[i]+`"`)
	}
	return rewritten(t, saved(t, f), moves...)
}

func TestALinkCountsOnlyIfItIsPlainlyThePersons(t *testing.T) {
	for _, text := range []string{"Bob", "E-mail Bob", "click here"} {
		got, err := read(t, "roster.xlsx", linked(t, text, "C3", "bob@", "C3:C3", "BOB@"))
		expect(t, got, err, named)
	}
	for _, text := range []string{"tbc", "?", "no email"} {
		got, err := read(t, "roster.xlsx", linked(t, text, "C3", "zed@"))
		expect(t, got, err, "1 Owls: Ann=ann; 2 Foxes: Cy=cy", "zed@example.org is left out", `"Bob" has no email`)
	}
	got, err := read(t, "roster.xlsx", linked(t, "bob@", "C2:C4", "zed@", "C3", "yan@"))
	expect(t, got, err, named, "zed@", "yan@")

	_, err = read(t, "roster.xlsx", linked(t, "ask Ann", "C3", "zed@"))
	refused(t, err, `row 3 of sheet "Roster": "ask Ann" is not a mail address, and its link to zed@example.org may be left over`)
	_, err = read(t, "roster.xlsx", linked(t, "mail", "C2:C4", "ann@", "C3", "bob@"))
	refused(t, err, `row 3 of sheet "Roster": "mail" has links to both ann@example.org and bob@example.org`)
}

func TestAFormulaWithNoStoredValueIsNeverABlank(t *testing.T) {
	withFormula := func(cell, formula string) (Roster, error) {
		f := book(t, "Roster", "Team,Name,Email,Login\nOwls,Ann,ann@\n,Bob,,bob\nFoxes,Cy,cy@")
		must(t, f.SetCellDefault("Roster", cell, ""), f.SetCellFormula("Roster", cell, spelledOut(formula)))
		return read(t, "roster.xlsx", saved(t, f))
	}
	for _, formula := range []string{`HYPERLINK("mailto:bob@","bob@")`, `HYPERLINK("mailto:bob@")`, `HYPERLINK("mailto:bob@?subject=Hi", "Mail")`,
		`HYPERLINK("mailto:" & $D3 & "@", B3)`} {
		got, err := withFormula("C3", formula)
		expect(t, got, err, named)
	}
	for _, stored := range []string{"<v></v>", "<v>0</v>"} { // as other programs write it, with a path from the root
		row := spelledOut(`<row r="5"><c r="A5" t="inlineStr"><is><t>Foxes</t></is></c><c r="C5"><f>HYPERLINK("mailto:di@")</f>` + stored + "</c></row>")
		got, err := read(t, "roster.xlsx", edited(t, endOfCells, row+endOfCells, `Target="worksheets`, `Target="/xl/worksheets`))
		expect(t, got, err, named+", =di")
	}
	_, err := withFormula("A3", "A4")
	refused(t, err, `row 3 of sheet "Roster": the team is a formula with no stored value`)
}

func TestASheetMayHaveALongName(t *testing.T) {
	got, err := read(t, "roster.xlsx", edited(t, `name="Roster"`, `name="Thursday league: who plays on which team in 2027?"`))
	expect(t, got, err, named)
}

const endOfCells = "</sheetData>"

// Each of these would take excelize hundreds of megabytes, or minutes, to lay out.
func TestAVastButEmptySheetTakesLittleMemory(t *testing.T) {
	for name, markup := range map[string]string{
		"far row":     `<row r="1048576"><c r="A1048576" s="0"/></row>` + endOfCells,
		"far columns": strings.Repeat(`<row><c r="XFD9" s="0"/></row>`, 5000) + endOfCells,
		"vast merge":  endOfCells + `<mergeCells><mergeCell ref="E1:XFD1048576"/></mergeCells>`,
		"many merges": endOfCells + "<mergeCells>" + strings.Repeat(`<mergeCell ref="E5:F6"/>`, 20_000) + "</mergeCells>",
		"many links":  endOfCells + "<hyperlinks>" + strings.Repeat(`<hyperlink ref="A4:XFD1048576"/>`, 20_000) + "</hyperlinks>",
	} {
		data := edited(t, endOfCells, markup)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got, err := parse([]byte(data), mansion())
		runtime.ReadMemStats(&after)
		expect(t, got, err, named)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 100 {
			t.Errorf("%s took %d MB", name, used)
		}
	}
}

func TestTheLimitsLeaveRoomForThousandsOfLinkedSubscribers(t *testing.T) {
	const count = 2000
	list := "Name,Email"
	for i := range count {
		list += fmt.Sprintf("\nReader %d,reader%d@", i, i)
	}
	f := book(t, "Teams", byName, "Subscribers", list)
	for i := range count {
		must(t, f.SetCellHyperLink("Subscribers", fmt.Sprint("B", i+2), fmt.Sprintf("mailto:reader%d@example.org", i), "External"))
	}
	if got, err := read(t, "roster.xlsx", saved(t, f)); err != nil || len(got.Subscribers) != count || got.Notes != nil {
		t.Errorf("got %d subscribers, %q, %v", len(got.Subscribers), got.Notes, err)
	}
}

func TestAWorkbookPastALimitOrInAnotherFormatIsRefused(t *testing.T) {
	const end = endOfCells
	whole := edited(t)
	encrypted, err := excelize.Encrypt([]byte(whole), &excelize.Options{Password: "secret"})
	must(t, err)
	swollen := func(size int, ends ...string) string {
		var pairs []string
		for _, end := range ends {
			pairs = append(pairs, end, strings.Repeat(" ", size)+end)
		}
		return edited(t, pairs...)
	}
	for _, c := range []struct{ data, want string }{
		{edited(t, "</cellXfs>", strings.Repeat("<xf/>", 2_000_000)+"</cellXfs>"), `"xl/styles.xml" is larger than the limit of 1 MB`},
		{swollen(2<<20, "</sst>"), `"xl/sharedStrings.xml" is larger than the limit of 2 MB`},
		{swollen(4<<20, end), `sheet1.xml" is larger than the limit of 4 MB`},
		{swollen(1_900_000, end, "</worksheet>", "</sst>", "</Properties>", "</sheets>", "</Types>"), "unpacked, is larger than the limit of 10 MB"},
		{whole + strings.Repeat(" ", maxWorkbookSize), "this workbook is larger than the limit of 10 MB"},
		{edited(t, "</sheets>", strings.Repeat(`<sheet name="a"/>`, 50)+"</sheets>"), "has 51 sheets"},
		{edited(t, end, strings.Repeat(`<row><c r="XFD9"><v>1</v></c></row>`, 100)+end), "what the cells hold"},
		{edited(t, "<t>Team<", "<t>"+strings.Repeat("o", 30_000)+"<", end, strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 40)+end), "what the cells hold"},
		{whole[:len(whole)/2], "is damaged (zip"},
		{edited(t, end, "<"), "is damaged (XML"},
		{string(encrypted), "encrypted"},
		{compoundMark + strings.Repeat("\x00", 600), "the old .xls format"},
		{edited(t, "xl/workbook.xml", "content.xml"), "such as .ods"},
	} {
		_, err := read(t, "roster.xlsx", c.data)
		refused(t, err, c.want)
	}
}
