package report

import (
	"encoding/json"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

// A section is one experiment. Its exported fields are for report.html.
type section struct {
	name    string // of its files, and in JSON
	Title   string
	Intro   string
	Figures []figure
	Columns int     // of figures
	Table   [][]any // of strings and numbers, with the headings first
	Formula string
	Reading string // how to read the results
	Source  string
	Verdict string
	Failure string // of a run of the user's cipher

	checks    []Check
	headlines map[string]number // about the subject, by their headings in an overview
	leftOut   []string          // the experiments that cannot be made
	err       error
}

// A Check is one line of the summary, about the report's subject.
type Check struct {
	Test    string  `json:"test"`
	Result  string  `json:"result"`
	Verdict outcome `json:"verdict"`
}

type outcome string

const (
	passed      outcome = "pass"
	failed      outcome = "fail"
	withheld    outcome = "withheld"     // The test would mislead.
	notMeasured outcome = "not measured" // It could not be made.
	notBroken   outcome = "not broken"   // That is less than a pass.
	measured    outcome = "measured"     // There is no mark to pass.
)

func passedIf(passes bool) outcome {
	if passes {
		return passed
	}
	return failed
}

func (s *section) check(test string, verdict outcome, format string, args ...any) {
	s.checks = append(s.checks, Check{Test: test, Result: fmt.Sprintf(format, args...), Verdict: verdict})
}

// note keeps a figure for an overview.
func (s *section) note(heading string, n number) {
	if s.headlines == nil {
		s.headlines = map[string]number{}
	}
	s.headlines[heading] = n
}

// whyUndefined has a reason for each figure that can be, by the beginning of its heading.
var whyUndefined = []struct{ heading, reason string }{
	{"r ", "Correlation is undefined for a channel that has one value throughout."},
	{"local entropy", "Local entropy is undefined for an image of fewer than 58,080 pixels, which its 30 blocks need."},
	{"GDD", "GDD is undefined if neither image has any neighbours that differ."},
}

// Footnotes say why any figure in the table is undefined.
func (s *section) Footnotes() (reasons []string) {
	for _, why := range whyUndefined {
		for _, row := range s.Table {
			for column, cell := range row {
				n, isNumber := cell.(number)
				applies := isNumber && !n.value.Defined() && strings.HasPrefix(fmt.Sprint(s.Table[0][column]), why.heading)
				if applies && !slices.Contains(reasons, why.reason) {
					reasons = append(reasons, why.reason)
				}
			}
		}
	}
	return reasons
}

// say adds a sentence to the verdict.
func (s *section) say(format string, args ...any) {
	if s.Verdict != "" {
		s.Verdict += " "
	}
	s.Verdict += fmt.Sprintf(format, args...)
}

func (s *section) addRow(cells ...any) { s.Table = append(s.Table, cells) }

func (s *section) show(caption, name string, m *imgio.Image) {
	s.Figures = append(s.Figures, figure{Caption: caption, name: name, image: m})
}

// text returns the table as it is printed.
func (s *section) text() [][]string {
	rows := make([][]string, len(s.Table))
	for i, cells := range s.Table {
		for _, cell := range cells {
			rows[i] = append(rows[i], fmt.Sprint(cell))
		}
	}
	return rows
}

// MarshalJSON gives each row as an object, with its numbers unrounded.
func (s *section) MarshalJSON() ([]byte, error) {
	rows := []map[string]any{}
	for i := 1; i < len(s.Table); i++ {
		row := map[string]any{}
		for column, cell := range s.Table[i] {
			row[fmt.Sprint(s.Table[0][column])] = cell
		}
		rows = append(rows, row)
	}
	return json.Marshal(struct {
		Name    string           `json:"name"`
		Title   string           `json:"title"`
		Rows    []map[string]any `json:"rows"`
		Notes   []string         `json:"notes,omitempty"`
		Formula string           `json:"formula"`
		Verdict string           `json:"verdict"`
		Failure string           `json:"failure,omitempty"`
	}{
		Name: s.name, Title: s.Title, Rows: rows, Notes: s.Footnotes(),
		Formula: s.Formula, Verdict: s.Verdict, Failure: s.Failure,
	})
}

// A number is a cell of a table.
type number struct {
	value    analysis.Value
	decimals int
	unit     string // follows it in print
}

func rounded(value analysis.Value, decimals int) number {
	return number{value: value, decimals: decimals}
}

func (n number) String() string               { return n.value.Text(n.decimals) + n.unit }
func (n number) MarshalJSON() ([]byte, error) { return n.value.MarshalJSON() }

// A figure is an image or a drawing.
type figure struct {
	Caption string
	name    string // of its files
	image   *imgio.Image
	scene   *draw.Scene
}

// HTML is safe to embed: the drawing layer escapes its text, and a data URL has none.
func (f figure) HTML() template.HTML {
	const thumbnailSide = 256
	if f.scene != nil {
		return template.HTML(f.scene.SVG())
	}
	description := template.HTMLEscapeString(f.Caption)
	source := draw.DataURL(draw.Thumbnail(f.image, thumbnailSide))
	return template.HTML(fmt.Sprintf(`<img alt="%s" src="%s">`, description, source))
}
