package imgio

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/slow"
)

// checkKeep demands that Encode does what Keep says. It returns the file, if that is exact.
func checkKeep(t fataler, m *Image, format Format) []byte {
	t.Helper()
	kept, lost, keepErr := format.Keep(m)
	var notes noteList
	var file bytes.Buffer
	err := Encode(&file, m, &EncodeOptions{Format: format, Note: notes.add})
	if (err == nil) != (keepErr == nil) || errors.Is(err, ErrInexact) != errors.Is(keepErr, ErrInexact) {
		t.Fatal(format, ": Keep says ", keepErr, " and Encode ", err)
	}
	if err != nil {
		return nil
	}
	if len(notes) != min(len(lost), 1) || !notes.mention(strings.Join(lost, ", ")) {
		t.Fatal(format, ": Keep names ", lost, " and Encode ", notes)
	}
	again := decoded(t, file.Bytes())
	if !sameColours(again, m) || (len(m.Frames) > 1 && again.Plays != m.Plays) {
		t.Fatal(format, ": the image changed")
	}
	if _, notes := through(t, m.WithMeta(kept), format); len(notes) > 0 {
		t.Fatal(format, ": what is kept draws the notes ", notes)
	}
	return file.Bytes()
}

func TestKeepAgreesWithEncode(t *testing.T) {
	chunks := Metadata{
		cameraEXIF(be, meta.TopLeft), TextChunk("Title", "t"), TextChunk(meta.CommentKeyword, "c"), longXMP(),
		profileChunk(fakeProfile("RGB ", 400)), profileChunk(fakeProfile("GRAY", 400)),
		segmentOf(meta.MarkerIPTC, "other"), segmentOf(meta.MarkerExif, "stray"),
		{Type: "eXIf", Data: []byte("damaged")}, {Type: "abCd"}, {Type: meta.LostExtra, Data: []byte("a video")},
	}
	for _, name := range []string{"PNG", "little-endian TIFF", "GIF", "BMP"} {
		chunks = append(chunks, decoded(t, extrasFiles()[name].file).Meta...)
	}
	chunks = append(chunks, Chunk{Type: meta.TIFFPacked})
	rapid.Check(t, func(t *rapid.T) {
		m := anyImage(t)
		m.Meta = rapid.SliceOfN(rapid.SampledFrom(chunks), 0, 6).Draw(t, "metadata")
		for _, format := range allFormats {
			checkKeep(t, m, format)
		}
	})
}

func TestKeepDoesNotCopyThePixels(t *testing.T) {
	m := New(1000, 1000, raster.RGBA8)
	m.Meta = Metadata{{Type: meta.TIFFPacked}}
	for _, format := range allFormats {
		if allocated := allocatedBy(func() { _, _, _ = format.Keep(m) }); allocated > 200_000 {
			t.Errorf("%s: %d bytes allocated", format, allocated)
		}
	}
}

func TestKeepMindsAGIFsTiming(t *testing.T) {
	for name, change := range map[string]func(*Image){
		"a fine delay": func(m *Image) { m.Frames[1].Delay = [2]uint16{1, 30} },
		"a long delay": func(m *Image) { m.Frames[1].Delay = [2]uint16{700, 1} },
		"many plays":   func(m *Image) { m.Plays = maxGIFPlays + 1 },
		"a poster":     func(m *Image) { m.Poster = true },
	} {
		m := New(2, 2, raster.Gray8)
		m.Frames = slices.Repeat(m.Frames, 2)
		change(m)
		if _, _, err := GIF.Keep(m); !errors.Is(err, ErrInexact) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// Each frame paints a few colours of its own, so that together they have more than a palette holds.
func TestAGIFStoresOnlyWhatChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 16
		m := New(side, side+1, raster.RGBA8)
		for i := range side * side {
			copy(m.Pix()[4*i:], []byte{byte(i % 255), 0, 0, raster.Opaque8})
		}
		m.Plays = rapid.IntRange(0, 3).Draw(t, "plays")
		for frame := range rapid.IntRange(1, 4).Draw(t, "frames") {
			pix := bytes.Clone(m.Frames[frame].Pix)
			for _, i := range rapid.SliceOfN(rapid.IntRange(0, side*(side+1)-1), 0, 30).Draw(t, "changes") {
				copy(pix[4*i:], []byte{byte(i), byte(frame), 1, raster.Opaque8})
			}
			m.Frames = append(m.Frames, Frame{Pix: pix})
		}
		if checkKeep(t, m, GIF) == nil {
			t.Fatal("the GIF is not exact")
		}
	})
}

func TestABMPKeepsItsProfile(t *testing.T) {
	icc := fakeProfile("RGB ", 400)
	for _, l := range []Layout{raster.RGB8, raster.RGBA8, {Color: Paletted, Depth: 4}} {
		again, notes := through(t, imageWith(l, profileChunk(icc)), BMP)
		checkLost(t, again)
		if !bytes.Equal(again.Meta.Profile(), icc) || len(notes) > 0 {
			t.Errorf("%s: the profile changed, with the notes %q", l.Type(), notes)
		}
	}
}

func TestImageMagickReadsOurCompressedTIFFs(t *testing.T) {
	slow.Test(t)
	needImageMagick(t)
	for i, l := range allLayouts {
		m := pattern(701, 401, l, 2*i).WithMeta(Metadata{{Type: meta.TIFFPacked}})
		path := saved(t, "image.tiff", encoded(t, m, &EncodeOptions{Format: TIFF}))
		if _, most := distance(m, magick(t, path)); most > 0 {
			t.Errorf("%s: ImageMagick reads other pixels", l.Type())
		}
	}
}

func TestCorpusComesBackInItsOwnFormat(t *testing.T) {
	slow.Test(t)
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("needs SCRAMBLE_CORPUS")
	}
	names, _ := filepath.Glob(filepath.Join(corpus, "*", "*"))
	for _, name := range names {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		format := FormatOf(source[:min(len(source), HeadSize)])
		if format == "" || format.Lossy() || refused[filepath.Base(name)] != "" {
			continue
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			m, err := Decode(bytes.NewReader(source), nil)
			if err != nil { // it has pages
				m = decodedWith(t, source, &DecodeOptions{Frame: 1})
			}
			file := checkKeep(t, m, format)
			_, lost, _ := format.Keep(m)
			t.Logf("%s: %d to %d bytes, lost %q", format, len(source), len(file), lost)
			if file == nil {
				t.Fatal("it is not exact")
			}
			if (format == TIFF || format == GIF) && !m.Lossy && len(file) > 4*len(source) {
				t.Error("it is over four times as large")
			}
		})
	}
}
