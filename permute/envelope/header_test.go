package envelope

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

func TestWhatFormat1CanSayIsWrittenInIt(t *testing.T) {
	file := fixture.PNG(t, randomImage(4, 4, 1, "rgb8"))
	everything := scheme(t, "blocks,grid,board,queens,tiles,xor,diffuse,block=3,same-tour")
	line := header.Find(fixture.Decode(t, encrypted(t, file, Options{Scheme: everything})).Meta)
	if !strings.HasPrefix(line, "scramble/1 ") {
		t.Errorf("the header is %q", line)
	}
}

func TestHeadersThatAreRefused(t *testing.T) {
	file := encrypted(t, fixture.PNG(t, randomImage(4, 4, 1, "rgb8")), studyOptions(t))
	line := header.Find(fixture.Decode(t, file).Meta)
	tooManyRegions := strings.Repeat("0,0,1x1;", rects.Most) + "0,0,1x1"
	for _, c := range []struct {
		old, new string
		want     error
		naming   string
	}{
		{"scheme=", "scheme=" + strings.Repeat("board,", 32), imgio.ErrMalformed, "32 stages"},
		{"scheme=", "scheme=block=5000,", imgio.ErrMalformed, "5000"},
		{"size=4x4", "size=99999x99999", imgio.ErrMalformed, "size"},
		{"size=4x4", "size=0x4", imgio.ErrMalformed, "size"},
		{"rgb8", "rgb9", imgio.ErrMalformed, "type"},
		{" check=", " check=0", imgio.ErrMalformed, "garbled"},
		{"scramble/1", "scramble/0", imgio.ErrMalformed, "version"},

		// Format 1 is closed, and later formats are open to additions.
		{"/1 scheme=", "/1 scheme=rook,", imgio.ErrMalformed, `"rook"`},
		{"/1 scheme=", "/2 scheme=rook,", ErrVersion, `"rook"`},
		{"/1 scheme=", "/1 angle=7 scheme=", imgio.ErrMalformed, `"angle"`},
		{"/1 scheme=", "/2 angle=7 scheme=", ErrVersion, `"angle"`},
		{"/1 scheme=", "/1 regions=0,0,2x2 scheme=", imgio.ErrMalformed, "needs 2"},
		{"/1 scheme=", "/2 regions=0,0,5x2 scheme=", imgio.ErrMalformed, "regions"},
		{"/1 scheme=", "/2 regions=-1,0,2x2 scheme=", imgio.ErrMalformed, "regions"},
		{"/1 scheme=", "/2 regions= scheme=", imgio.ErrMalformed, "regions"},
		{"/1 scheme=", "/2 regions=" + tooManyRegions + " scheme=", imgio.ErrMalformed, "regions"},
		{"scramble/1", "scramble/2", ErrVersion, "format 2"},
		{"scramble/1", "scramble/3", ErrVersion, "format 3"},
		{"scramble/1", "scramble/4", ErrVersion, "format 4"},
		{"/1 scheme=", "/2 salt=" + strings.Repeat("a", 32) + " scheme=", imgio.ErrMalformed, "needs 3"},
		{"/1 scheme=", "/3 salt=abc scheme=", imgio.ErrMalformed, "garbled"},
	} {
		_, err := header.Parse(strings.Replace(line, c.old, c.new, 1))
		if !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.naming) {
			t.Errorf("%s: got %v, want %q naming %s", c.new, err, c.want, c.naming)
		}
	}
}

func TestASealHasItsOwnVersion(t *testing.T) {
	m := forgedSeal(make([]byte, 100))
	if h, err := HeaderOf(m); err != nil || h.Version != 2 || !h.Sealed {
		t.Errorf("got %+v, %v", h, err)
	}
	m.Pix()[versionAt] = 3 // a format that is known, and a seal that is not
	if _, _, err := decrypt(t, fixture.PNG(t, m), key, Options{}); !errors.Is(err, ErrVersion) {
		t.Errorf("seal 3 gives %v", err)
	}
}

// FuzzHeader signs what it is given, to reach what lies behind the keyed check.
func FuzzHeader(f *testing.F) {
	sum := " sum=" + strings.Repeat("0", 32)
	f.Add("scramble/1 scheme=blocks,xor,block=3 size=5x4 frames=1 type=gray8 key=seed"+sum, []byte("\x03\x01abcdefgh"))
	f.Add("scramble/1 scheme=tiles size=9x9 frames=2 type=rgba16 key=tours data=AAAA", []byte("\x00\x04\x00\x01"))
	f.Add("scramble/2 scheme=tiles,xor size=7x4 frames=1 type=gray8 key=seed regions=1,1,6x2;0,0,2x4"+sum, []byte{})
	f.Add("scramble/3 scheme=region size=5x4 frames=1 type=rgb8 key=seed regions=1,1,2x2 salt="+sum[5:]+sum, []byte{})
	f.Add("scramble/4 scheme=region size=5x4 frames=1 type=rgb8 key=seed whole=1 salt="+sum[5:]+sum, []byte{})
	f.Fuzz(func(t *testing.T, text string, layout []byte) {
		m := randomImage(5, 4, 1, "gray8")
		hidden := header.Records{{Type: "LAYT", Data: layout}, {Type: "INDX", Data: layout}}
		if !sameColours(hidden.Restore(m.Clone()), m) {
			t.Fatal("a layout record changed the colours")
		}

		h, err := header.Parse(signed(text, key))
		if err != nil || h.Width*h.Height > 400 || !strings.HasPrefix(text, "scramble/") || strings.Contains(text, "\n") {
			return
		}
		own := mode.NewKey(key)
		m.Meta = header.Carrier(imgio.PNG, signed(text, own.For(h.Header)))
		out, err := restore(t.Context(), (&Options{Anyway: true}).job(false), own, mode.FileOf(m))
		if err == nil && h.Regions == "" && len(out.Image.Pix()) != h.Width*h.Height*out.Image.PixelSize() {
			t.Fatal("the image does not have the header's size")
		}
	})
}

// signed ends a header's text with the check that docs/format.md describes.
func signed(text string, key permute.Key) string {
	secret := key.Subkey("header")
	mac := hmac.New(sha256.New, secret[:])
	mac.Write([]byte(text))
	return fmt.Sprintf("%s check=%x", text, mac.Sum(nil)[:header.DigestSize])
}
