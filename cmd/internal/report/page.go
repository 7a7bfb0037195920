package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"io"
)

//go:embed report.html
var pageTemplate string

// A page has an overview, some reports, or both.
type page struct {
	Title    string
	Overview *Overview
	Reports  []*Report
}

func (p page) write(w io.Writer) error {
	t := template.Must(template.New("report").Parse(pageTemplate))
	var out bytes.Buffer
	if err := t.Execute(&out, p); err != nil {
		return err
	}
	_, err := out.WriteTo(w)
	return err
}

// WriteHTML writes the page.
func (r *Report) WriteHTML(w io.Writer) error {
	title := fmt.Sprintf("Image cipher report: %s, on %s", r.Subject, r.Files[0].Name)
	return page{Title: title, Reports: []*Report{r}}.write(w)
}
