package panel

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/slow"
)

func init() { slow.SetRapidDefaults() }

var (
	square = image.Pt(MostSide, MostSide)
	least  = image.Pt(LeastWidth, LeastHeight)
)

type checker interface {
	Helper()
	Fatal(...any)
}

func check(t checker, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func drawn(t testing.TB, size image.Point, seed byte) (image.Image, []byte) {
	data := make([]byte, Capacity(size))
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	m, err := Draw(t.Context(), size, data)
	check(t, err)
	return m.Std(0), data
}

func throughJPEG(t checker, picture image.Image, quality int) image.Image {
	grey, _ := raster.FromStd(picture).Convert(raster.Gray8)
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, &image.Gray{Pix: grey.Pix(), Stride: grey.Width, Rect: grey.Bounds()},
		&jpeg.Options{Quality: quality}))
	received, err := jpeg.Decode(&file)
	check(t, err)
	return received
}

func read(t testing.TB, picture image.Image) ([]byte, error) {
	found, err := Find(t.Context(), raster.FromStd(picture))
	if err != nil {
		return nil, err
	}
	return found.Read(t.Context(), 0)
}

func TestASquareHoldsWhatTheFormatSays(t *testing.T) {
	if got := Capacity(square); got != 102_638 {
		t.Errorf("it holds %d bytes", got)
	}
}

var filters = []imaging.ResampleFilter{
	imaging.NearestNeighbor, imaging.Box, imaging.Linear, imaging.Hermite, imaging.MitchellNetravali,
	imaging.CatmullRom, imaging.BSpline, imaging.Gaussian, imaging.Bartlett, imaging.Lanczos, imaging.Hann,
	imaging.Hamming, imaging.Blackman, imaging.Welch, imaging.Cosine,
}

// Each filter has its turn, and every other trip has a stamp over a hundredth of the square.
func TestEveryTripRestores(t *testing.T) {
	t.Parallel()
	trips := 4
	if slow.On() {
		trips = 200
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for trip := range trips {
		picture, data := drawn(t, square, byte(trip))
		side, quality := 1024+rng.IntN(257), 70+rng.IntN(16)
		picture = imaging.Resize(picture, side, side, filters[trip%len(filters)])
		var stamp image.Rectangle
		if trip%2 == 1 {
			width := side/100 + 1 + rng.IntN(side-side/100)
			stamp.Max = image.Pt(width, max(side*side/100/width, 1))
			stamp = stamp.Add(image.Pt(rng.IntN(side-stamp.Dx()+1), rng.IntN(side-stamp.Dy()+1)))
			picture = imaging.Paste(picture, imaging.New(stamp.Dx(), stamp.Dy(), color.Gray{Y: byte(rng.Int())}), stamp.Min)
		}
		if got, err := read(t, throughJPEG(t, picture, quality)); !bytes.Equal(got, data) {
			t.Errorf("trip %d, at %d pixels and quality %d, stamped at %v: %v", trip, side, quality, stamp, err)
		}
	}
}

func TestAStampMayCoverAWholeTrackOrBothItsEnds(t *testing.T) {
	t.Parallel()
	picture, data := drawn(t, square, 0)
	for _, stamp := range []image.Rectangle{
		image.Rect(0, 0, 1280, 13), image.Rect(0, 0, 13, 1280), image.Rect(1152, 1152, 1280, 1280),
	} {
		stamped := imaging.Paste(picture, imaging.New(stamp.Dx(), stamp.Dy(), color.White), stamp.Min)
		received := throughJPEG(t, imaging.Resize(stamped, 1024, 0, imaging.Linear), 70)
		if got, err := read(t, received); !bytes.Equal(got, data) {
			t.Errorf("stamped at %v: %v", stamp, err)
		}
	}
}

func TestAPanelOfAnySizeIsFoundWhereverItLies(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		size := image.Pt(rapid.IntRange(16, 80).Draw(r, "width"), rapid.IntRange(4, 12).Draw(r, "height")).Mul(Step)
		picture, data := drawn(t, size, 0)
		at := image.Pt(rapid.IntRange(0, 40).Draw(r, "left"), rapid.IntRange(0, 200).Draw(r, "top"))
		ground := color.Gray{Y: rapid.SampledFrom([]byte{0, 38, 128, 255}).Draw(r, "ground")}
		picture = imaging.Paste(imaging.New(size.X+40, size.Y+200, ground), picture, at)

		width := picture.Bounds().Dx() * rapid.IntRange(80, 160).Draw(r, "percent") / 100
		picture = imaging.Resize(picture, width, 0, imaging.CatmullRom)
		picture = raster.FromStd(picture).Turned(rapid.IntRange(1, 8).Draw(r, "orientation"), 1).Std(0)
		if got, err := read(t, throughJPEG(r, picture, 70)); !bytes.Equal(got, data) {
			r.Fatal(err)
		}
	})
}

func TestDamageNeverGivesOtherBytes(t *testing.T) {
	t.Parallel()
	size := image.Pt(LeastWidth, 128)
	picture, data := drawn(t, size, 1)
	other, _ := drawn(t, size, 2)
	rapid.Check(t, func(r *rapid.T) {
		width, height := rapid.IntRange(1, size.X).Draw(r, "width"), rapid.IntRange(1, size.Y).Draw(r, "height")
		spliced := imaging.Paste(picture, imaging.Crop(other, image.Rect(0, 0, width, height/2)), image.Point{})
		shrunk := imaging.Resize(spliced, rapid.IntRange(100, size.X).Draw(r, "side"), 0, imaging.Linear)
		got, err := read(t, throughJPEG(r, shrunk, rapid.IntRange(5, 95).Draw(r, "quality")))
		if !bytes.Equal(got, data) && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNone) {
			r.Fatal("other bytes came, or the error ", err)
		}
	})
}

// Blocks are corrected one by one, so only the CRC tells that they belong together.
func TestBlocksOfTwoPanelsAreNotJoined(t *testing.T) {
	c := codeFor(image.Pt(MostSide, 128))
	bits := c.encode(make([]byte, c.capacity()))
	copy(bits, c.encode(bytes.Repeat([]byte{7}, c.capacity()))[:c.blockBits()])
	var beliefs []belief
	for _, bit := range bits {
		beliefs = append(beliefs, 5-10*belief(bit))
	}
	if _, err := c.decode(t.Context(), beliefs, 1); !errors.Is(err, ErrDamaged) {
		t.Errorf("%d blocks gave %v", c.blocks, err)
	}
}

func TestTracksAloneAreNoPanel(t *testing.T) {
	picture, _ := drawn(t, least, 0)
	cells := image.Rect(0, trackHeight, least.X, least.Y-trackHeight)
	picture = imaging.Paste(picture, imaging.FlipH(imaging.Crop(picture, cells)), cells.Min)
	if _, err := read(t, picture); !errors.Is(err, ErrNone) {
		t.Error(err)
	}
}

// FuzzRead takes a rectangle of a small panel, paints it with the fuzzer's bytes, and reads a crop of that.
func FuzzRead(f *testing.F) {
	picture, data := drawn(f, least, 0)
	grey, _ := raster.FromStd(picture).Convert(raster.Gray8)
	f.Add([]byte{0, 255}, uint16(0), uint16(100), byte(255), byte(63), byte(0))
	f.Add([]byte{128}, uint16(5000), uint16(9000), byte(200), byte(20), byte(5))
	f.Fuzz(func(t *testing.T, paint []byte, start, length uint16, width, height, turn byte) {
		m := grey.Clone()
		for i := range min(int(length), len(paint)*int(length)) {
			m.Pix()[(int(start)+i)%len(m.Pix())] = paint[i%len(paint)]
		}
		cropped := imaging.Crop(m.Turned(1+int(turn%8), 1).Std(0), image.Rect(0, 0, 1+int(width), 1+int(height)))
		if got, err := read(t, cropped); err == nil && !bytes.Equal(got, data) {
			t.Error("other bytes came")
		}
	})
}
