package report

import (
	"encoding/json"
	"io"
	"maps"
	"net/url"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/table"
)

// An Overview has a row for each pair of a cipher and a picture.
type Overview struct {
	Author string `json:"author,omitempty"`
	Rows   []Row  `json:"rows"`
}

// A Row is the gist of one report.
type Row struct {
	Cipher    string            `json:"cipher"`
	Picture   string            `json:"picture"`
	Page      string            `json:"page"` // the name of the cipher's own report
	Headlines map[string]number `json:"figures"`
	Summary   []Check           `json:"summary"`
	Failure   string            `json:"failure,omitempty"` // why there is no report
}

var (
	overviewFigures = []string{"entropy", "correlation", "NPCR %", "UACI %", "MSE", "PSNR dB", "encrypt ms"}
	overviewTests   = []string{
		histogramTest, correlationTest, sensitivityTest, differentialTest, decryptionTest, attacksTest,
	}
)

// Gist returns the report's row, without its names.
func (r *Report) Gist() Row {
	row := Row{Headlines: map[string]number{}, Summary: r.Summary}
	for _, s := range r.Sections {
		maps.Copy(row.Headlines, s.headlines)
	}
	return row
}

// FailedRow returns the row for a subject, which may be nil, that has given no report.
func FailedRow(subject *Subject, err error) Row {
	row := Row{Headlines: map[string]number{}, Summary: []Check{}, Failure: err.Error()}
	if subject != nil && subject.own != nil {
		row.Failure = subject.own.hideKeys(row.Failure)
	}
	return row
}

// Link leads to the cipher's own report.
func (r Row) Link() *url.URL { return &url.URL{Path: r.Page} }

// Figures returns a cell for each, which is empty if it was not measured.
func (r Row) Figures() []string {
	cells := make([]string, len(overviewFigures))
	for i, heading := range overviewFigures {
		if n, isMeasured := r.Headlines[heading]; isMeasured {
			cells[i] = n.String()
		}
	}
	return cells
}

func (r Row) checkOf(test string) Check {
	i := slices.IndexFunc(r.Summary, func(c Check) bool { return c.Test == test })
	if i < 0 || r.Summary[i].Verdict == notMeasured {
		return Check{}
	}
	return r.Summary[i]
}

// Verdicts is like Figures.
func (r Row) Verdicts() (cells []string) {
	for _, test := range overviewTests {
		cells = append(cells, string(r.checkOf(test).Verdict))
	}
	return cells
}

// Remarks says what a marker cannot read from a word.
func (r Row) Remarks() string {
	remarks := []string{r.Failure}
	if c := r.checkOf(decryptionTest); c.Verdict == failed {
		remarks = append(remarks, "decryption: "+c.Result)
	}
	if c := r.checkOf(attacksTest); c.Verdict == failed {
		remarks = append(remarks, c.Result)
	}
	for _, c := range r.Summary {
		if c.Result == runFailed || c.Result == budgetSpent {
			remarks = append(remarks, c.Test+": "+c.Result)
		}
	}
	return strings.Join(slices.DeleteFunc(remarks, func(remark string) bool { return remark == "" }), "; ")
}

// Headings are those of the table.
func (*Overview) Headings() []string {
	return slices.Concat([]string{"cipher", "picture"}, overviewFigures, overviewTests, []string{"remarks"})
}

// Files returns the overview as a page, and then as CSV, LaTeX and JSON. Each name is an extension.
func (o *Overview) Files() []File {
	rows := [][]string{o.Headings()}
	for _, r := range o.Rows {
		rows = append(rows, slices.Concat([]string{r.Cipher, r.Picture}, r.Figures(), r.Verdicts(), []string{r.Remarks()}))
	}
	var withoutRemarks [][]string // A plain tabular cannot break their lines.
	for _, row := range rows {
		withoutRemarks = append(withoutRemarks, row[:len(row)-1])
	}
	return []File{
		{Name: ".html", Write: page{Title: "Image ciphers compared", Overview: o}.write},
		fileOf(".csv", table.CSV(rows)),
		fileOf(".tex", table.LaTeX(withoutRemarks)),
		{Name: ".json", Write: func(w io.Writer) error { return json.NewEncoder(w).Encode(o) }},
	}
}

// WriteWith writes the page of one cipher, whose rows the overview has.
func (o *Overview) WriteWith(w io.Writer, reports []*Report) error {
	if len(o.Rows) == 1 && len(reports) == 1 {
		return reports[0].WriteHTML(w)
	}
	return page{Title: "Image cipher report: " + o.Rows[0].Cipher, Overview: o, Reports: reports}.write(w)
}
