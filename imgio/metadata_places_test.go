package imgio

import (
	"bytes"
	"crypto/md5"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
)

// richFormats are those that have a place for every kind of metadata.
var richFormats = []Format{PNG, JPEG, TIFF}

// through returns the image that comes back from a file, and the notes of Encode.
func through(t fataler, m *Image, format Format) (*Image, noteList) {
	t.Helper()
	var notes noteList
	file := encoded(t, m, &EncodeOptions{Format: format, Lossy: true, Note: notes.add})
	return decoded(t, file), notes
}

func imageWith(l Layout, metadata ...Chunk) *Image {
	return pattern(6, 4, l, noise).WithMeta(metadata)
}

func textOf(d meta.Directory, tag uint16) string {
	return strings.TrimRight(string(d.Field(tag).Value), "\x00")
}

func segmentOf(marker byte, body string) Chunk {
	return Chunk{Type: meta.SegmentChunk, Data: append([]byte{marker}, body...)}
}

// fakeProfile returns a profile that libpng accepts, with a white point and nothing else.
func fakeProfile(space string, size int) []byte {
	const (
		illuminantOffset = 68
		tableOffset      = 128
		whiteOffset      = 144
	)
	d50 := string(raw.Uint32s(0xf6d6, 0x10000, 0xd32d))
	white := "XYZ \x00\x00\x00\x00" + d50
	icc := make([]byte, size)
	for i := meta.ICCLeastSize; i < size; i++ {
		icc[i] = byte(i * i / 7) // libpng refuses a chunk that deflates to very little
	}
	copy(icc, raw.Uint32s(uint32(size)))
	copy(icc[8:], "\x02\x10\x00\x00mntr"+space+"XYZ ")
	copy(icc[iccSignatureOffset:], "acsp")
	copy(icc[illuminantOffset:], d50)
	copy(icc[tableOffset:], "\x00\x00\x00\x01wtpt"+string(raw.Uint32s(whiteOffset, uint32(len(white))))+white)
	return icc
}

func profileChunk(icc []byte) Chunk {
	var metadata Metadata
	metadata.AddProfile(icc)
	return metadata[0]
}

const keywordInUTF16 = "k\x00w\x00\x00\x00"

// cameraEXIF describes a picture of 6×4 pixels, at 300 across and 150 down to the inch.
func cameraEXIF(order meta.ByteOrder, code uint32) Chunk {
	settings := meta.Directory{Order: order}
	settings.Set(meta.TagExifWidth, meta.TypeShort, 6)
	settings.Set(meta.TagExifHeight, meta.TypeLong, 4)

	d := meta.Directory{Order: order, File: settings.AsEXIF()}
	d.Set(meta.TagExif, meta.TypeLong, meta.HeaderSize)
	d.Set(meta.TagOrientation, meta.TypeShort, code)
	d.Set(meta.TagXResolution, meta.TypeRational, 300, 1)
	d.Set(meta.TagYResolution, meta.TypeRational, 150, 1)
	d.Set(meta.TagRating, meta.TypeShort, 4)
	d.SetBytes(meta.TagDescription, meta.TypeASCII, []byte("caption\x00"))
	d.SetBytes(meta.TagXPKeywords, meta.TypeByte, []byte(keywordInUTF16))
	return Chunk{Type: "eXIf", Data: d.AsEXIF()}
}

func exifSides(metadata Metadata) string {
	settings := meta.EXIFDirectory(metadata.Find("eXIf")).Child(meta.TagExif)
	return fmt.Sprint(settings.Number(meta.TagExifWidth, 0), settings.Number(meta.TagExifHeight, 0))
}

func TestACamerasEXIFReachesEveryFormat(t *testing.T) {
	for _, order := range []meta.ByteOrder{le, be} {
		turned := imageWith(raster.RGB8, cameraEXIF(order, meta.RightTop)).Upright(1)
		if got := exifSides(turned.Meta); got != "4 6" {
			t.Errorf("the sides after the turn are %s", got)
		}
		for _, format := range []Format{PNG, JPEG, TIFF, BMP} {
			m, notes := through(t, turned, format)
			if x, y := m.Meta.Resolution().PerMetre(); x != 5906 || y != 11811 {
				t.Errorf("%s: the resolution is %d and %d to the metre", format, x, y)
			}
			if format == BMP {
				continue
			}
			d := meta.EXIFDirectory(m.Meta.Find("eXIf"))
			caption := textOf(d, meta.TagDescription) + m.Meta.Text(meta.CommentKeyword)
			keywords := string(d.Field(meta.TagXPKeywords).Value)
			rating := d.Number(meta.TagRating, 0)
			if caption != "caption" || keywords != keywordInUTF16 || rating != 4 || notes.mention("metadata") {
				t.Errorf("%s: caption %q, keywords %q, rating %d, notes %q", format, caption, keywords, rating, notes)
			}
		}
	}
}

func TestEncodeMendsSidesThatMissedTheTurn(t *testing.T) {
	turned := New(4, 6, raster.RGB8).WithMeta(Metadata{cameraEXIF(be, meta.TopLeft)})
	m, _ := through(t, turned, PNG)
	if got := exifSides(m.Meta); got != "4 6" {
		t.Errorf("the sides are %s", got)
	}
	if got := exifSides(turned.Meta); got != "6 4" {
		t.Errorf("the caller's EXIF changed to %s", got)
	}
}

func TestXMPSidesFollowTheTurn(t *testing.T) {
	xmp := TextChunk(meta.XMPKeyword, `<x exif:PixelXDimension="6" exif:PixelYDimension="4"/>`)
	got := imageWith(raster.RGB8, exifChunk(le, meta.RightTop), xmp).Upright(1).Meta.Text(meta.XMPKeyword)
	if got != `<x exif:PixelYDimension="6" exif:PixelXDimension="4"/>` {
		t.Error(got)
	}
}

func TestACaptionAndACommentShareATIFFsDescription(t *testing.T) {
	source := imageWith(raster.RGB8, cameraEXIF(le, meta.TopLeft), TextChunk(meta.CommentKeyword, "comment"))
	m, _ := through(t, source, TIFF)
	if got := m.Meta.Text(meta.CommentKeyword); got != "caption\ncomment" {
		t.Errorf("got %q", got)
	}
}

func TestAMakersNoteKeepsItsOffset(t *testing.T) {
	const note, offset = "a maker's note", 300
	settings := meta.Directory{Order: le, File: append(make([]byte, offset), note...)}
	settings.SetBytes(meta.TagMakerNote, meta.TypeUndefined, []byte(note))
	d := meta.Directory{Order: le, File: settings.AppendTo(settings.File, 0, 0)}
	d.Set(meta.TagExif, meta.TypeLong, uint32(len(settings.File)))

	m := imageWith(raster.RGB8, Chunk{Type: "eXIf", Data: d.AsEXIF()})
	for _, format := range []Format{TIFF, JPEG, PNG, TIFF} {
		m, _ = through(t, m, format)
		exif := m.Meta.Find("eXIf")
		value := textOf(meta.EXIFDirectory(exif).Child(meta.TagExif), meta.TagMakerNote)
		if value != note || bytes.LastIndex(exif, []byte(note)) != offset {
			t.Fatalf("%s: the note is %q, at %d", format, value, bytes.LastIndex(exif, []byte(note)))
		}
	}
}

func TestAThumbnailSurvivesOrIsNamed(t *testing.T) {
	d := meta.EXIFDirectory(cameraEXIF(le, meta.TopLeft).Data)
	thumbnail := meta.Directory{Order: le}
	thumbnail.Set(meta.TagCompression, meta.TypeShort, tiffOldJPEG)
	d.Next = uint32(len(d.File))
	exif := d.AppendToEXIF(thumbnail.AppendTo(d.File, 0, 0))
	source := imageWith(raster.RGB8, Chunk{Type: "eXIf", Data: exif})

	m, _ := through(t, source, JPEG)
	first := meta.EXIFDirectory(m.Meta.Find("eXIf"))
	second, _ := first.Sibling(first.Next)
	if first.Number(meta.TagChromaPosition, 0) == 0 || second.Number(meta.TagCompression, 0) != tiffOldJPEG {
		t.Error("the JPEG lacks a required tag, or the thumbnail")
	}
	if _, notes := through(t, source, TIFF); !notes.mention("thumbnail") {
		t.Errorf("the TIFF's notes are %q", notes)
	}
}

// copyright is IPTC with a version and a notice. Its length is odd.
const copyright = "\x1c\x02\x00\x00\x02\x00\x04" + "\x1c\x02\x74\x00\x07(c) you"

// copyrightResource is 8BIM, the ID, an empty name, the length, the value and padding.
const copyrightResource = "8BIM\x04\x04\x00\x00\x00\x00\x00\x13" + copyright + "\x00"

// iptcSources holds the copyright as each format and program stores it.
func iptcSources() map[string]Chunk {
	tiff := meta.Directory{Order: le}
	tiff.SetBytes(meta.TagIPTC, meta.TypeUndefined, []byte(copyright))
	text := func(keyword, data string) Chunk {
		return TextChunk(keyword, fmt.Sprintf("\nprofile\n%8d\n%x\n", len(data), data))
	}
	return map[string]Chunk{
		"jpeg":        segmentOf(meta.MarkerIPTC, meta.PhotoshopPrefix+copyrightResource),
		"tiff":        {Type: "eXIf", Data: tiff.AsEXIF()},
		"magick-iptc": text(meta.IPTCKeyword, copyright),
		"magick-8bim": text(meta.ResourcesKeyword, copyrightResource),
		"exiftool":    text(meta.IPTCKeyword, copyrightResource),
	}
}

// iptcInItsPlace reports whether metadata that was read from a format has the
// copyright where that format keeps it, and not where the others do.
func iptcInItsPlace(metadata Metadata, format Format) bool {
	text := metadata.Text(meta.IPTCKeyword) + metadata.Text(meta.ResourcesKeyword)
	places := map[Format]bool{
		PNG:  strings.Contains(text, fmt.Sprintf("%x", copyright)),
		JPEG: bytes.Contains(metadata.Find(meta.SegmentChunk), []byte(copyright)),
		TIFF: textOf(meta.EXIFDirectory(metadata.Find("eXIf")), meta.TagIPTC) == copyright,
	}
	for place, found := range places {
		if found != (place == format) {
			return false
		}
	}
	return true
}

func TestIPTCGoesInEveryDirection(t *testing.T) {
	for name, source := range iptcSources() {
		for _, first := range richFormats {
			between, _ := through(t, imageWith(raster.RGB8, source), first)
			for _, second := range richFormats {
				m, notes := through(t, between, second)
				if !iptcInItsPlace(m.Meta, second) || notes.mention("metadata") {
					t.Errorf("%s, %s, %s: got %q, with the notes %q", name, first, second, m.Meta, notes)
				}
			}
		}
		if _, notes := through(t, imageWith(raster.RGB8, source), BMP); !notes.mention("IPTC") {
			t.Errorf("%s: the BMP's notes are %q", name, notes)
		}
	}
}

func TestPhotoshopsOtherResourcesTravelWithIPTC(t *testing.T) {
	const clippingPath = 2000
	path := bytes.Repeat([]byte("knot "), 30_000) // more than a segment holds
	sum := md5.Sum([]byte(copyright))
	block := copyrightResource + string(meta.NewResource(clippingPath, path)) +
		string(meta.NewResource(resourceDigest, sum[:]))

	m := imageWith(raster.RGB8, segmentOf(meta.MarkerIPTC, meta.PhotoshopPrefix+block))
	for _, format := range []Format{JPEG, PNG, TIFF, PNG, JPEG} {
		m, _ = through(t, m, format)
	}
	got, _ := codec.CutResources(m.Meta)
	iptc, got := meta.CutResource(got, meta.ResourceIPTC)
	gotPath, got := meta.CutResource(got, clippingPath)
	digest, got := meta.CutResource(got, resourceDigest)
	sum = md5.Sum(iptc)
	arrived := string(iptc) == copyright+"\x00" && bytes.Equal(gotPath, path)
	if !arrived || !bytes.Equal(digest, sum[:]) || len(got) > 0 {
		t.Errorf("IPTC %q, a path of %d bytes, digest %x, %d bytes over", iptc, len(gotPath), digest, len(got))
	}
}

// longDescription is too long for one segment of a JPEG.
var longDescription = `<rdf:Description rdf:about=""><dc:source>` +
	strings.Repeat("far away ", 20_000) + `</dc:source></rdf:Description>`

const dublinCore = ` xmlns:dc="http://purl.org/dc/elements/1.1/"`

func longXMP() Chunk {
	return TextChunk(meta.XMPKeyword, `<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>`+
		`<x:xmpmeta xmlns:x="adobe:ns:meta/">`+
		`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"`+dublinCore+`>`+
		longDescription+`</rdf:RDF></x:xmpmeta><?xpacket end="w"?>`)
}

func TestExtendedXMP(t *testing.T) {
	split, _ := through(t, imageWith(raster.RGB8, longXMP()), JPEG)
	split, _ = through(t, split, JPEG)
	if len(split.Meta) != 4 {
		t.Fatalf("the JPEG has %d chunks, and not a main packet and three parts", len(split.Meta))
	}
	cut := split.WithMeta(split.Meta[:3])
	shuffled := split.WithMeta(slices.Clone(split.Meta))
	slices.Reverse(shuffled.Meta)

	for _, format := range []Format{PNG, TIFF} {
		m, notes := through(t, shuffled, format)
		xmp := m.Meta.Text(meta.XMPKeyword)
		whole := strings.Contains(xmp, longDescription) && strings.Contains(xmp, dublinCore)
		if !whole || strings.Contains(xmp, "HasExtendedXMP") || len(m.Meta) != 1 || len(notes) > 0 {
			t.Errorf("%s: %d chunks, notes %q, XMP %.400s", format, len(m.Meta), notes, xmp)
		}
		if _, notes := through(t, cut, format); !notes.mention("extended XMP") {
			t.Errorf("%s, with a part missing: the notes are %q", format, notes)
		}
	}
}

func TestAProfileMustSuitThePixels(t *testing.T) {
	unsuited := map[string]*Image{
		"not for grey": imageWith(raster.Gray8, profileChunk(fakeProfile("RGB ", 400))),
		"not for RGB":  imageWith(raster.RGB8, profileChunk(fakeProfile("GRAY", 400))),
		"damaged":      imageWith(raster.RGB8, profileChunk(fakeProfile("RGB ", 400)[:300])),
	}
	for words, source := range unsuited {
		for _, format := range richFormats {
			m, notes := through(t, source, format)
			if m.Meta.Profile() != nil || !notes.mention(words) {
				t.Errorf("%s, %s: the profile stayed, or the notes are %q", words, format, notes)
			}
		}
	}
}

// greyAnimation has an RGB profile, as one does whose composed frames were all grey.
func greyAnimation() *Image {
	m := imageWith(raster.Gray8, profileChunk(fakeProfile("RGB ", 400)))
	m.Frames = append(m.Frames, m.Frames[0])
	return m
}

func TestAnAnimationTakesItsProfilesColourType(t *testing.T) {
	source := greyAnimation()
	var notes noteList
	file := encoded(t, source, &EncodeOptions{Note: notes.add})
	colourType := Color(file[len(pngSignature)+chunkHeadSize+9])
	m := decoded(t, file)
	if colourType != RGB || m.Meta.Profile() == nil || !sameColours(m, source) || len(notes) > 0 {
		t.Errorf("colour type %d, notes %q", colourType, notes)
	}
}

// A mendedChunks is metadata that a PNG may not have, and what is written instead.
type mendedChunks struct {
	given, want Metadata
	note        string
}

func chunksToMend() map[string]mendedChunks {
	exif := exifChunk(le, meta.TopLeft)
	profile := profileChunk(fakeProfile("RGB ", 400))
	return map[string]mendedChunks{
		"same-exif":  {given: Metadata{exif, exif}, want: Metadata{exif}},
		"other-exif": {given: Metadata{exif, exifChunk(be, meta.TopLeft)}, want: Metadata{exif}, note: "a second eXIf"},
		"prefixed-exif": {
			given: Metadata{{Type: "eXIf", Data: append([]byte(meta.EXIFPrefix), exif.Data...)}},
			want:  Metadata{exif},
		},
		"damaged-exif": {given: Metadata{{Type: "eXIf", Data: []byte("none")}}, note: "damaged EXIF"},
		"srgb":         {given: Metadata{{Type: "sRGB", Data: []byte{0}}, profile}, want: Metadata{profile}},
		"padded-profile": {
			given: Metadata{profileChunk(append(fakeProfile("RGB ", 400), 0, 0))},
			want:  Metadata{profile},
		},
		"keyword": {given: Metadata{TextChunk(" two \t words ", "a")}, want: Metadata{TextChunk("two words", "a")}},
		"long-keyword": {
			given: Metadata{TextChunk(strings.Repeat("k", 90), "a")},
			want:  Metadata{TextChunk(strings.Repeat("k", 79), "a")},
		},
		"control": {given: Metadata{TextChunk("Title", "\xe9\r\n")}, want: Metadata{TextChunk("Title", "é\r\n")}},
		"segment": {given: Metadata{segmentOf(meta.MarkerIPTC, "Adobe_CM")}, note: "APP13"},
	}
}

func TestAPNGsChunksAreMended(t *testing.T) {
	for name, c := range chunksToMend() {
		m, notes := through(t, imageWith(raster.RGB8, c.given...), PNG)
		notedRightly := notes.mention(c.note) && (len(notes) == 0) == (c.note == "")
		if fmt.Sprint(m.Meta) != fmt.Sprint(c.want) || !notedRightly {
			t.Errorf("%s: got %q, with the notes %q", name, m.Meta, notes)
		}
	}
}

func TestDamagedMetadataNeverHarmsThePixels(t *testing.T) {
	sources := iptcSources()
	chunks := []Chunk{cameraEXIF(le, meta.TopLeft), sources["jpeg"], sources["tiff"], sources["exiftool"]}
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(chunks).Draw(t, "chunk")
		c.Data = bytes.Clone(c.Data)
		for range 3 {
			c.Data[rapid.IntRange(0, len(c.Data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		source := imageWith(raster.RGB8, c).Upright(1)
		format := rapid.SampledFrom(richFormats).Draw(t, "format")
		m, _ := through(t, source, format)
		if format != JPEG && !sameColours(m, source) {
			t.Fatal("the pixels changed")
		}
	})
}

// convertedForTIFF lists layouts whose bytes differ from those in the file.
var convertedForTIFF = []Layout{rgba16, {Color: Gray, Depth: 4}, {Color: Paletted, Depth: 8}}

func TestWritingATIFFDoesNotCopyThePixels(t *testing.T) {
	for _, l := range convertedForTIFF {
		m := pattern(1000, 701, l, ramp)
		allocated := allocatedBy(func() { _ = Encode(io.Discard, m, &EncodeOptions{Format: TIFF}) })
		if allocated > uint64(len(m.Pix())/2) {
			t.Errorf("%s: %d bytes were allocated for %d of pixels", l.Type(), allocated, len(m.Pix()))
		}
		if got, _ := through(t, m, TIFF); !sameColours(got, m) {
			t.Errorf("%s: the pixels changed", l.Type())
		}
	}
}
