package region

import (
	"bytes"
	"context"
	"crypto/rand"
	"image"
	"io"
	"math"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// Whole is the row for a screenshot, of which one region holds all.
var Whole = mode.Mode{Name: name, Writes: Mode.Writes, Native: Mode.Native, Scramble: sealWhole}

// The content of such a region is one of these bytes, and an image file.
const (
	ownFile      = 0 // has the picture alone, and the header has the rest
	originalFile = 1
)

// leastRoom puts all short texts into one class of size.
const leastRoom = 8 << 10

func sealWhole(_ context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	salt := randomSalt()
	if j.Format == imgio.JPEG {
		return sealWholeBlocks(j, key.Stretch(salt), salt, dst, f)
	}
	return sealWholePixels(j, key.Stretch(salt), salt, dst, f)
}

func sealWholePixels(
	j mode.Job, key permute.Key, salt header.Salt, dst io.Writer, f *mode.File,
) (header.Header, error) {
	m, err := f.Image()
	if err != nil {
		return header.Header{}, err
	}
	s := &pixelSurface{Image: m.MapFrames(carrier, func(_, _ []byte) {}), jobs: j.Jobs}
	b := newBox(group{m.Bounds()}, wholeVersion, key, salt)

	var hidden header.Records
	content, err := originalThatFits(j, f, imgio.PNG, s, b)
	if content == nil && err == nil {
		hidden = j.Hide(m, j.KeepAll).WithLayout(m.Layout)
		content, err = ownPNG(m, j.Jobs)
	}
	if err != nil {
		return header.Header{}, err
	}
	b.sealCoarsely(s, key, content)
	fillPatches(s, b.coarseness.patch())
	if err := noteHeaderNeeded(j, s, []box{b}); err != nil {
		return header.Header{}, err
	}

	h := header.Describe(s.Image, key, j.Scheme, rects.List{m.Bounds()})
	h.Whole = true
	h = h.Salted(salt)
	h.Checksum = header.Checksum(s.Image, j.Jobs)
	line, err := j.Sign(&h, key, withBoxes(hidden, []box{b}))
	if err != nil {
		return header.Header{}, err
	}
	encoding := j.Encoding(false)
	encoding.Patchy = b.coarseness > 0
	return h, imgio.Encode(dst, s.WithMeta(header.Carrier(j.Format, line)), encoding)
}

func sealWholeBlocks(
	j mode.Job, key permute.Key, salt header.Salt, dst io.Writer, file *mode.File,
) (header.Header, error) {
	f, err := jpegfile.In(file)
	if err != nil {
		return header.Header{}, err
	}
	orientation := f.Orientation()
	blank := f.Blocks.Redrawn(image.Pt(f.Width, f.Height), j.Jobs, func(int, image.Point) jpeg.Block {
		return jpeg.Block{}
	})
	s := newBlockSurface(j, blank, orientation)
	b := newBox(group{{Max: s.size()}}, wholeVersion, key, salt)

	var hidden header.Records
	content, err := originalThatFits(j, file, imgio.JPEG, s, b)
	if content == nil && err == nil {
		hidden, err = f.Hide(j)
		content = append([]byte{ownFile}, jpegfile.Encode(j, f.Blocks, orientation.Segments())...)
	}
	if err != nil {
		return header.Header{}, err
	}
	b.sealCoarsely(s, key, content)
	if err := noteHeaderNeeded(j, s, []box{b}); err != nil {
		return header.Header{}, err
	}

	scrambled := s.result()
	h := f.Describe(j.Scheme, rects.List{{Max: orientation.UprightSize(f)}})
	h.Whole = true
	h = h.Salted(salt)
	h.Checksum = header.BlockChecksum(scrambled)
	line, err := j.Sign(&h, key, withBoxes(hidden, []box{b}))
	if err != nil {
		return header.Header{}, err
	}
	return h, f.Write(j, dst, scrambled.Encode(j.Jobs), line, orientation.Segments())
}

// originalThatFits returns the content for a file that can be held as it is, or else nil. Its own
// encoder may have done far better than ours would, and even a stripped copy then has all of it.
func originalThatFits(j mode.Job, f *mode.File, format imgio.Format, s surface, b box) ([]byte, error) {
	if j.Source != format || j.Strip || j.Frame != 0 {
		return nil, nil
	}
	file, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	content := append([]byte{originalFile}, file...)
	if b.sealedSize(content) > b.mostRoom(s) {
		return nil, nil
	}
	return content, nil
}

// ownPNG returns the content for a picture without its metadata.
func ownPNG(m *imgio.Image, jobs int) ([]byte, error) {
	if m.Depth >= 8 && m.Color != imgio.Paletted {
		m = m.Narrow()
	}
	content := bytes.NewBuffer([]byte{ownFile})
	err := imgio.Encode(content, m.WithMeta(nil), &imgio.EncodeOptions{Jobs: jobs})
	return content.Bytes(), err
}

// mostRoom returns how many bytes the box's cells hold at its coarseness.
func (b box) mostRoom(s surface) int { return s.room(b.holders(s, b.group()), math.MaxInt) }

// sealCoarsely takes the coarsest patches that hold some content, and fills them all.
func (b *box) sealCoarsely(s surface, key permute.Key, content []byte) {
	wanted := max(b.sealedSize(content), leastRoom)
	b.coarseness = mostCoarseness
	for b.coarseness > 0 && b.mostRoom(s) < wanted {
		b.coarseness--
	}
	b.seal(s, key, content, b.mostRoom(s))
}

// fillPatches gives each patch the colour of its first pixel, but for the pixels of the label. A
// reader needs none of this. It makes the picture look like the noise that it is.
func fillPatches(s *pixelSurface, patch image.Point) {
	for frame := range s.Frames {
		m := s.Still(frame)
		label := slices.Clone(m.Pix()[:min(s.labelCells()*m.PixelSize(), len(m.Pix()))])
		_, _ = rand.Read(m.Pix()[:len(label)]) // A repeated marker would be taken for another region's.
		for y := range m.Height {
			if y%patch.Y > 0 {
				copy(m.Row(y), m.Row(y-1))
				continue
			}
			for pixels := range slices.Chunk(m.Row(y), patch.X*m.PixelSize()) {
				for i := m.PixelSize(); i < len(pixels); i++ {
					pixels[i] = pixels[i-m.PixelSize()]
				}
			}
		}
		copy(m.Pix(), label)
	}
}
