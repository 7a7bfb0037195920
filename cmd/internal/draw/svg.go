package draw

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"strconv"

	"example.com/scramble/imgio"
)

// SVG returns the scene at its last step.
func (s *Scene) SVG() []byte { return s.svg(false) }

// SteppedSVG returns every step at once. A shape that does not always show has
// the attributes data-from and data-to, for a page to show and hide it by.
func (s *Scene) SteppedSVG() []byte { return s.svg(true) }

func (s *Scene) svg(stepped bool) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img"`+
		` font-family="Go, Helvetica, Arial, sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n"+
		`<title>%[3]s</title><rect width="100%%" height="100%%" fill="#fff"/>`+"\n", decimal(s.Width), decimal(s.Height), escape(s.Title))
	for _, sh := range s.shapes {
		steps := ""
		if stepped && (sh.from > 0 || sh.to != always) {
			steps = fmt.Sprintf(` data-from="%d" data-to="%d"`, sh.from, sh.to)
		} else if !sh.shows(s.Steps - 1) {
			continue
		}
		at, colour := sh.points[0], fmt.Sprintf("#%02x%02x%02x", sh.colour.R, sh.colour.G, sh.colour.B)
		switch sh.kind {
		case polygon:
			fmt.Fprintf(&out, `<polygon%s points="%s" fill="%s"/>`, steps, pointList(sh.points), colour)
		case disc:
			fmt.Fprintf(&out, `<circle%s cx="%s" cy="%s" r="%s" fill="%s"/>`, steps, decimal(at.X), decimal(at.Y), decimal(sh.size), colour)
		case line:
			fmt.Fprintf(&out, `<polyline%s points="%s" fill="none" stroke="%s" stroke-width="%s"/>`, steps, pointList(sh.points), colour, decimal(sh.size))
		case text:
			style := map[float64]string{alignCentre: ` text-anchor="middle"`, alignRight: ` text-anchor="end"`}[sh.align]
			if sh.bold {
				style += ` font-weight="bold"`
			}
			fmt.Fprintf(&out, `<text%s x="%s" y="%s" font-size="%s" fill="%s"%s>%s</text>`, steps, decimal(at.X), decimal(at.Y), decimal(sh.size), colour, style, escape(sh.text))
		case picture:
			size := sh.points[1].minus(at)
			fmt.Fprintf(&out, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" image-rendering="pixelated" href="%s"/>`,
				decimal(at.X), decimal(at.Y), decimal(size.X), decimal(size.Y), DataURL(imgio.FromStd(sh.picture(s.Steps-1))))
		}
		out.WriteByte('\n')
	}
	out.WriteString("</svg>\n")
	return out.Bytes()
}

func decimal(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }

func pointList(points []Point) (list []byte) {
	for _, p := range points {
		list = append(list, decimal(p.X)+","+decimal(p.Y)+" "...)
	}
	return bytes.TrimSpace(list)
}

// escape also replaces the characters that XML forbids.
func escape(words string) string {
	var out bytes.Buffer
	_ = xml.EscapeText(&out, []byte(words)) // a Buffer takes everything
	return out.String()
}

// DataURL returns an image as a PNG inside a URL.
func DataURL(m *imgio.Image) string {
	var file bytes.Buffer
	_ = imgio.Encode(&file, m, nil) // PNG holds every image
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}

// Thumbnail returns the first frame with no side longer than limit. It picks
// pixels and does not average them, which would turn noise into grey.
func Thumbnail(m *imgio.Image, limit int) *imgio.Image {
	size := fit(image.Pt(m.Width, m.Height), limit)
	out, pixel := imgio.New(size.X, size.Y, m.Layout), m.PixelSize()
	for i := range size.X * size.Y {
		x, y := int(int64(i%size.X)*int64(m.Width)/int64(size.X)), int(int64(i/size.X)*int64(m.Height)/int64(size.Y))
		copy(out.Pix()[i*pixel:][:pixel], m.Pix()[(y*m.Width+x)*pixel:])
	}
	return out
}

func fit(size image.Point, limit int) image.Point {
	scale := min(1, float64(limit)/float64(max(size.X, size.Y)))
	return image.Pt(max(1, int(float64(size.X)*scale+0.5)), max(1, int(float64(size.Y)*scale+0.5)))
}
