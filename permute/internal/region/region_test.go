package region

import (
	"bytes"
	"hash/crc32"
	"image"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// FuzzBoxes writes any label and any file, rightly sealed, since no fuzzer would hit on a CRC or a
// tag. Reading them must not panic, and must leave the picture's size as it is.
func FuzzBoxes(f *testing.F) {
	key := permute.NewKey("42")
	job := mode.Job{MaxPixels: 1 << 16, Log: new(mode.Log)}
	picture := fixture.Screenshot(image.Pt(70, 50), "fuzz")
	var jpeg bytes.Buffer
	fixture.Check(f, imgio.Encode(&jpeg, picture, &imgio.EncodeOptions{Format: imgio.JPEG, Lossy: true}))
	parsed, err := jpegfile.Read(job, jpeg.Bytes())
	fixture.Check(f, err)
	surfaces := func() []surface {
		return []surface{&pixelSurface{Image: picture.Clone()}, newBlockSurface(job, parsed.Blocks, jpegfile.Upright)}
	}
	for _, s := range surfaces() {
		whole := group{{Max: s.size()}}
		file, err := s.cutOut(whole)
		fixture.Check(f, err)
		f.Add(label{shape: whole}.pack(), file)
	}

	f.Fuzz(func(t *testing.T, packed, file []byte) {
		if len(packed) > crcSize {
			packed = bytes.Clone(packed[:len(packed)-crcSize])
			packed = be.AppendUint32(packed, crc32.ChecksumIEEE(packed))
		}
		cutBoxes(header.Records{{Type: boxRecord, Data: packed}})
		for _, s := range surfaces() {
			size, whole := s.size(), group{{Max: s.size()}}
			data := make([]byte, s.room(whole, 1<<20))
			copy(data, packed)
			s.write(whole, data)
			for _, b := range findBoxes(s) {
				b.open(s, key)
				if g := b.shape.at(b.corner); rects.List(g).Within(size) {
					_ = s.paste(g, file) // It may refuse.
				}
			}
			if s.size() != size {
				t.Fatalf("the picture is now %v", s.size())
			}
		}
	})
}
