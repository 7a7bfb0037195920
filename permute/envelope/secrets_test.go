package envelope

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/keycost"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// Each test here fails if one measure that keeps a secret is taken out.

// headerOf returns a file's header, and the records that it hides.
func headerOf(t *testing.T, file []byte) (*header.Signed, header.Records) {
	h, err := header.Parse(header.Find(fixture.Decode(t, file).Meta))
	fixture.Check(t, err)
	hidden, err := h.Open(mode.NewKey(key).For(h.Header))
	fixture.Check(t, err)
	return h, hidden
}

// With one salt for all, a table of guessed seeds would open every file.
func TestEachSealedPictureHasASaltOfItsOwn(t *testing.T) {
	t.Parallel()
	o := Options{Regions: regionsOf(t, "9,9,60x60")}
	salts := map[string]bool{}
	for _, file := range slices.Repeat([][]byte{fixture.Read(t, samplePath), asJPEG(t, sample(t))}, 2) {
		h, _ := headerOf(t, encrypted(t, file, o))
		salts[h.Salt] = true
	}
	screenshot := fixture.PNG(t, page(image.Pt(100, 40), 2))
	for range 2 {
		h, _ := headerOf(t, encrypted(t, screenshot, Options{}))
		salts[h.Salt] = true
	}
	if len(salts) != 6 {
		t.Errorf("six files have the salts %v", salts)
	}
}

func TestTheHeaderAroundRegionsShowsOnlyAClassOfSize(t *testing.T) {
	t.Parallel()
	lengths := map[int]bool{}
	for captionLength := 1; captionLength < 600; captionLength += 100 {
		m := photo(t, 80, 80)
		m.Meta = imgio.Metadata{imgio.TextChunk("Title", strings.Repeat("x", captionLength))}
		file := encrypted(t, fixture.PNG(t, m), Options{Regions: regionsOf(t, "9,9,60x60")})
		lengths[len(header.Find(fixture.Decode(t, file).Meta))] = true
	}
	if len(lengths) != 1 {
		t.Errorf("six captions give headers of the lengths %v", lengths)
	}
}

// The label is in the clear, and has the spill's length.
func TestASpillShowsOnlyAPowerOfTwo(t *testing.T) {
	t.Parallel()
	const spillAt = 44
	for _, typeName := range []string{"rgb8", "rgba8", "rgb16", "rgba16"} {
		noise := fixture.PNG(t, randomImage(50, 50, 1, typeName))
		m := fixture.Decode(t, encrypted(t, noise, Options{Regions: regionsOf(t, "0,0,50x50")}))
		spill := binary.BigEndian.Uint32(m.Pix()[spillAt:])
		if spill < 1024 || bits.OnesCount32(spill) != 1 {
			t.Errorf("%s spills %d bytes", typeName, spill)
		}
	}
}

func TestTheBlocksOfARegionShowOnlyAClassOfSize(t *testing.T) {
	t.Parallel()
	classes := []int{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 63}
	seen := map[int]bool{}
	for quality := 10; quality <= 100; quality += 10 {
		var noise bytes.Buffer
		encoding := &imgio.EncodeOptions{Format: imgio.JPEG, Lossy: true, Quality: quality}
		fixture.Check(t, imgio.Encode(&noise, randomImage(64, 64, 1, "gray8"), encoding))
		file := encrypted(t, noise.Bytes(), Options{Regions: regionsOf(t, "0,0,64x64")})
		fill := blocksOf(t, file).Planes[0].Details(1)
		seen[fill] = true
		if !slices.Contains(classes, fill) {
			t.Errorf("at quality %d a block holds %d bytes", quality, fill)
		}
	}
	if len(seen) < 3 {
		t.Errorf("only the fills %v were tried", seen)
	}
}

func TestRegionsHaveOneRecordOfTheLayout(t *testing.T) {
	t.Parallel()
	for _, typeName := range []string{"palette4", "gray2", "rgb8"} {
		file := fixture.PNG(t, randomImage(40, 40, 1, typeName))
		_, hidden := headerOf(t, encrypted(t, file, Options{Regions: regionsOf(t, "5,5,20x20")}))
		if layouts, _ := hidden.Cut("LAYT"); len(layouts) != 1 {
			t.Errorf("%s has %d", typeName, len(layouts))
		}
	}
}

func TestASealCostsWhatAgeAsks(t *testing.T) {
	keycost.Real(t)
	m := fixture.Decode(t, sealed(t, nil, ""))
	if !regexp.MustCompile(`\n-> scrypt \S+ 18\n`).Match(m.Pix()) {
		t.Errorf("the age file begins %q", m.Pix()[payloadAt:][:70])
	}
}

func TestASealNeedsASeed(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	if _, err := Seal(&out, strings.NewReader("secret"), "", permute.NewKey(""), nil); err == nil || out.Len() > 0 {
		t.Errorf("wrote %d bytes (%v)", out.Len(), err)
	}
}

func TestALargeRegionHasOnlyAFewClassesOfSpill(t *testing.T) {
	t.Parallel()
	const room, spillAt = 3 * 200 * 200, 44
	noise := fixture.PNG(t, randomImage(200, 200, 1, "rgb8"))
	m := fixture.Decode(t, encrypted(t, noise, Options{Regions: regionsOf(t, "0,0,200x200")}))
	if spill := binary.BigEndian.Uint32(m.Pix()[spillAt:]); spill < room/8 {
		t.Errorf("the spill has %d bytes", spill)
	}
}

func TestAWholePictureShowsNoMetadataAndCanBeStrippedLater(t *testing.T) {
	t.Parallel()
	m := sample(t)
	m.Meta = imgio.Metadata{{Type: "gAMA", Data: []byte{0, 0, 0xb1, 0x8f}}, imgio.TextChunk("Title", "secret")}
	file := encrypted(t, fixture.PNG(t, m), Options{})
	if visible := header.Without(fixture.Decode(t, file).Meta); len(visible) > 0 {
		t.Errorf("the file shows %v", visible)
	}
	out, _, err := decrypt(t, file, key, Options{Strip: true})
	if err != nil || len(fixture.Decode(t, out).Meta) > 0 {
		t.Errorf("stripping left metadata (%v)", err)
	}
}
