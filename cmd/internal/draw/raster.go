package draw

import (
	"image"
	"image/color"
	"io"
	"math"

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
	const scale = 2
	canvas := newPainter(scale).paint(s, s.lastStep())
	return imgio.Encode(w, imgio.FromStd(canvas), nil)
}

type faceKey struct {
	size float64
	bold bool
}

// A painter turns scenes into pixels.
type painter struct {
	scale  float64 // pixels of the canvas for one of the scene
	faces  map[faceKey]font.Face
	raster vector.Rasterizer
	canvas *image.RGBA
}

func newPainter(scale float64) *painter {
	return &painter{scale: scale, faces: map[faceKey]font.Face{}}
}

// paint returns a new image of one step of the scene.
func (p *painter) paint(s *Scene, step int) *image.RGBA {
	p.canvas = image.NewRGBA(image.Rectangle{Max: p.pixel(pt(s.Width, s.Height))})
	xdraw.Draw(p.canvas, p.canvas.Rect, image.White, image.Point{}, xdraw.Src)
	for _, sh := range s.shapes {
		if !sh.steps.holds(step) {
			continue
		}
		switch sh.kind {
		case polygon:
			p.fill(sh.colour, sh.points)
		case disc:
			p.fill(sh.colour, circle(sh.points[0], sh.size))
		case line:
			p.fill(sh.colour, stroke(sh.points, sh.size)...)
		case text:
			p.write(sh)
		case picture:
			m := sh.picture(step)
			area := image.Rectangle{Min: p.pixel(sh.points[0]), Max: p.pixel(sh.points[1])}
			xdraw.NearestNeighbor.Scale(p.canvas, area, m, m.Bounds(), xdraw.Over, nil)
		}
	}
	return p.canvas
}

// pixel returns the nearest pixel of the canvas.
func (p *painter) pixel(at Point) image.Point {
	return image.Pt(int(math.Round(at.X*p.scale)), int(math.Round(at.Y*p.scale)))
}

// fill paints the union of outlines that all run the same way round. It rasterizes
// only the box around them, since most shapes are small.
func (p *painter) fill(colour color.NRGBA, outlines ...[]Point) {
	box := p.boxAround(outlines)
	if box.Empty() {
		return
	}
	p.raster.Reset(box.Dx(), box.Dy())
	for _, outline := range outlines {
		for i, at := range outline {
			x := float32(at.X*p.scale) - float32(box.Min.X)
			y := float32(at.Y*p.scale) - float32(box.Min.Y)
			if i == 0 {
				p.raster.MoveTo(x, y)
			} else {
				p.raster.LineTo(x, y)
			}
		}
		p.raster.ClosePath()
	}
	p.raster.Draw(p.canvas, box, image.NewUniform(colour), image.Point{})
}

// boxAround returns the part of the canvas that the outlines may touch.
func (p *painter) boxAround(outlines [][]Point) image.Rectangle {
	var box image.Rectangle
	for _, outline := range outlines {
		for _, at := range outline {
			pixel := p.pixel(at)
			around := image.Rect(pixel.X-1, pixel.Y-1, pixel.X+1, pixel.Y+1)
			box = box.Union(around)
		}
	}
	return box.Intersect(p.canvas.Rect)
}

// circle returns a polygon with enough corners to look round.
func circle(centre Point, radius float64) []Point {
	const minCorners = 8
	return regularPolygon(centre, radius, minCorners+int(2*radius))
}

// stroke returns the outlines of a line: a rectangle for each piece and, if the
// line is wide enough for it to show, a circle that rounds each joint.
func stroke(points []Point, width float64) [][]Point {
	const maxUnroundedWidth = 2
	var outlines [][]Point
	for i, to := range points {
		if width > maxUnroundedWidth {
			outlines = append(outlines, circle(to, width/2))
		}
		if i > 0 {
			from := points[i-1]
			side := to.minus(from).unit().normal().times(width / 2)
			outlines = append(outlines, []Point{from.minus(side), to.minus(side), to.plus(side), from.plus(side)})
		}
	}
	return outlines
}

// write paints a text.
func (p *painter) write(sh shape) {
	const unitsPerPixel = 64 // in a fixed.Int26_6
	drawer := font.Drawer{
		Dst:  p.canvas,
		Src:  image.NewUniform(sh.colour),
		Face: p.face(faceKey{size: sh.size, bold: sh.bold}),
	}
	at := sh.points[0].times(unitsPerPixel * p.scale)
	left := at.X - sh.align*float64(drawer.MeasureString(sh.text))
	drawer.Dot = fixed.Point26_6{X: fixed.Int26_6(left), Y: fixed.Int26_6(at.Y)}
	drawer.DrawString(sh.text)
}

func (p *painter) face(key faceKey) font.Face {
	if face, ok := p.faces[key]; ok {
		return face
	}
	ttf := goregular.TTF
	if key.bold {
		ttf = gobold.TTF
	}
	typeface, _ := opentype.Parse(ttf) // The fonts are compiled in, and valid.

	// At 72 dots an inch, a point is a pixel.
	options := &opentype.FaceOptions{Size: key.size * p.scale, DPI: 72}
	face, _ := opentype.NewFace(typeface, options) // It never fails.
	p.faces[key] = face
	return face
}
