package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/scramble/imgio"
)

// svgStart takes the width, the height and the title.
const svgStart = `<svg xmlns="http://www.w3.org/2000/svg"` +
	` width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img"` +
	` font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>%[3]s</title><rect width="100%%" height="100%%" fill="#fff"/>
`

// SVG returns the scene at its last step.
func (s *Scene) SVG() []byte { return s.svg(false) }

// SteppedSVG returns every step at once. A shape that does not always show has
// the attributes data-from and data-to, for a page to show and hide it by.
func (s *Scene) SteppedSVG() []byte { return s.svg(true) }

func (s *Scene) svg(stepped bool) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, svgStart, decimal(s.Width), decimal(s.Height), escape(s.Title))
	for _, sh := range s.shapes {
		var attributes string
		if stepped && sh.isFlag {
			attributes = ` class="flag"`
		}
		if stepped && sh.steps != everyStep {
			attributes += fmt.Sprintf(` data-from="%d" data-to="%d"`, sh.steps.from, sh.steps.to)
		}
		if stepped || sh.steps.holds(s.lastStep()) {
			fmt.Fprintln(&out, s.element(sh, attributes))
		}
	}
	out.WriteString("</svg>\n")
	return out.Bytes()
}

// element returns a shape as SVG. steps holds the attributes that say when it shows.
func (s *Scene) element(sh shape, steps string) string {
	x := decimal(sh.points[0].X)
	y := decimal(sh.points[0].Y)
	size := decimal(sh.size)
	colour := fmt.Sprintf("#%02x%02x%02x", sh.colour.R, sh.colour.G, sh.colour.B)
	switch sh.kind {
	case polygon:
		const format = `<polygon%s points="%s" fill="%s"/>`
		return fmt.Sprintf(format, steps, pointList(sh.points), colour)
	case disc:
		const format = `<circle%s cx="%s" cy="%s" r="%s" fill="%s"/>`
		return fmt.Sprintf(format, steps, x, y, size, colour)
	case line:
		const format = `<polyline%s points="%s" fill="none" stroke="%s" stroke-width="%s"/>`
		return fmt.Sprintf(format, steps, pointList(sh.points), colour, size)
	case text:
		const format = `<text%s x="%s" y="%s" font-size="%s" fill="%s"%s>%s</text>`
		return fmt.Sprintf(format, steps, x, y, size, colour, textStyle(sh), escape(sh.text))
	default:
		// A picture is always that of the last step.
		const format = `<image x="%s" y="%s" width="%s" height="%s"` +
			` preserveAspectRatio="none" image-rendering="pixelated" href="%s"/>`
		extent := sh.points[1].minus(sh.points[0])
		url := DataURL(imgio.FromStd(sh.picture(s.lastStep())))
		return fmt.Sprintf(format, x, y, decimal(extent.X), decimal(extent.Y), url)
	}
}

// textStyle returns the attributes for a text's alignment and weight.
func textStyle(sh shape) string {
	var style string
	switch sh.align {
	case alignCentre:
		style = ` text-anchor="middle"`
	case alignRight:
		style = ` text-anchor="end"`
	}
	if sh.bold {
		style += ` font-weight="bold"`
	}
	return style
}

// decimal writes a number with at most two decimals.
func decimal(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }

func pointList(points []Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = decimal(p.X) + "," + decimal(p.Y)
	}
	return strings.Join(pairs, " ")
}

// escape keeps a text from being read as markup. It also replaces the characters
// that XML forbids.
func escape(words string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(words)) // A Builder takes everything.
	return out.String()
}
