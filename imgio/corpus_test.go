package imgio

import (
	"bytes"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/slow"
)

// refused lists the corpus's files that are not read, with the name that the error gives.
var refused = map[string]string{
	"hopper_bigtiff.tif":       "BigTIFF",
	"hopper_lzma.tif":          "LZMA",
	"hopper.Lab.tif":           "Lab",
	"10ct_32bit_128.tiff":      "floating-point",
	"12bit.cropped.tif":        "12-bit",
	"16bit.s.tif":              "signed",
	"tiff_strip_cmyk_jpeg.tif": "JPEG-compressed",
}

func needImageMagick(t *testing.T) {
	// Other programs have its name, as one of Windows does.
	if exec.Command("convert", "-version").Run() != nil {
		t.Skip("needs ImageMagick")
	}
}

// magick decodes a file with ImageMagick, to 16-bit RGBA with its frames end to end.
func magick(t *testing.T, name string, options ...string) []byte {
	output := strings.Fields("-auto-orient -set colorspace sRGB -depth 16 -endian MSB rgba:-")
	pix, err := exec.Command("convert", slices.Concat([]string{name}, options, output)...).Output()
	if err != nil && len(pix) == 0 { // it also fails after a mere warning
		t.Fatalf("convert %s: %v", name, err)
	}
	return pix
}

// distance returns the mean and greatest difference, in levels of our depth,
// from what magick returned. Invisible colour does not count.
func distance(ours *Image, theirs []byte) (mean, most float64) {
	area := ours.Width * ours.Height
	pixels := area * len(ours.Frames)
	if len(theirs) != pixels*rgba16.PixelSize() {
		return math.Inf(1), math.Inf(1)
	}
	unit := float64(raster.Opaque / (int(1)<<max(ours.Depth, 8) - 1))
	var total float64
	compare := func(a, b uint16) {
		levels := math.Round(math.Abs(float64(a)-float64(b)) / unit)
		total += levels
		most = max(most, levels)
	}
	for i := range pixels {
		a := ours.ColorAt(ours.Frames[i/area].Pix, i%area)
		b := rgba16.ColorAt(theirs, i)
		if a.A == 0 && b.A == 0 {
			continue
		}
		compare(a.R, b.R)
		compare(a.G, b.G)
		compare(a.B, b.B)
		compare(a.A, b.A)
	}
	return total / float64(3*pixels), most
}

func TestCorpusAgreesWithImageMagick(t *testing.T) {
	slow.Test(t)
	needImageMagick(t)
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("needs SCRAMBLE_CORPUS")
	}
	names, _ := filepath.Glob(filepath.Join(corpus, "*", "*"))
	if len(names) < 200 {
		t.Fatalf("the corpus has only %d files", len(names))
	}
	for _, name := range names {
		if filepath.Ext(name) == ".txt" {
			continue
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			compareWithImageMagick(t, name)
		})
	}
}

// magickOrientations holds ImageMagick's names for the codes in the corpus's file
// names. It does not read a WebP's orientation itself.
var magickOrientations = map[string]string{
	"2": "TopRight", "3": "BottomRight", "4": "BottomLeft",
	"5": "LeftTop", "6": "RightTop", "7": "RightBottom", "8": "LeftBottom",
}

func compareWithImageMagick(t *testing.T, name string) {
	file, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if words, ok := refused[filepath.Base(name)]; ok {
		checkRefused(t, file, ErrUnsupported, words)
		return
	}
	var notes noteList
	m, err := Decode(bytes.NewReader(file), &DecodeOptions{Note: notes.add})
	if errors.Is(err, ErrFrame) {
		m, err = Decode(bytes.NewReader(file), &DecodeOptions{Frame: 2})
		name += "[1]"
	}
	if err != nil {
		t.Fatal(err)
	}

	var options []string
	extension := filepath.Ext(name)
	switch {
	case extension == ".gif", extension == ".webp" && len(m.Frames) > 1:
		options = []string{"-coalesce"}
	case extension == ".png":
		m = m.Still(0) // all that ImageMagick reads of an animated PNG
	case extension == ".webp" && strings.Contains(name, "orientation"):
		code := strings.TrimSuffix(name[strings.LastIndex(name, "_")+1:], extension)
		options = []string{"-orient", magickOrientations[code]}
	case notes.mention("CMYK"):
		options = []string{"-strip", "-colorspace", "sRGB"}
	}
	mean, most := distance(m, magick(t, name, options...))
	agrees := most == 0
	if m.Lossy {
		agrees = mean <= 2
	}
	if !agrees {
		t.Errorf("%v, lossy %v: differs by %.3f on average and %g at most", m.Layout, m.Lossy, mean, most)
	}
}

// saved writes a temporary file, and returns its path.
func saved(t *testing.T, name string, file []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestImageMagickReadsWhatWeWrite(t *testing.T) {
	slow.Test(t)
	needImageMagick(t)
	for i, l := range allLayouts {
		m := pattern(37, 21, l, 2*i)
		for _, format := range []Format{TIFF, BMP, PNM, GIF} {
			var file bytes.Buffer
			err := Encode(&file, m, &EncodeOptions{Format: format})
			if errors.Is(err, ErrInexact) {
				continue
			}
			if err != nil {
				t.Fatal(err)
			}
			path := saved(t, "image."+string(format), file.Bytes())
			if _, most := distance(m, magick(t, path)); most > 0 {
				t.Errorf("%v as %s: ImageMagick reads other pixels", l, format)
			}
		}
	}
}

func TestWeReadWhatImageMagickWrites(t *testing.T) {
	slow.Test(t)
	needImageMagick(t)
	for i, l := range allLayouts {
		ways := []string{
			"-compress LZW tiff:-",
			"-compress RLE -interlace plane tiff:-",
			"-compress Zip -define tiff:tile-geometry=16x16 -define tiff:endian=msb tiff:-",
			"-define webp:lossless=true -depth 8 webp:-",
			"-interlace PNG png:-",
			"-compress None -alpha off pnm:-",
		}
		if l.Depth == 1 {
			ways = append(ways, "-compress Fax tiff:-", "-compress Group4 tiff:-")
		}
		source := saved(t, "source.png", encoded(t, pattern(37, 21, l, 2*i), nil))
		for _, how := range ways {
			args := append([]string{source}, strings.Fields(how)...)
			file, err := exec.Command("convert", args...).Output()
			if err != nil {
				t.Fatal(how, err)
			}
			theirs := magick(t, saved(t, "theirs", file))
			if _, most := distance(decoded(t, file), theirs); most > 0 {
				t.Errorf("%v, %s: we read other pixels", l, how)
			}
		}
	}
}
