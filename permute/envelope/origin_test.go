package envelope

import (
	"bytes"
	"image"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

var lastSummer = time.Date(2026, time.July, 4, 12, 30, 0, 5, time.UTC)

// A way is a file and the options that lead it to one of the modes that keep an origin.
type way struct {
	file []byte
	Options
}

func waysWithOrigins(t *testing.T) map[string]way {
	picture := photo(t, 160, 120)
	png, jpeg := fixture.PNG(t, picture), asJPEG(t, picture)
	regions := []image.Rectangle{image.Rect(0, 0, 64, 64)}
	return map[string]way{
		"pixels":        {file: png},
		"dct":           {file: jpeg},
		"screenshot":    {file: fixture.PNG(t, page(image.Pt(240, 120), 3))},
		"sealed":        {file: []byte("no picture"), Options: Options{SealOthers: true}},
		"region":        {file: png, Options: Options{Regions: regions}},
		"region of dct": {file: jpeg, Options: Options{Regions: regions}},
		"mosaic":        {file: png, Options: mosaicOptions(t)},
	}
}

func TestAnOriginComesBackAndDoesNotShow(t *testing.T) {
	t.Parallel()
	for name, w := range waysWithOrigins(t) {
		var lengths []int
		for _, origin := range []Origin{{"a", lastSummer}, {strings.Repeat("é", 127), time.Unix(-1, 0)}} {
			w.Origin = origin
			file := encrypted(t, w.file, w.Options)
			result, err := resultOfDecrypt(t, file, Options{})
			if err != nil || result.Origin.Name != origin.Name || !result.Origin.Modified.Equal(origin.Modified) {
				t.Errorf("%s: %v came back as %v (%v)", name, origin, result.Origin, err)
			}
			m := fixture.Decode(t, file)
			lengths = append(lengths, len(header.Find(m.Meta)), m.Width, m.Height)
		}
		if lengths[0] != lengths[3] || lengths[1] != lengths[4] || lengths[2] != lengths[5] {
			t.Errorf("%s: a name's length shows in %v", name, lengths)
		}

		w.Strip = true
		if result, err := resultOfDecrypt(t, encrypted(t, w.file, w.Options), Options{}); result.Origin != (Origin{}) {
			t.Errorf("%s, stripped: %v (%v)", name, result.Origin, err)
		}
	}
}

func TestTwoOriginsOfOnePictureShareNoNonce(t *testing.T) {
	t.Parallel()
	nonces := map[string]bool{}
	for _, name := range []string{"a.png", "b.png", "a.png"} {
		file := encrypted(t, fixture.Read(t, samplePath), Options{Origin: Origin{Name: name}})
		_, field, _ := strings.Cut(header.Find(fixture.Decode(t, file).Meta), "origin=")
		nonces[field[:16]] = true
	}
	if len(nonces) != 2 {
		t.Errorf("two origins have the nonces %v", nonces)
	}
}

func TestStudyAndChatKeepNoOrigin(t *testing.T) {
	t.Parallel()
	for _, o := range []Options{studyOptions(t), {Chat: true}} {
		o.Origin = Origin{Name: "a.png", Modified: lastSummer}
		result, err := resultOfDecrypt(t, encrypted(t, fixture.Read(t, samplePath), o), Options{})
		if err != nil || result.HasOrigin || result.Origin != (Origin{}) {
			t.Errorf("%v has %v (%v)", result.Scheme, result.Origin, err)
		}
	}
}

func TestANameIsNeverAPath(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"../a.png", "/etc/a", `..\a.png`, `C:\a`, "a/b", "..", ".", "a\x00b", "a\nb"} {
		file := encrypted(t, []byte("no picture"), Options{SealOthers: true, Origin: Origin{Name: name}})
		if result, err := resultOfDecrypt(t, file, Options{}); err != nil || result.Origin.Name != "" {
			t.Errorf("%q came back as %q (%v)", name, result.Origin.Name, err)
		}
	}
}

func TestOnlyTheSameBytesOptionsAndOutputAreDone(t *testing.T) {
	t.Parallel()
	for name, w := range waysWithOrigins(t) {
		for _, w.Origin = range []Origin{{Name: "a"}, {}} { // Without one, it is as an earlier release wrote it.
			output := encrypted(t, w.file, w.Options)
			isDone := func(action Action, output, source []byte, o Options) bool {
				earlier, err := Recall(t.Context(), action, bytes.NewReader(output), bytes.NewReader(source), key, &o)
				return err == nil && earlier.Standing == Done
			}
			other := w.Options
			other.Regions = []image.Rectangle{image.Rect(1, 1, 9, 9)}

			if !isDone(Scrambling, output, w.file, w.Options) {
				t.Errorf("%s, from %q: it is not done", name, w.Origin.Name)
			}
			if isDone(Scrambling, output, fixture.Read(t, samplePath), w.Options) {
				t.Errorf("%s, from %q: it is done for another file", name, w.Origin.Name)
			}
			if isDone(Scrambling, output, w.file, other) || name != "sealed" && isDone(Sealing, output, w.file, Options{}) {
				t.Errorf("%s, from %q: it is done for other options", name, w.Origin.Name)
			}
			asTIFF := w.Options
			asTIFF.Format, asTIFF.SealOthers = imgio.TIFF, false
			if isDone(Scrambling, output, w.file, asTIFF) {
				t.Errorf("%s, from %q: it is done for another format", name, w.Origin.Name)
			}
			if isDone(Scrambling, withAnotherPixel(t, output), w.file, w.Options) {
				t.Errorf("%s, from %q: it is done after an edit", name, w.Origin.Name)
			}
		}
	}
}

// withAnotherPixel keeps a file's header, and its format.
func withAnotherPixel(t *testing.T, file []byte) []byte {
	if imgio.FormatOf(file) == imgio.JPEG {
		const quantisers = "\xff\xdb"
		edited := bytes.Clone(file)
		edited[bytes.LastIndex(edited, []byte(quantisers))+9]++
		return edited
	}
	m := fixture.Decode(t, file)
	m.Pix()[len(m.Pix())/2] ^= 1
	return fixture.PNG(t, m)
}

func TestACopyIsWholeOnlyIfNothingIsLost(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(r *rapid.T) {
		m := drawImage(r)
		m.Meta = imgio.Metadata{imgio.TextChunk("Comment", "at home")}
		source := fixture.PNG(r, m)
		fingerprint := func(file []byte) Fingerprint {
			f, err := FingerprintOf(bytes.NewReader(file), nil, func(Hash) bool { return true })
			fixture.Check(r, err)
			return f
		}
		verify := func(o Options) Copy {
			o.Origin.Name = "a.png"
			c, err := Verify(t.Context(), bytes.NewReader(encrypted(r, source, o)), key, nil)
			fixture.Check(r, err)
			return c
		}

		whole, stripped := verify(Options{}), verify(Options{Strip: true})
		if whole.Holds(fingerprint(source)) != Wholly || whole.Lack != "" {
			r.Fatalf("a plain copy is not whole: %s", whole.Lack)
		}
		if stripped.Holds(fingerprint(source)) != Partly || stripped.Lack == "" {
			r.Fatal("a stripped copy is not partial")
		}
		if len(m.Frames) > 1 && verify(Options{Frame: 2}).Holds(fingerprint(source)) != Partly {
			r.Fatal("one frame is not partial")
		}
		if whole.Holds(fingerprint(append(bytes.Clone(source), "a video"...))) == Wholly {
			r.Fatal("it holds what follows the picture too")
		}
		m.Pix()[0] ^= 1
		if whole.Holds(fingerprint(fixture.PNG(r, m))) == Wholly {
			r.Fatal("it holds another picture too")
		}
	})
}

func TestACopyDoesNotHoldWhatDecodingLeavesOut(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"stack.tif", "white16.tif", "pal16.tif"} {
		source := fixture.Read(t, fixture.Corpus(t, "../faults/plain/"+name)[0])
		o := Options{Scheme: scheme(t, "mosaic"), Frame: 1, Origin: Origin{Name: name}}
		c, err := Verify(t.Context(), bytes.NewReader(encrypted(t, source, o)), key, nil)
		fixture.Check(t, err)
		original, err := FingerprintOf(bytes.NewReader(source), nil, func(Hash) bool { return true })
		if err != nil || c.Holds(original) != Partly {
			t.Errorf("%s is held to the degree %d (%v)", name, c.Holds(original), err)
		}
	}
}
