package report

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/scramble/imgio"
)

func TestAwkwardImagesGetAReport(t *testing.T) {
	for _, m := range []*imgio.Image{
		imgio.New(16, 16, imgio.Layout{Color: imgio.Gray, Depth: 1}),
		imgio.New(17, 90, imgio.Layout{Color: imgio.RGBA, Depth: 16}),
		imgio.New(2000, 40, imgio.Layout{Color: imgio.RGB, Depth: 8}),
	} {
		r, err := New(t.Context(), m, "flat.png", "42")
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for _, s := range r.Sections {
			if text.Write(CSV(append(s.Table, []string{s.Verdict}))); s.Formula == "" || s.Reading == "" || s.Verdict == "" {
				t.Errorf("%s lacks a formula, a reading or a verdict", s.Title)
			}
		}
		if got := text.String(); strings.Contains(got, "NaN") || !strings.Contains(got, "undefined") || r.WriteHTML(io.Discard) != nil {
			t.Errorf("%d×%d:\n%s", m.Width, m.Height, got)
		}
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	if got := string(CSV([][]string{{"=1+1.png", "-0.5", "-x", " @a", "a=b"}})); got != "'=1+1.png,-0.5,'-x,' @a,a=b\n" {
		t.Error(got)
	}
}

func BenchmarkReport512(b *testing.B) {
	file, err := os.ReadFile(filepath.Join(os.Getenv("SCRAMBLE_CORPUS"), "photos", "astronaut.png"))
	if err != nil {
		b.Skip("needs SCRAMBLE_CORPUS")
	}
	for b.Loop() {
		m, err := imgio.Decode(bytes.NewReader(file), nil)
		if err != nil {
			b.Fatal(err)
		}
		if r, err := New(b.Context(), m, "astronaut.png", "42"); err != nil || r.WriteHTML(io.Discard) != nil {
			b.Fatal(err)
		}
	}
}
