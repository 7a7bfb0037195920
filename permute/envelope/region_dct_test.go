package envelope

import (
	"bytes"
	"errors"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/rects"
)

// withSegments writes a JPEG's blocks anew, with these segments and no others.
func withSegments(t fixture.T, file []byte, segments ...jpeg.Segment) []byte {
	var out bytes.Buffer
	fixture.Check(t, blocksOf(t, file).Encode(0).Write(&out, segments...))
	return out.Bytes()
}

func TestJPEGRegionsLeaveTheRestAndComeBack(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(1, 120)
		typeName := rapid.SampledFrom([]string{"gray8", "rgb8"}).Draw(t, "type")
		stored := randomImage(side.Draw(t, "width"), side.Draw(t, "height"), 1, typeName)
		turned := orientationSegment(rapid.IntRange(1, 8).Draw(t, "orientation"))
		original := withSegments(t, asJPEG(t, stored), turned...)
		m := fixture.Decode(t, original)

		o := dctOptions(t)
		o.Regions = drawRegions(t, m.Size())
		scrambled := encrypted(t, original, o)

		// A region grows by up to 15 pixels, and a decoder smooths colour over one more.
		var grown []image.Rectangle
		for _, r := range o.Regions {
			grown = append(grown, r.Inset(-16))
		}
		if !samePixels(blanked(fixture.Decode(t, scrambled), grown), blanked(m, grown)) {
			t.Fatal("a pixel outside the regions' blocks has changed")
		}

		// jpegtran, by default, drops the orientation and keeps the header.
		for _, file := range [][]byte{scrambled, recoded(t, blocksOf(t, scrambled), scrambled)} {
			out, notes, err := decrypt(t, file, key, Options{})
			if err != nil || notes != "" || !bytes.Equal(out, original) {
				t.Fatal("the file does not come back: ", err, notes)
			}
		}
	})
}

func TestJPEGRegionsInEveryOrientation(t *testing.T) {
	t.Parallel()
	stored := asJPEG(t, rects.CutOut(sample(t), image.Rect(0, 0, 256, 208)))
	o := dctOptions(t)
	o.Regions = regionsOf(t, "16,32,96x64;48,64,80x96")
	for code := 1; code <= 8; code++ {
		original := withSegments(t, stored, orientationSegment(code)...)
		m := fixture.Decode(t, original)
		scrambled := encrypted(t, original, o)
		for _, r := range o.Regions {
			if got := psnr(t, rects.CutOut(fixture.Decode(t, scrambled), r), rects.CutOut(m, r)); got > 15 {
				t.Errorf("orientation %d: %v still shows, at %.1f dB", code, r, got)
			}
		}

		bare := withSegments(t, scrambled)
		out, notes, err := decrypt(t, bare, key, Options{})
		fixture.Check(t, err)
		if !samePixels(fixture.Decode(t, out), m) {
			t.Errorf("orientation %d does not come back upright without its header: %s", code, notes)
		}
		if _, _, err := decrypt(t, bare, permute.NewKey("43"), o); !errors.Is(err, ErrWrongKey) {
			t.Errorf("orientation %d with a wrong seed: %v", code, err)
		}
	}
}

func TestJPEGRegionsShowOnlyOrientationAndProfile(t *testing.T) {
	t.Parallel()
	photo := phonePhoto(t)
	profile := []byte("\xff\xe2\x00\x17ICC_PROFILE\x00\x01\x01colours")
	original := slices.Concat(photo[:2], profile, photo[2:])
	for _, strip := range []bool{false, true} {
		o := dctOptions(t)
		o.Regions = regionsOf(t, "20,20,100x100")
		o.Strip = strip
		scrambled := encrypted(t, original, o)
		if bytes.Contains(scrambled, []byte("secret")) || bytes.Count(scrambled, []byte(jpegSignature)) != 1 {
			t.Errorf("strip %v: the caption, the video or the thumbnail shows", strip)
		}
		out, _, err := decrypt(t, scrambled, key, Options{})
		fixture.Check(t, err)
		for _, file := range [][]byte{scrambled, out} {
			meta, err := imgio.DecodeMetadata(bytes.NewReader(file), nil)
			fixture.Check(t, err)
			if bytes.Count(file, profile) != 1 || meta.Orientation() != 6 {
				t.Errorf("strip %v: the profile or the orientation is lost", strip)
			}
		}
	}
}
