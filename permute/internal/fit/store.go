package fit

import (
	"bytes"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
)

// asJPEG returns the finest JPEG that fits.
func (b Budget) asJPEG(m *imgio.Image) (_ File, fits bool) {
	const (
		finest, coarsest = 1, 255
		mostTries        = 8
		fullEnough       = 0.985
	)
	spectrum := jpeg.NewSpectrum(m.Pix(), m.Size(), b.Jobs)
	best := File{Format: imgio.JPEG, Size: m.Size()}

	// A file's size falls about as its step grows, which tells the next step to try.
	step := 16.0
	for try := 0; try < mostTries || best.Bytes == nil; try++ {
		var file bytes.Buffer
		_ = spectrum.Quantised(step, b.Jobs).Encode(b.Jobs).Write(&file, profileSegments(m)...) // A Buffer takes all.
		fullness := float64(file.Len()) / float64(b.Bytes)
		if fullness <= 1 && file.Len() > len(best.Bytes) {
			best.Bytes = file.Bytes()
		}
		isDone := fullness <= 1 && (fullness > fullEnough || step == finest) || fullness > 1 && step == coarsest
		if isDone {
			break
		}
		const aim = (1 + fullEnough) / 2
		step = min(max(step*math.Pow(fullness/aim, 1.15), finest), coarsest)
	}
	return best, best.Bytes != nil
}

// MostProfile is the size of the largest colour profile that is worth its room.
const MostProfile = 10_000

// profileSegments returns the one segment that holds a profile (ICC.1, annex B.4), if there is any.
func profileSegments(m *imgio.Image) []jpeg.Segment {
	const marker, firstOfOne = 0xe2, "ICC_PROFILE\x00\x01\x01"
	profile := m.Meta.Profile()
	if profile == nil {
		return nil
	}
	return []jpeg.Segment{{Marker: marker, Data: append([]byte(firstOfOne), profile...)}}
}

// inFewColours returns the PNG with the largest palette that fits.
func (b Budget) inFewColours(m *imgio.Image) (best File, fits bool) {
	colours := countColours(m)
	for _, size := range []int{4, 6, 8, 12, 16, 32, 64, 256} {
		file, stillFits := b.Exactly(reduceBox(colours, m, size))
		if !stillFits {
			break
		}
		best, fits = file, true
	}
	return best, fits
}

func (b Budget) asPNG(m *imgio.Image, isSmallest bool) (_ File, fits bool) {
	file := limitedBuffer{room: b.Bytes}
	err := imgio.Encode(&file, m, &imgio.EncodeOptions{Jobs: b.Jobs, Smallest: isSmallest})
	return File{Bytes: file.data, Format: imgio.PNG, Size: m.Size()}, err == nil
}

// A limitedBuffer stops an encoder as soon as its file is too long.
type limitedBuffer struct {
	data []byte
	room int
}

func (w *limitedBuffer) Write(data []byte) (int, error) {
	if len(w.data)+len(data) > w.room {
		return 0, errNoRoom
	}
	w.data = append(w.data, data...)
	return len(data), nil
}
