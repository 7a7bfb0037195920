package table

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/scramble/internal/slow"
)

func TestCSVHoldsNoFormula(t *testing.T) {
	got := string(CSV([][]string{{"=1+1.png", "-0.5", "-x", " @a", "a=b"}}))
	if got != "'=1+1.png,-0.5,'-x,' @a,a=b\n" {
		t.Error(got)
	}
}

var awkwardRows = [][]string{{"image", "χ²"}, {"a_b&%.png", "1"}, {`[*\input{x}$#~^<>|"é`, "写\n"}}

func TestLaTeXStaysText(t *testing.T) {
	text := string(LaTeX(awkwardRows))
	if !strings.Contains(text, `a\_b\&\%.png & 1 \\`) || strings.Contains(text, `\input`) {
		t.Error(text)
	}
}

func TestLaTeXCompiles(t *testing.T) {
	slow.Test(t)
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("compiling needs pdflatex")
	}
	compile := exec.Command("pdflatex", "-halt-on-error", "table.tex")
	compile.Dir = t.TempDir()
	document := `\documentclass{article}\begin{document}` + string(LaTeX(awkwardRows)) + `\end{document}`
	if err := os.WriteFile(filepath.Join(compile.Dir, "table.tex"), []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := compile.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
