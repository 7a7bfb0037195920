package imgio

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// jpegCase returns one of the small files that were made for these tests.
func jpegCase(t testing.TB, name string) []byte {
	file, err := os.ReadFile(filepath.Join("testdata", "jpeg", name+".jpg"))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestJPEGsThatViewersShow(t *testing.T) {
	control := decoded(t, jpegCase(t, "control"))
	tests := []struct{ name, warning string }{
		{name: "progressive-restart"},
		{name: "separate-scans-restart"},
		{name: "no-huffman-tables"},
		{name: "no-eoi"},
		{name: "restart-misnumbered", warning: "restart"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var notes noteList
			m := decodedWith(t, jpegCase(t, test.name), &DecodeOptions{Note: notes.add})
			if !bytes.Equal(m.Pix(), control.Pix()) {
				t.Error("the pixels are not the control's")
			}
			if test.warning != "" && !notes.mention(test.warning) {
				t.Errorf("the notes are %q", notes)
			}
		})
	}
}

func TestJPEGsWithUnusualSampling(t *testing.T) {
	needImageMagick(t)
	for _, name := range []string{"sampling-3x1-1x1-1x1", "cmyk-subsampled"} {
		file := jpegCase(t, name)
		theirs := magick(t, saved(t, name+".jpg", file), "-strip", "-colorspace", "sRGB")
		if _, most := distance(decoded(t, file), theirs); most > 1 {
			t.Errorf("%s differs from ImageMagick's pixels by up to %g", name, most)
		}
	}
}

func TestJPEGThatLacksPixels(t *testing.T) {
	checkRefused(t, jpegCase(t, "cut-at-90"), ErrMalformed, "truncated")
}

func TestAJPEGThatHasItsEndIsDamagedAndNotTruncated(t *testing.T) {
	whole := encoded(t, pattern(64, 64, raster.RGB8, noise), &EncodeOptions{Format: JPEG, Lossy: true})
	middle := len(whole) / 2
	holed := slices.Concat(whole[:middle], whole[middle+500:])
	for name, file := range map[string][]byte{
		"bytes missing":       holed,
		"and a video follows": slices.Concat(holed, []byte("video")),
		"a stray marker":      slices.Concat(whole[:middle], []byte("\xff\xe5\xff\xf0"), whole[middle:]),
	} {
		_, err := Decode(bytes.NewReader(file), nil)
		if !errors.Is(err, ErrMalformed) || errors.Is(err, fault.ErrTruncated) {
			t.Errorf("%s: %v", name, err)
		}
	}
	checkRefused(t, whole[:middle], fault.ErrTruncated, "truncated")
}

func TestDecodeMetadata(t *testing.T) {
	exif := meta.EXIFPrefix + string(cameraEXIF(be, meta.RightTop).Data)
	file := withSegment(jpegCase(t, "control"), meta.MarkerExif, exif)
	metadata, err := DecodeMetadata(bytes.NewReader(file), nil)
	if err != nil || metadata.Orientation() != meta.RightTop {
		t.Errorf("the orientation is %d (%v)", metadata.Orientation(), err)
	}
	if _, err := DecodeMetadata(bytes.NewReader(file), &DecodeOptions{MaxPixels: 1}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("over the limit: %v", err)
	}
	if _, err := DecodeMetadata(bytes.NewReader(file[:100]), nil); !errors.Is(err, ErrMalformed) {
		t.Errorf("cut short: %v", err)
	}
}
