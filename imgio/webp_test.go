package imgio

import (
	"bytes"
	"testing"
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
	exif := exifChunk(le, topLeft).Data
	m := decoded(t, webpFile(riffChunk("VP8X", flags+canvas)+
		riffChunk("ICCP", "profile")+
		riffChunk("ALPH", alpha)+
		lossyPixels+
		riffChunk("EXIF", exifPrefix+string(exif))+
		riffChunk("XMP ", "<xmp/>")))
	checkPixels(t, m, "rgba8", []byte{201, 100, 50, 0x10, 201, 100, 50, 0x20})
	if got := string(m.Meta.profile()); got != "profile" {
		t.Errorf("the profile is %q", got)
	}
	if got := m.Meta.find("eXIf"); !bytes.Equal(got, exif) {
		t.Errorf("the EXIF is %q", got)
	}
	if got := m.Meta.text(xmpKeyword); got != "<xmp/>" {
		t.Errorf("the XMP is %q", got)
	}
}
