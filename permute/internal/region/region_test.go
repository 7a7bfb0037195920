package region

import (
	"bytes"
	"encoding/binary"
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
		for _, version := range []uint8{partVersion, wholeVersion} {
			f.Add(label{labelHead: labelHead{Version: version}, shape: whole, coarseness: 3}.pack(), file)
		}
	}

	f.Fuzz(func(t *testing.T, packed, file []byte) {
		const lastRectAt, rectSize = 43, 16
		packed = bytes.Clone(packed)
		if len(packed) > lastRectAt {
			crcAt := binary.Size(labelHead{}) + rectSize*(1+int(packed[lastRectAt]))
			if len(packed) >= crcAt+crcSize {
				be.PutUint32(packed[crcAt:], crc32.ChecksumIEEE(packed[:crcAt]))
			}
		}
		cutBoxes(header.Records{{Type: boxRecord, Data: packed}})
		for _, s := range surfaces() {
			size, whole := s.size(), group{{Max: s.size()}}
			data := make([]byte, s.room(whole.cells(), 1<<20))
			copy(data, packed)
			s.write(whole.cells(), data)
			boxes, _, _ := findBoxes(s)
			for _, b := range boxes {
				b.unseal(s, key)
				if rects.List(b.group()).Within(size) {
					_ = b.paste(s, file) // It may refuse.
				}
			}
			if s.size() != size {
				t.Fatalf("the picture is now %v", s.size())
			}
		}
	})
}
