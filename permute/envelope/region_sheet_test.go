package envelope

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

// sheetOf sets some pictures of one size side by side. It has the first one's header, if keep is set.
func sheetOf(t *testing.T, keep bool, files ...[]byte) []byte {
	first := fixture.Decode(t, files[0])
	sheet := imgio.New(first.Width*len(files), first.Height, header.LayoutNamed("rgb8"))
	for i, file := range files {
		m, _ := fixture.Decode(t, file).Convert(sheet.Layout)
		rects.Paste(sheet, m, m.Bounds().Add(image.Pt(i*m.Width, 0)))
	}
	if keep {
		sheet.Meta = first.Meta
	}
	return fixture.PNG(t, sheet)
}

func TestEveryRegionOfASheetIsRestored(t *testing.T) {
	t.Parallel()
	picture, screenshot := fixture.PNG(t, photo(t, 100, 80)), fixture.PNG(t, page(image.Pt(100, 80), 2))
	var plain, hidden [][]byte
	for range 20 {
		plain = append(plain, picture)
		hidden = append(hidden, encrypted(t, picture, Options{Regions: regionsOf(t, "2,2,44x60;50,10,44x60")}))
	}
	plain = append(plain, picture, screenshot)
	hidden = append(hidden, hidden[0], encrypted(t, screenshot, Options{}))
	for _, keep := range []bool{true, false} {
		out, notes, err := decrypt(t, sheetOf(t, keep, hidden...), key, Options{})
		if err != nil || !samePixels(fixture.Decode(t, out), fixture.Decode(t, sheetOf(t, false, plain...))) {
			t.Errorf("header %v: %v %s", keep, err, notes)
		}
	}
}

func TestNoRegionStaysNoiseUnnoticed(t *testing.T) {
	t.Parallel()
	picture := fixture.PNG(t, photo(t, 100, 80))
	one, two := Options{Regions: regionsOf(t, "2,2,44x60")}, Options{Regions: regionsOf(t, "2,2,44x60;50,10,44x60")}
	file, pair := encrypted(t, picture, one), encrypted(t, picture, two)
	var foreign bytes.Buffer
	_, err := Encrypt(t.Context(), &foreign, bytes.NewReader(picture), permute.NewKey("43"), &one)
	fixture.Check(t, err)

	for name, files := range map[string][][]byte{
		"a damaged copy":             {file, dotted(t, file, image.Pt(30, 30), false)},
		"a copy with a spoilt label": {file, dotted(t, file, image.Pt(12, 2), false)},
		"a copy without one marker":  {pair, dotted(t, pair, image.Pt(50, 10), false)},
		"another seed":               {file, foreign.Bytes()},
	} {
		for _, keep := range []bool{true, false} {
			sheet := sheetOf(t, keep, files...)
			if _, err := resultOfDecrypt(t, sheet, Options{}); !errors.Is(err, ErrEdited) {
				t.Errorf("%s, header %v: %v", name, keep, err)
			}
			var out bytes.Buffer
			result, err := Decrypt(t.Context(), &out, bytes.NewReader(sheet), key, &Options{Anyway: true})
			fixture.Check(t, err)
			first := rects.CutOut(fixture.Decode(t, out.Bytes()), image.Rect(0, 0, 100, 80))
			if !result.LooksScrambled || result.Verified || !samePixels(first, fixture.Decode(t, picture)) {
				t.Errorf("%s, header %v, anyway: %+v", name, keep, result)
			}
		}
	}
}

func TestRegionsOfTheOriginalAreLeftAndNamed(t *testing.T) {
	t.Parallel()
	inner := encrypted(t, fixture.PNG(t, photo(t, 100, 80)), Options{Regions: regionsOf(t, "2,2,44x60")})
	out, notes, err := decrypt(t, encrypted(t, inner, Options{Regions: regionsOf(t, "50,10,44x60")}), key, Options{})
	if err != nil || !samePixels(fixture.Decode(t, out), fixture.Decode(t, inner)) || !strings.Contains(notes, "of its own") {
		t.Errorf("%v %s", err, notes)
	}
}

// withLabels returns a picture that has some copies of a label for nearly all of it, one in each row.
func withLabels(t *testing.T, count int, change func(row int, label []byte)) []byte {
	const side, labelSize = 200, 68
	file := encrypted(t, fixture.PNG(t, photo(t, side, side)), Options{Regions: regionsOf(t, "0,0,200x100")})
	m := fixture.Decode(t, withoutMetadata(t, file))
	for row := 1; row < count; row++ {
		label := m.Row(row)[:labelSize]
		copy(label, m.Row(0))
		change(row, label)
		binary.BigEndian.PutUint32(label[labelSize-4:], crc32.ChecksumIEEE(label[:labelSize-4]))
	}
	return fixture.PNG(t, m)
}

func TestLabelsCanAskForOnlySoMuchWork(t *testing.T) {
	t.Parallel()
	const saltAt, bottomAt = 17, 60
	for name, file := range map[string][]byte{
		"layers": withLabels(t, 20, func(int, []byte) {}),
		"salts": withLabels(t, 100, func(row int, label []byte) {
			label[saltAt] += byte(row)
			binary.BigEndian.PutUint32(label[bottomAt:], 1)
		}),
	} {
		if _, err := resultOfDecrypt(t, file, Options{Anyway: true}); err == nil || !strings.Contains(err.Error(), "too many") {
			t.Errorf("%s: %v", name, err)
		}
	}

	ended, end := context.WithCancel(t.Context())
	end()
	file := withLabels(t, 2, func(int, []byte) {})
	if _, err := Decrypt(ended, io.Discard, bytes.NewReader(file), key, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("after its context has ended: %v", err)
	}
}

func TestARegionOfALossyPictureGrowsToItsBlocks(t *testing.T) {
	t.Parallel()
	upright := asJPEG(t, photo(t, 100, 70))
	for want, file := range map[string][]byte{
		"16,0,32x32": upright,
		"6,0,48x32":  withSegments(t, upright, orientationSegment(6)...), // The grid begins at its right edge.
	} {
		_, result := encryptedWithResult(t, file, Options{Regions: regionsOf(t, "18,11,21x19"), Format: imgio.PNG})
		if result.Regions != want {
			t.Errorf("got %s, want %s", result.Regions, want)
		}
	}
}
