package imgio

import (
	"bytes"
	"reflect"
	"testing"

	"example.com/scramble/imgio/internal/meta"
)

// These are two pixels of (200, 100, 50), as libwebp compresses them. It reads
// the lossy ones back as (201, 100, 50).
var (
	losslessPixels = riffChunk("VP8L", "\x2f\x01\x00\x00\x00\x07\x50\xb2\x22\x57\xa6\xff\x81\x88\xe8\x7f\x00")
	lossyPixels    = riffChunk("VP8 ", "\x50\x02\x00\x9d\x01\x2a\x02\x00\x01\x00\x00\x00\x00\x25\xa0\x02\x74\xba"+
		"\x01\xf8\x01\xfa\x01\xfc\x00\x07\x90\x00\xfe\xed\xce\xdf\xff\x92\x0f\x5e"+
		"\x4f\x3f\x3f\xf2\x42\x3f\xfe\xd4\x9f\xaf\x30\x72\xbf\xfb\x4c\x80\x00\x00")
)

func riffChunk(name, body string) string {
	size := littleEndian(uint32(len(body)))
	padding := make([]byte, len(body)%2)
	return name + string(size) + body + string(padding)
}

func webpFile(chunks string) []byte { return []byte(riffChunk("RIFF", "WEBP"+chunks)) }

func TestLosslessWebP(t *testing.T) {
	m := decoded(t, webpFile(losslessPixels))
	checkPixels(t, m, "rgb8", []byte{200, 100, 50, 200, 100, 50})
	if m.Lossy {
		t.Error("the image is marked as lossy")
	}
}

func TestLossyWebP(t *testing.T) {
	m := decoded(t, webpFile(lossyPixels))
	checkPixels(t, m, "rgb8", []byte{201, 100, 50, 201, 100, 50})
	if !m.Lossy {
		t.Error("the image is not marked as lossy")
	}
}

func TestWebPWithAlphaAndMetadata(t *testing.T) {
	const (
		flags  = "\x3c\x00\x00\x00"         // it has a profile, alpha, EXIF and XMP
		canvas = "\x01\x00\x00\x00\x00\x00" // 2×1, each less 1
		alpha  = "\x00" + "\x10\x20"        // not compressed
	)
	exif := exifChunk(le, meta.TopLeft).Data
	m := decoded(t, webpFile(riffChunk("VP8X", flags+canvas)+
		riffChunk("ICCP", "profile")+
		riffChunk("ALPH", alpha)+
		lossyPixels+
		riffChunk("EXIF", meta.EXIFPrefix+string(exif))+
		riffChunk("XMP ", "<xmp/>")))
	checkPixels(t, m, "rgba8", []byte{201, 100, 50, 0x10, 201, 100, 50, 0x20})
	if got := string(m.Meta.Profile()); got != "profile" {
		t.Errorf("the profile is %q", got)
	}
	if got := m.Meta.Find("eXIf"); !bytes.Equal(got, exif) {
		t.Errorf("the EXIF is %q", got)
	}
	if got := m.Meta.Text(meta.XMPKeyword); got != "<xmp/>" {
		t.Errorf("the XMP is %q", got)
	}
}

func append24(dst []byte, n int) []byte { return append(dst, littleEndian(uint32(n))[:3]...) }

// vp8x begins the extended format, for a canvas of one row.
func vp8x(flags byte, width int) string {
	body := append24([]byte{flags, 0, 0, 0}, width-1)
	return riffChunk("VP8X", string(append24(body, 0)))
}

// anmf returns a frame of 2×1 pixels.
func anmf(left, milliseconds int, flags byte, chunks string) string {
	const topAndSize = "\x00\x00\x00" + "\x01\x00\x00\x00\x00\x00" // 0, and 2×1, each less 1
	head := append(append24(nil, left/2), topAndSize...)
	head = append24(head, milliseconds)
	return riffChunk("ANMF", string(append(head, flags))+chunks)
}

// leftPixelClear is an alpha plane that is not compressed.
var leftPixelClear = riffChunk("ALPH", "\x00"+"\x00\xff")

func animatedWebP() []byte {
	const animationFlag = 0x02
	return webpFile(vp8x(animationFlag|vp8xHasAlpha, 4) +
		riffChunk("ANIM", "\x00\x00\x00\x00"+"\x03\x00") +
		anmf(0, 40, 0, losslessPixels) +
		anmf(0, 50, anmfDispose, leftPixelClear+lossyPixels) +
		anmf(2, 70_000, anmfNoBlend, losslessPixels))
}

func TestAnimatedWebP(t *testing.T) {
	m := decoded(t, animatedWebP())
	want := []Frame{
		{Pix: []byte{200, 100, 50, 255, 200, 100, 50, 255, 0, 0, 0, 0, 0, 0, 0, 0}, Delay: [2]uint16{40, 1000}},
		{Pix: []byte{200, 100, 50, 255, 201, 100, 50, 255, 0, 0, 0, 0, 0, 0, 0, 0}, Delay: [2]uint16{50, 1000}},
		{Pix: []byte{0, 0, 0, 0, 0, 0, 0, 0, 200, 100, 50, 255, 200, 100, 50, 255}, Delay: [2]uint16{7000, 100}},
	}
	if m.Plays != 3 || !m.Lossy || !reflect.DeepEqual(m.Frames, want) {
		t.Errorf("lossy %v, %d plays of %v", m.Lossy, m.Plays, m.Frames)
	}
}

func flawedWebPs() []flawedFile {
	control := webpFile(lossyPixels)
	sizeOffBy := func(file []byte, change int) []byte {
		file = bytes.Clone(file)
		le.PutUint32(file[riffNameSize:], uint32(len(file)-riffHeadSize+change))
		return file
	}
	withXMP := webpFile(vp8x(0, 2) + lossyPixels + riffChunk("XMP ", "<xmp/>"))
	lossless := webpFile(losslessPixels)
	return []flawedFile{
		{name: "alpha flag without alpha", file: webpFile(vp8x(vp8xHasAlpha, 2) + lossyPixels), like: control},
		{
			name: "alpha without its flag",
			file: webpFile(vp8x(0, 2) + leftPixelClear + lossyPixels),
			like: webpFile(vp8x(vp8xHasAlpha, 2) + leftPixelClear + lossyPixels),
			note: "does not declare it",
		},
		{
			name: "alpha beside lossless",
			file: webpFile(vp8x(vp8xHasAlpha, 2) + leftPixelClear + losslessPixels),
			like: lossless,
		},
		{name: "size too small", file: sizeOffBy(control, -8), like: control},
		{name: "size too large", file: sizeOffBy(control, 8), like: control, note: "end is missing"},
		{name: "animation's size too large", file: sizeOffBy(animatedWebP(), 8), like: animatedWebP(), note: "end is"},
		{name: "no padding", file: lossless[:len(lossless)-1], like: lossless, note: "end is missing"},
		{name: "cut metadata", file: withXMP[:len(withXMP)-2], like: control, note: "end is missing"},
		{name: "junk at the end", file: append(bytes.Clone(control), "more bytes"...), like: control},
	}
}

func TestFlawedWebPsAreRead(t *testing.T) { checkFlawed(t, flawedWebPs()) }

func TestWebPRefusals(t *testing.T) {
	damaged := map[string]string{
		"truncated":            vp8x(0, 2),
		"holds 2×1":            vp8x(0, 3) + lossyPixels,
		"frame 1 has no":       vp8x(0, 2) + anmf(0, 0, 0, ""),
		"frame 1 does not fit": vp8x(0, 2) + anmf(2, 0, 0, lossyPixels),
	}
	for words, chunks := range damaged {
		checkRefused(t, webpFile(chunks), ErrMalformed, words)
	}
}
