package draw

import (
	"image"
	"io"
	"math"
	"sync"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"example.com/scramble/imgio"
)

// PNG writes the scene at its last step, at twice its size so that it stays
// sharp on a slide.
func (s *Scene) PNG(w io.Writer) error {
	return imgio.Encode(w, imgio.FromStd(newPainter(2).paint(s, s.Steps-1)), nil)
}

var fonts = sync.OnceValue(func() map[bool]*opentype.Font {
	regular, _ := opentype.Parse(goregular.TTF) // compiled in, and valid
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: regular, true: bold}
})

type faceKey struct {
	size float64
	bold bool
}

type painter struct {
	scale  float64
	faces  map[faceKey]font.Face
	raster vector.Rasterizer
	canvas *image.RGBA
}

func newPainter(scale float64) *painter {
	return &painter{scale: scale, faces: map[faceKey]font.Face{}}
}

func (p *painter) paint(s *Scene, step int) *image.RGBA {
	p.canvas = image.NewRGBA(image.Rectangle{Max: p.pixel(Point{s.Width, s.Height})})
	xdraw.Draw(p.canvas, p.canvas.Rect, image.White, image.Point{}, xdraw.Src)
	for _, sh := range s.shapes {
		if !sh.shows(step) {
			continue
		}
		switch sh.kind {
		case polygon:
			p.fill(sh, sh.points)
		case disc:
			p.fill(sh, circle(sh.points[0], sh.size))
		case line:
			p.fill(sh, stroke(sh.points, sh.size)...)
		case text:
			p.write(sh)
		case picture:
			m := sh.picture(step)
			xdraw.NearestNeighbor.Scale(p.canvas, image.Rectangle{p.pixel(sh.points[0]), p.pixel(sh.points[1])}, m, m.Bounds(), xdraw.Over, nil)
		}
	}
	return p.canvas
}

func (p *painter) pixel(at Point) image.Point {
	return image.Pt(int(math.Round(at.X*p.scale)), int(math.Round(at.Y*p.scale)))
}

// fill paints the union of outlines that all run the same way round.
func (p *painter) fill(sh shape, outlines ...[]Point) {
	var box image.Rectangle
	for _, outline := range outlines {
		for _, at := range outline {
			box = box.Union(image.Rectangle{p.pixel(at), p.pixel(at)}.Inset(-1))
		}
	}
	if box = box.Intersect(p.canvas.Rect); box.Empty() {
		return
	}
	p.raster.Reset(box.Dx(), box.Dy())
	for _, outline := range outlines {
		to := p.raster.MoveTo
		for _, at := range outline {
			to(float32(at.X*p.scale)-float32(box.Min.X), float32(at.Y*p.scale)-float32(box.Min.Y))
			to = p.raster.LineTo
		}
		p.raster.ClosePath()
	}
	p.raster.Draw(p.canvas, box, image.NewUniform(sh.colour), image.Point{})
}

func circle(centre Point, radius float64) []Point {
	points := make([]Point, 8+int(2*radius))
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = centre.plus(Point{cos, sin}.times(radius))
	}
	return points
}

func stroke(points []Point, width float64) (outlines [][]Point) {
	for i, b := range points {
		if width > 2 {
			outlines = append(outlines, circle(b, width/2))
		}
		if i > 0 {
			a := points[i-1]
			side := b.minus(a).unit().normal().times(width / 2)
			outlines = append(outlines, []Point{a.minus(side), b.minus(side), b.plus(side), a.plus(side)})
		}
	}
	return outlines
}

func (p *painter) write(sh shape) {
	key := faceKey{sh.size, sh.bold}
	if p.faces[key] == nil {
		p.faces[key], _ = opentype.NewFace(fonts()[sh.bold], &opentype.FaceOptions{Size: sh.size * p.scale, DPI: 72}) // never fails
	}
	d := font.Drawer{Dst: p.canvas, Src: image.NewUniform(sh.colour), Face: p.faces[key]}
	at := sh.points[0].times(64 * p.scale)
	d.Dot = fixed.Point26_6{X: fixed.Int26_6(at.X - sh.align*float64(d.MeasureString(sh.text))), Y: fixed.Int26_6(at.Y)}
	d.DrawString(sh.text)
}
