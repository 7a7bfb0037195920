package mosaic

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
)

var grey = imgio.Layout{Color: imgio.Gray, Depth: 8}

// dealt reverses the cells, and gives them every pose in turn.
func dealt(l Layout) [][]Piece {
	pieces := make([]Piece, l.places.X*l.places.Y)
	for place := range pieces {
		pieces[place] = Piece{Cell: len(pieces) - 1 - place, Pose: Pose(place * 7 % 16)}
	}
	return [][]Piece{pieces}
}

// drawn returns the mosaic of a grey picture.
func drawn(size image.Point, cells int, value func(x, y int) byte) (*imgio.Image, Label) {
	m := imgio.New(size.X, size.Y, grey)
	for i := range m.Pix() {
		m.Pix()[i] = value(i%size.X, i/size.X)
	}
	label := Label{Version: 3, Size: size, Cells: cells, Check: "abc"}
	return Draw(m, label, dealt(label.Layout()), 0), label
}

// If each cell has a grey of its own, any other grey in a margin comes from a neighbour.
func TestAMarginShowsNothingOfTheTrueNeighbours(t *testing.T) {
	size := image.Pt(403, 250)
	l := Label{Size: size, Cells: 8}.Layout()
	m, _ := drawn(size, 8, func(x, y int) byte { return byte(y/l.cell*l.columns + x/l.cell) })

	for place, piece := range dealt(l)[0] {
		want := byte(piece.Cell % (l.columns * l.rows))
		if piece.Pose&invert != 0 {
			want = ^want
		}
		corner := l.placeCorner(place).Add(l.inset()).Sub(image.Pt(l.margin, l.margin))
		for i := range l.pitch() * l.pitch() {
			x, y := corner.X+i%l.pitch(), corner.Y+i/l.pitch()
			if got := m.Pix()[y*m.Width+x]; got != want {
				t.Fatalf("place %d has %d at (%d, %d), want %d", place, got, x, y, want)
			}
		}
	}
}

func TestWrongAndDoubtfulBitsArePutRight(t *testing.T) {
	label := Label{Version: 3, Size: image.Pt(4000, 3000), Cells: 32, Space: 2, Salt: header.Salt{7, 8}, Check: "abc"}
	v := make(votes, 8*longLabel)
	for i := range v {
		v[i] = -2
		if label.pack().bit(i) {
			v[i] = 2
		}
	}
	for _, i := range []int{0, 13, 14, 50, 77, 100, 126, 127} {
		v[i] *= -0.1
	}
	if got, ok := v.decode(); !ok || got != label {
		t.Errorf("with eight bits wrong: %+v, %v", got, ok)
	}
	v[60] *= -2
	if got, ok := v.decode(); ok {
		t.Errorf("a bit that is surely wrong gave %+v", got)
	}
}

func TestALabelIsReadFromAPaletteOrSmallSamples(t *testing.T) {
	m, label := drawn(image.Pt(200, 100), 8, func(x, y int) byte { return byte((x/5 + y/5) % 2 * 255) })
	for i, value := range m.Pix() {
		m.Pix()[i] = (value >> 7) * 255 // The frame is grey.
	}
	whiteFirst := []color.NRGBA{{R: 255, G: 255, B: 255, A: 255}, {A: 255}}
	for _, layout := range []imgio.Layout{
		{Color: imgio.Paletted, Depth: 8, Palette: whiteFirst},
		{Color: imgio.Gray, Depth: 1},
	} {
		stored, exact := m.Convert(layout)
		if s, err := Find(stored, 0); !exact || err != nil || s.Label != label {
			t.Errorf("%s: exact %v, label %+v, %v", layout.Type(), exact, s.Label, err)
		}
	}
}

func TestAMosaicIsLocatedToAFractionOfAPixel(t *testing.T) {
	m, label := drawn(image.Pt(1500, 1000), 32, func(x, y int) byte { return byte(x ^ y) })
	frame := imaging.Paste(imaging.New(m.Width+100, m.Height+200, image.White), m.Std(0), image.Pt(37, 51))
	small := imaging.Resize(frame, 777, 0, imaging.Lanczos)
	scaleX := 777 / float64(frame.Rect.Dx())
	scaleY := float64(small.Rect.Dy()) / float64(frame.Rect.Dy())

	s, err := Find(imgio.FromStd(small), 0)
	if err != nil || s.Label != label || s.Cropped {
		t.Fatalf("got %+v, %v", s, err)
	}
	for _, corner := range []image.Point{{0, 0}, {m.Width, m.Height}} {
		offX := s.x.at(float64(corner.X-s.inset().X)) - float64(37+corner.X)*scaleX
		offY := s.y.at(float64(corner.Y-s.inset().Y)) - float64(51+corner.Y)*scaleY
		if math.Hypot(offX, offY) > 0.2 {
			t.Errorf("the corner %v is off by (%.2f, %.2f)", corner, offX, offY)
		}
	}
}

func TestMendingTakesOutRipplesAndLeavesDetail(t *testing.T) {
	size := image.Pt(640, 480)
	s := Location{Layout: Label{Size: size, Cells: 16}.Layout(), x: axis{scale: 1}}
	seams := s.seamMap(size.X, size.X, rippleReach)
	rng := rand.New(rand.NewPCG(1, 1))

	// The left half is a sky, and the right half a coarse chessboard.
	clean, rippled := imgio.New(size.X, size.Y, grey), imgio.New(size.X, size.Y, grey)
	for i := range clean.Pix() {
		x, y := i%size.X, i/size.X
		value := 100 + y/16
		if x >= size.X/2 {
			value = 40 + (x/3+y/3)%2*170
		}
		clean.Pix()[i] = byte(value)
		if min(seams.distance[x], seams.distance[y]) < 4 {
			value += rng.IntN(13) - 6
		}
		rippled.Pix()[i] = byte(value)
	}
	errorIn := func(m *imgio.Image, left int) (sum float64) {
		for y := range size.Y {
			for x := left + 10; x < left+size.X/2-10; x++ {
				sum += math.Pow(float64(m.Pix()[y*size.X+x])-float64(clean.Pix()[y*size.X+x]), 2)
			}
		}
		return sum
	}

	mended := rippled.Clone()
	s.mend(viewOf(mended, 0, false))
	if left := errorIn(mended, 0) / errorIn(rippled, 0); left > 0.15 {
		t.Errorf("%.2f of the noise is left in the sky", left)
	}
	if grown := errorIn(mended, size.X/2) / errorIn(rippled, size.X/2); grown > 1.1 {
		t.Errorf("the error in the chessboard grew %.2f times", grown)
	}
}

// FuzzFind takes any pixels, and then any label on real strips, since no fuzzer
// would hit on a label's CRC. Whatever is found must be restorable.
func FuzzFind(f *testing.F) {
	for _, size := range []image.Point{{20, 9}, {9, 90}} {
		m, label := drawn(size, 4, func(x, y int) byte { return byte(9*x + y) })
		f.Add(m.Pix(), uint8(m.Width-1), label.Fields())
	}
	f.Fuzz(func(t *testing.T, pix []byte, lastColumn uint8, fields []byte) {
		width := int(lastColumn) + 1
		if height := len(pix) / width; height > 0 {
			m := imgio.New(width, height, grey)
			copy(m.Pix(), pix)
			findAndRestore(t, m)
			HasCells(m)
		}

		packed := make(packedLabel, []int{shortLabel, longLabel}[len(fields)%2])
		copy(packed, fields)
		forged := packed.unpack()
		l := Label{Short: forged.Short, Size: image.Pt(1+int(lastColumn), 1+len(pix)%100), Cells: 8}.Layout()
		m := imgio.New(l.Size().X, l.Size().Y, grey)
		copy(m.Pix(), bytes.Repeat(pix, 2))
		l.drawStrips(viewOf(m, 0, l.transposed), forged.pack())
		findAndRestore(t, m)
	})
}

func findAndRestore(t *testing.T, m *imgio.Image) {
	s, err := Find(m, 0)
	if err != nil {
		return
	}
	size := s.RestoredSize()
	if longest := 2 * max(m.Width, m.Height); max(size.X, size.Y) > longest {
		t.Fatalf("%d×%d would be restored at %v", m.Width, m.Height, size)
	}
	if got, _ := s.Restore(s.Image, dealt(s.Layout), 1); got.Width != size.X || got.Height != size.Y {
		t.Fatalf("got %d×%d, want %v", got.Width, got.Height, size)
	}
}
