package imgio

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio/internal/meta"
)

// checkLost demands the names of an image's extras.
func checkLost(t *testing.T, m *Image, want ...string) {
	t.Helper()
	if _, lost := m.Meta.WithoutExtras(); !slices.Equal(lost, want) {
		t.Errorf("the extras are %q, want %q", lost, want)
	}
}

// An extrasFile has parts that only its own format can hold.
type extrasFile struct {
	format Format
	file   []byte
	names  []string
	parts  []string // what the restored file must have, in this order
}

func geoTIFF(order meta.ByteOrder, changes tags) []byte {
	page := tiffPage(2, 1, changes)
	if order == meta.ByteOrder(be) {
		page.Order = be
		for _, f := range page.Fields {
			slices.Reverse(f.Value) // each is one long
		}
	}
	page.SetBytes(33550, meta.TypeDouble, []byte("scale..."))
	page.Set(34735, meta.TypeShort, 1, 2, 3)
	page.SetBytes(meta.TagPhotoshopLayers, meta.TypeUndefined, []byte("layers"))
	page.SetBytes(42113, meta.TypeASCII, []byte("-999\x00"))
	return tiffFile(page, []byte{1, 2})
}

const (
	gifXMP       = "\x21\xff\x0bXMP DataXMP\x01x\x00"
	gifPlainText = "\x21\xf9\x04\x00\x09\x00\x00\x00" + "\x21\x01\x0c............\x02hi\x00"
	junkName     = "the data after the picture (4 B)"
)

func extrasFiles() map[string]extrasFile {
	const tiffNames = "the TIFF tags 33550, 34735, 42113 and 37724"
	png := pngFile(
		ihdr(2, 1, Paletted, interlaceNone), Chunk{Type: "gmAP", Data: []byte("1")},
		Chunk{Type: "PLTE", Data: []byte("abcdef")}, Chunk{Type: "gdAT", Data: []byte("2")},
		idat(filterNone, 0, 1), Chunk{Type: "laTE", Data: []byte("3")},
	)
	gif := gifFile(gifHead(2, 1, fourColours), gifXMP, gifRow(0, 0, 1), gifPlainText, gifRow(1, 3), gifEnd, "junk")
	junk := func(format Format, file string) extrasFile {
		file += "junk"
		return extrasFile{format: format, file: []byte(file), names: []string{junkName}, parts: []string{"junk"}}
	}
	return map[string]extrasFile{
		"PNG": {
			format: PNG, file: append(png, "junk"...),
			names: []string{"the PNG chunks gmAP, gdAT and laTE", junkName},
			parts: []string{"gmAP1", "PLTE", "gdAT2", "IDAT", "laTE3", "IEND", "junk"},
		},
		"little-endian TIFF": {
			format: TIFF, file: geoTIFF(le, nil), names: []string{tiffNames},
			parts: []string{"II", "scale...", "\x01\x00\x02\x00\x03\x00", "layers", "-999"},
		},
		"big-endian TIFF": {
			format: TIFF, file: geoTIFF(be, nil), names: []string{tiffNames},
			parts: []string{"MM", "scale...", "\x00\x01\x00\x02\x00\x03", "layers", "-999"},
		},
		"GIF": {
			format: GIF, file: gif, names: []string{"the GIF's XMP", "the GIF's plain text", junkName},
			parts: []string{fourColours, gifXMP, ",", gifPlainText, ",", ";junk"},
		},
		"BMP":       junk(BMP, string(bmpFile(commonInfo(1, 1, 24, bmpPlain), nil, []byte{1, 2, 3, 0}))),
		"coded BMP": junk(BMP, string(bmpFile(commonInfo(1, 1, 8, bmpRLE8), sixteenBlacks, []byte{1, 2, 0, 0, 0, 1}))),
		"raw PGM":   junk(PNM, "P5 1 1 255 x"),
		"plain PBM": junk(PNM, "P1 1 1 1"),
	}
}

func TestExtrasComeBackInTheirOwnFormat(t *testing.T) {
	for name, test := range extrasFiles() {
		t.Run(name, func(t *testing.T) {
			var notes noteList
			m := decodedWith(t, test.file, &DecodeOptions{Note: notes.add})
			checkLost(t, m, test.names...)
			file := encoded(t, m, &EncodeOptions{Format: test.format, Note: notes.add})
			if len(notes) > 0 {
				t.Errorf("the notes are %q", notes)
			}
			rest := file
			for _, part := range test.parts {
				var found bool
				if _, rest, found = bytes.Cut(rest, []byte(part)); !found {
					t.Fatalf("%q is missing or misplaced in %q", part, file)
				}
			}
			again := decoded(t, file)
			checkLost(t, again, test.names...)
			if !sameColours(again, m) || again.Type() != m.Type() {
				t.Errorf("%s came back as %s, or with other colours", m.Type(), again.Type())
			}
		})
	}
}

func TestOtherFormatsNameTheExtras(t *testing.T) {
	for name, test := range extrasFiles() {
		m := decodedWith(t, test.file, &DecodeOptions{Frame: 1})
		for _, format := range []Format{PNG, TIFF, GIF, BMP, PNM, JPEG} {
			if format == test.format {
				continue
			}
			again, notes := through(t, m, format)
			checkLost(t, again)
			if !notes.mention(strings.Join(test.names, ", ")) {
				t.Errorf("%s as %s: the notes are %q", name, format, notes)
			}
		}
	}
}

func TestALateChunkThatIsSafeToCopyStaysMetadata(t *testing.T) {
	late := Chunk{Type: "laTe", Data: []byte("x")}
	m := decoded(t, pngFile(ihdr(1, 1, Gray, interlaceNone), idat(filterNone, 0), late))
	if kept, lost := m.Meta.WithoutExtras(); !reflect.DeepEqual(kept, Metadata{late}) || lost != nil {
		t.Errorf("kept %q and lost %q", kept, lost)
	}
	if file := encoded(t, m, nil); bytes.Index(file, []byte("laTe")) < bytes.Index(file, []byte("IDAT")) {
		t.Error("the chunk came before the pixels")
	}
	if _, notes := through(t, m, TIFF); !notes.mention("the PNG chunk laTe") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestWhatCannotComeBackIsOnlyNamed(t *testing.T) {
	big := strings.Repeat("big", 1000)
	pngWith := func(chunks ...Chunk) []byte {
		return pngFile(slices.Concat([]Chunk{ihdr(1, 1, Gray, interlaceNone)}, chunks, []Chunk{idat(filterNone, 0)})...)
	}
	turned := exifChunk(be, meta.RightTop)
	tooLarge := make([]byte, MaxMetadata+1)
	for want, file := range map[string][]byte{
		meta.CredentialsName("caBX"):         pngWith(Chunk{Type: "caBX", Data: []byte(big)}, Chunk{Type: "iDOT"}),
		"the PNG chunk gdAT":                 pngWith(turned, Chunk{Type: "gdAT", Data: []byte(big)}),
		"the PNG chunk huGE":                 pngWith(Chunk{Type: "huGE", Data: tooLarge}),
		"the PNG chunk neAR":                 pngWith(Chunk{Type: "neAR", Data: tooLarge[:MaxMetadata-1]}),
		meta.TrailerName(MaxMetadata + 1):    append(pngWith(), tooLarge...),
		"the TIFF tag 330":                   tiffFile(tiffPage(1, 1, tags{meta.TagSubDirectories: {8}}), []byte{0}),
		"the TIFF tags 33550 and 37724":      geoTIFF(le, tags{meta.TagOrientation: {meta.BottomRight}}),
		"the TIFF tags 42113 and 37724":      geoTIFF(le, tags{meta.TagPhotometric: {whiteIsZero}}),
		"the JPEG segment APP5":              withSegment(flatJPEG(1), markerJFIF+5, big),
		"the gain map":                       withSegment(flatJPEG(1), markerProfile, gainMapPrefix),
		"the video after the picture (3 kB)": append(flatJPEG(1), "....ftyp"+big...),
		"the data after the picture (3 kB)":  append(webpFile(losslessPixels), big...),
		"the WebP chunk ?NEW":                webpFile(losslessPixels + riffChunk("\x1bNEW", big)),
	} {
		m := decoded(t, file)
		format := FormatOf(file)
		if format != TIFF {
			format = PNG
		}
		kept, lost, err := format.Keep(m)
		onlyNamed := slices.Equal(lost, []string{want}) && kept.Find(meta.LostExtra) == nil
		if err != nil || !onlyNamed || m.Meta.Size() > 300 {
			t.Errorf("%s: %d bytes of metadata, lost %q, %v", want, m.Meta.Size(), lost, err)
		}
	}
}

const (
	claimingXMP = `<rdf:Description xmlns:G="http://ns.google.com/photos/1.0/camera/"` +
		` xmlns:C="http://ns.google.com/photos/1.0/container/" xmlns:h='http://ns.adobe.com/hdr-gain-map/1.0/'` +
		` G:MotionPhoto="1" G:BurstID="a>b" h:Version='1.0'><G:MicroVideoOffset>9</G:MicroVideoOffset>` +
		`<C:Directory><rdf:li><C:Item a="b"/></rdf:li></C:Directory><dc:title>MotionPhoto</dc:title></rdf:Description>`
	modestXMP = `<rdf:Description xmlns:G="http://ns.google.com/photos/1.0/camera/"` +
		` G:BurstID="a>b"><dc:title>MotionPhoto</dc:title></rdf:Description>`
)

func TestXMPDoesNotClaimWhatIsLost(t *testing.T) {
	m := decoded(t, append(withSegment(flatJPEG(1), meta.MarkerExif, xmpPrefix+claimingXMP), "....ftypmp42"...))
	if kept, _ := m.Meta.WithoutExtras(); kept.Text(meta.XMPKeyword) != modestXMP {
		t.Errorf("without extras, the XMP is %s", kept.Text(meta.XMPKeyword))
	}
	for _, format := range []Format{PNG, TIFF, JPEG} {
		if again, _ := through(t, m, format); again.Meta.Text(meta.XMPKeyword) != modestXMP {
			t.Errorf("in %s, the XMP is %s", format, again.Meta.Text(meta.XMPKeyword))
		}
	}
}

func TestXMPStillClaimsWhatIsKept(t *testing.T) {
	const provenance = `<dcterms:provenance>self#jumbf=c2pa</dcterms:provenance>`
	m := decoded(t, pngFile(
		ihdr(1, 1, Gray, interlaceNone), TextChunk(meta.XMPKeyword, claimingXMP+provenance),
		Chunk{Type: meta.GainMapChunk}, Chunk{Type: "caBX"}, idat(filterNone, 0),
	))
	if again, _ := through(t, m, PNG); again.Meta.Text(meta.XMPKeyword) != claimingXMP {
		t.Errorf("the XMP is %s", again.Meta.Text(meta.XMPKeyword))
	}
}

func TestAPGMThatGrewInTextModeIsRefused(t *testing.T) {
	checkRefused(t, []byte("P5\r\n2 1\r\n255\r\n\r\nx"), ErrMalformed, "more samples")
}
