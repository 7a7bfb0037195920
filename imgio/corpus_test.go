package imgio

import (
	"bytes"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// refused lists the corpus's files that are not read, with the name that the error gives.
var refused = map[string]string{
	"iss634.webp": "animated WebP", "hopper_bigtiff.tif": "BigTIFF", "hopper_lzma.tif": "LZMA", "hopper.Lab.tif": "Lab",
	"10ct_32bit_128.tiff": "floating-point", "12bit.cropped.tif": "12-bit", "16bit.s.tif": "signed", "tiff_strip_cmyk_jpeg.tif": "JPEG-compressed",
}

// magick decodes a file with ImageMagick, to 16-bit RGBA.
func magick(t *testing.T, name string, options ...string) *Image {
	args := append(append([]string{name}, options...), "-auto-orient", "-set", "colorspace", "sRGB", "-depth", "16", "-endian", "MSB", "rgba:-")
	pix, err := exec.Command("convert", args...).Output()
	if err != nil && len(pix) == 0 {
		t.Fatalf("convert %s: %v", name, err)
	}
	return &Image{Width: len(pix) / 8, Height: 1, Layout: Layout{Color: RGBA, Depth: 16}, Frames: []Frame{{Pix: pix}}}
}

// distance returns the mean and greatest difference, in levels of our depth,
// from an image whose frames lie end to end. Invisible colour does not count.
func distance(ours, theirs *Image) (mean, most float64) {
	area, unit := ours.Width*ours.Height, float64((&Layout{Depth: max(ours.Depth, 8)}).unit())
	if theirs.Width*theirs.Height != area*len(ours.Frames) {
		return math.Inf(1), math.Inf(1)
	}
	for i := range area * len(ours.Frames) {
		a, b := ours.at(ours.Frames[i/area].Pix, i%area), theirs.at(theirs.Pix(), i)
		for _, pair := range [][2]uint16{{a.R, b.R}, {a.G, b.G}, {a.B, b.B}, {a.A, b.A}} {
			if d := math.Round(math.Abs(float64(pair[0])-float64(pair[1])) / unit); a.A != 0 || b.A != 0 {
				mean, most = mean+d/float64(3*area*len(ours.Frames)), max(most, d)
			}
		}
	}
	return mean, most
}

func TestCorpusAgreesWithImageMagick(t *testing.T) {
	names, _ := filepath.Glob(filepath.Join(os.Getenv("SCRAMBLE_CORPUS"), "*", "*"))
	if _, err := exec.LookPath("convert"); err != nil || os.Getenv("SCRAMBLE_CORPUS") == "" {
		t.Skip("needs SCRAMBLE_CORPUS and ImageMagick")
	}
	if len(names) < 200 {
		t.Fatalf("the corpus has only %d files", len(names))
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			if file, err := os.ReadFile(name); err != nil {
				t.Fatal(err)
			} else if filepath.Ext(name) != ".txt" {
				compareWithImageMagick(t, name, file)
			}
		})
	}
}

func compareWithImageMagick(t *testing.T, name string, file []byte) {
	var notes string
	m, err := Decode(bytes.NewReader(file), &DecodeOptions{Note: func(note string) { notes += note }})
	if want := refused[filepath.Base(name)]; want != "" {
		if !errors.Is(err, ErrUnsupported) || !strings.Contains(err.Error(), want) {
			t.Errorf("want a refusal that names %s, got %v", want, err)
		}
		return
	}
	if errors.Is(err, ErrFrame) {
		m, err = Decode(bytes.NewReader(file), &DecodeOptions{Frame: 2})
		name += "[1]"
	}
	if err != nil {
		t.Fatal(err)
	}
	var options []string
	switch {
	case filepath.Ext(name) == ".gif":
		options = []string{"-coalesce"}
	case filepath.Ext(name) == ".png":
		m.Frames = m.Frames[:1] // all that ImageMagick reads of an animated PNG
	case filepath.Ext(name) == ".webp" && strings.Contains(name, "orientation"):
		code := strings.TrimSuffix(name[strings.LastIndex(name, "_")+1:], ".webp")
		options = []string{"-orient", []string{"TopRight", "BottomRight", "BottomLeft", "LeftTop", "RightTop", "RightBottom", "LeftBottom"}[code[0]-'2']}
	case strings.Contains(notes, "CMYK"):
		options = []string{"-strip", "-colorspace", "sRGB"}
	}
	if mean, most := distance(m, magick(t, name, options...)); m.Lossy && mean > 2 || !m.Lossy && most > 0 {
		t.Errorf("%v, lossy %v: differs by %.3f on average and %g at most", m.Layout, m.Lossy, mean, most)
	}
}

func TestImageMagickReadsWhatWeWriteAndBack(t *testing.T) {
	if _, err := exec.LookPath("convert"); err != nil {
		t.Skip("needs ImageMagick")
	}
	dir := t.TempDir()
	write := func(m *Image, format Format) string {
		var file bytes.Buffer
		name := filepath.Join(dir, "image."+string(format))
		if Encode(&file, m, &EncodeOptions{Format: format}) != nil {
			return ""
		} else if err := os.WriteFile(name, file.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		return name
	}
	for i, l := range allLayouts {
		m := pattern(37, 21, l, 2*i)
		for _, format := range []Format{TIFF, BMP, PNM, GIF} {
			if name := write(m, format); name != "" {
				if _, most := distance(m, magick(t, name)); most > 0 {
					t.Errorf("%v as %s: ImageMagick reads other pixels", l, format)
				}
			}
		}
		for _, how := range []string{
			"-compress LZW tiff:-", "-compress RLE -interlace plane tiff:-", "-compress Zip -define tiff:tile-geometry=16x16 -define tiff:endian=msb tiff:-",
			"-define webp:lossless=true -depth 8 webp:-", "-interlace PNG png:-", "-compress Fax tiff:-", "-compress Group4 tiff:-", "-compress None -alpha off pnm:-",
		} {
			if l.Depth > 1 && (strings.Contains(how, "Fax") || strings.Contains(how, "Group4")) {
				continue
			}
			file, err := exec.Command("convert", append([]string{write(m, PNG)}, strings.Fields(how)...)...).Output()
			theirs := filepath.Join(dir, "theirs")
			if err := errors.Join(err, os.WriteFile(theirs, file, 0o600)); err != nil {
				t.Fatal(how, err)
			}
			if ours, err := Decode(bytes.NewReader(file), nil); err != nil {
				t.Errorf("%v, %s: %v", l, how, err)
			} else if _, most := distance(ours, magick(t, theirs)); most > 0 {
				t.Errorf("%v, %s: we read other pixels", l, how)
			}
		}
	}
}
