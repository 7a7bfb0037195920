package table

import (
	"fmt"
	"strings"
)

// LaTeX writes rows, of which the first holds the headings, as a tabular that needs no
// package. The first column is set to the left, and the others to the right.
func LaTeX(rows [][]string) []byte {
	out := fmt.Appendf(nil, "\\begin{tabular}{l%s}\n\\hline\n", strings.Repeat("r", len(rows[0])-1))
	for i, row := range rows {
		cells := make([]string, len(row))
		for column, cell := range row {
			cells[column] = escapeLaTeX(cell)
		}
		out = fmt.Appendf(out, "%s \\\\\n", strings.Join(cells, " & "))
		if i == 0 {
			out = append(out, "\\hline\n"...)
		}
	}
	return append(out, "\\hline\n\\end{tabular}\n"...)
}

// latexSpellings are for the characters that LaTeX would obey, or set as others. A bracket
// or a star at the start of a row would belong to the line break before it.
var latexSpellings = map[rune]string{
	'&': `\&`, '%': `\%`, '$': `\$`, '#': `\#`, '_': `\_`, '{': `$\{$`, '}': `$\}$`,
	'\\': `$\backslash$`, '~': `\textasciitilde{}`, '^': `\textasciicircum{}`,
	'<': `$<$`, '>': `$>$`, '|': `$|$`, '[': `{[}`, '*': `{*}`, '"': `\texttt{"}`, '`': "{}`",
	'×': `$\times$`, 'χ': `$\chi$`, '²': `$^2$`, 'α': `$\alpha$`, '–': `--`, '∞': `$\infty$`,
}

// escapeLaTeX writes a character that plain pdfLaTeX lacks as its code point.
func escapeLaTeX(text string) string {
	const accented = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿßæÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝÆ"
	var out strings.Builder
	for _, c := range text {
		spelling, isSpecial := latexSpellings[c]
		switch {
		case isSpecial:
			out.WriteString(spelling)
		case ' ' <= c && c <= '~', strings.ContainsRune(accented, c):
			out.WriteRune(c)
		default:
			fmt.Fprintf(&out, "(%U)", c)
		}
	}
	return out.String()
}
