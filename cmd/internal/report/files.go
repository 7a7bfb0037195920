package report

import (
	"fmt"
	"io"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/table"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
)

// A File is a figure or a table by itself.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Parts returns the images at full size as PNG, the plots as SVG and PNG, and the tables as CSV
// and LaTeX.
func (r *Report) Parts() (files []File) {
	summary := [][]string{{"test", "result", "verdict"}}
	for _, c := range r.Summary {
		summary = append(summary, []string{c.Test, c.Result, string(c.Verdict)})
	}
	files = tableFiles("summary", summary)
	for i, s := range r.Sections {
		prefix := fmt.Sprintf("%d-%s", i+1, s.name)
		for _, f := range s.Figures {
			files = append(files, f.files(prefix)...)
		}
		if s.Table != nil {
			files = append(files, tableFiles(prefix, s.text())...)
		}
	}
	return files
}

func tableFiles(name string, rows [][]string) []File {
	return []File{fileOf(name+".csv", table.CSV(rows)), fileOf(name+".tex", table.LaTeX(rows))}
}

// Plots returns an image's histogram and scatter plots, as SVG and PNG. Each name begins with a
// hyphen, to follow that of the image.
func Plots(title string, m *imgio.Image, channels []analysis.Channel) []File {
	plots := figure{name: "histogram", scene: draw.Histogram(title, channels)}.files("")
	for _, direction := range draw.Directions {
		scatter := figure{name: "scatter " + direction.Name, scene: draw.Scatter(title, m, direction)}
		plots = append(plots, scatter.files("")...)
	}
	return plots
}

// hyphenate turns a figure's name into part of a file's name.
var hyphenate = strings.NewReplacer(" + ", "-", " ", "-", ",", "-", "=", "-", "'", "")

func (f figure) files(prefix string) []File {
	name := prefix + "-" + hyphenate.Replace(strings.ToLower(f.name))
	if f.scene != nil {
		return []File{
			fileOf(name+".svg", f.scene.SVG()),
			{Name: name + ".png", Write: f.scene.PNG},
		}
	}
	return []File{PNGFile(name+".png", f.image)}
}

// PNGFile returns the file that holds an image.
func PNGFile(name string, m *imgio.Image) File {
	return File{Name: name, Write: func(w io.Writer) error { return imgio.Encode(w, m, nil) }}
}

func fileOf(name string, data []byte) File {
	write := func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
	return File{Name: name, Write: write}
}
