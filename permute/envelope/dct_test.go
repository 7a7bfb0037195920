package envelope

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
)

const (
	jpegSignature = "\xff\xd8\xff"
	markerExif    = 0xe1
	markerComment = 0xfe
)

// orientationSegment returns EXIF that holds nothing but an orientation.
func orientationSegment(code int) []jpeg.Segment {
	const start = "Exif\x00\x00II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00"
	exif := append([]byte(start), byte(code), 0, 0, 0, 0, 0, 0, 0)
	return []jpeg.Segment{{Marker: markerExif, Data: exif}}
}

func dctOptions(t fixture.T) Options { return Options{Scheme: scheme(t, "dct")} }

func asJPEG(t fixture.T, m *imgio.Image) []byte {
	var file bytes.Buffer
	fixture.Check(t, imgio.Encode(&file, m, &imgio.EncodeOptions{Format: imgio.JPEG, Lossy: true}))
	return file.Bytes()
}

// phonePhoto is the sample as a JPEG that lies on its side, with a caption, a
// thumbnail, and a video after its end.
func phonePhoto(t fixture.T) []byte {
	plain := asJPEG(t, sample(t))
	segment := func(marker byte, body []byte) []byte {
		return append([]byte{0xff, marker, byte((len(body) + 2) >> 8), byte(len(body) + 2)}, body...)
	}
	thumbnail := asJPEG(t, randomImage(8, 8, 1, "gray8"))
	exif := slices.Concat(orientationSegment(6)[0].Data, thumbnail)
	return slices.Concat(plain[:2], segment(markerExif, exif), segment(markerComment, []byte("secret caption")),
		plain[2:], []byte("secret video"))
}

func blocksOf(t fixture.T, file []byte) *jpeg.Coefficients {
	f, err := jpeg.Parse(file)
	fixture.Check(t, err)
	c, err := f.Coefficients(0)
	fixture.Check(t, err)
	return c
}

func sameBlocks(t fixture.T, a, b []byte) bool {
	return blocksOf(t, a).Checksum() == blocksOf(t, b).Checksum()
}

// recoded writes blocks as a new JPEG, as jpegtran does, with or without a file's comments.
func recoded(t fixture.T, c *jpeg.Coefficients, commentsFrom []byte) []byte {
	var comments []jpeg.Segment
	if f, err := jpeg.Parse(commentsFrom); err == nil {
		comments = slices.DeleteFunc(f.Segments, func(s jpeg.Segment) bool { return s.Marker != markerComment })
	}
	var file bytes.Buffer
	fixture.Check(t, c.Encode(0).Write(&file, comments...))
	return file.Bytes()
}

// wantByteForByte returns the scrambled file.
func wantByteForByte(t fixture.T, name string, original []byte) []byte {
	t.Helper()
	scrambled := encrypted(t, original, dctOptions(t))
	out, notes, err := decrypt(t, scrambled, key, Options{})
	if err != nil || notes != "" || !bytes.Equal(out, original) {
		t.Fatal(name, " does not come back: ", err, notes)
	}
	return scrambled
}

func TestDCTHidesAllAndGivesBackTheFile(t *testing.T) {
	t.Parallel()
	original := phonePhoto(t)
	scrambled := wantByteForByte(t, "the photo", original)
	if bytes.Contains(scrambled, []byte("secret")) || bytes.Count(scrambled, []byte(jpegSignature)) != 1 {
		t.Error("the caption, the video or the thumbnail shows")
	}

	h, intact, err := Inspect(bytes.NewReader(scrambled), nil)
	if err != nil || !intact || h.Version != 3 || h.Scheme.String() != "dct" || h.Width != 256 {
		t.Errorf("got %+v, intact %v, %v", h, intact, err)
	}
	result, err := Decrypt(t.Context(), new(bytes.Buffer), bytes.NewReader(scrambled), key, nil)
	if err != nil || !result.Verified || result.Extension != "jpg" {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, _, err := decrypt(t, scrambled, permute.NewKey("43"), Options{}); !errors.Is(err, ErrWrongKey) {
		t.Errorf("a wrong seed gives %v", err)
	}

	png, _, err := decrypt(t, scrambled, key, Options{Format: imgio.PNG})
	if err != nil || !bytes.HasPrefix(png, []byte("\x89PNG")) {
		t.Fatalf("asked for a PNG: %v", err)
	}
	if !sameColours(fixture.Decode(t, png), fixture.Decode(t, original)) {
		t.Error("the PNG has another picture")
	}
}

func TestDCTAtAnySize(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.SampledFrom([]int{1, 8, 9, 16, 17, 300}), rapid.IntRange(1, 70))
		typeName := rapid.SampledFrom([]string{"gray8", "rgb8"}).Draw(t, "type")
		m := randomImage(side.Draw(t, "width"), side.Draw(t, "height"), 1, typeName)
		wantByteForByte(t, "the file", asJPEG(t, m))
	})
}

func TestDCTWithCjpegsOptions(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	for _, size := range []image.Point{{1, 1}, {17, 33}, {250, 9}, {131, 97}} {
		var ppm bytes.Buffer
		m := imgio.FromStd(imaging.Resize(sample(t).Std(0), size.X, size.Y, imaging.Linear))
		fixture.Check(t, imgio.Encode(&ppm, m, &imgio.EncodeOptions{Format: imgio.PPM}))
		for _, options := range []string{
			"-quality 100 -sample 1x1", "-quality 2", "-progressive -restart 3B", "-grayscale -optimize",
			"-rgb -progressive", "-sample 3x1", "-sample 1x2,2x1,1x1 -restart 1",
		} {
			args := append(strings.Fields(options), "-outfile", "OUT", "IN")
			scrambled := wantByteForByte(t, options, fixture.Resave(t, ppm.Bytes(), "cjpeg", args...))
			fixture.Resave(t, scrambled, "djpeg", "-outfile", "OUT", "IN") // a warning is a status of 2
		}
	}
}

// At quality 100 black has a DC of -1024, and white one of 1016.
func TestDCTKeepsDCStepsWithin11Bits(t *testing.T) {
	t.Parallel()
	m := imgio.New(64, 64, header.LayoutNamed("gray8"))
	copy(m.Pix(), bytes.Repeat([]byte{255}, 64*32))
	var file bytes.Buffer
	fixture.Check(t, imgio.Encode(&file, m, &imgio.EncodeOptions{Format: imgio.JPEG, Lossy: true, Quality: 100}))

	seen := map[int16]bool{}
	for _, dc := range blocksOf(t, wantByteForByte(t, "black and white", file.Bytes())).Planes[0].DC {
		seen[dc] = true
	}
	if len(seen) != 4 || !seen[-1024] || !seen[1023] {
		t.Errorf("the DC values are %v", seen)
	}
}

func TestDCTNamesAnEdit(t *testing.T) {
	t.Parallel()
	original := phonePhoto(t)
	scrambled := encrypted(t, original, dctOptions(t))
	oneBlock := blocksOf(t, scrambled)
	oneBlock.Planes[1].DC[7]++

	for want, changed := range map[string][]byte{
		"edited or damaged":   recoded(t, oneBlock, scrambled),
		"compressed again":    edit(t, scrambled, imgio.JPEG, true, imaging.Clone),
		"to 200×200":          edit(t, scrambled, imgio.JPEG, true, cropTo(0, 0, 200, 200)),
		"converted from JPEG": edit(t, scrambled, imgio.PNG, true, imaging.Clone),
	} {
		_, _, err := decrypt(t, changed, key, Options{})
		if !errors.Is(err, ErrEdited) || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
		if _, intact, err := Inspect(bytes.NewReader(changed), nil); intact || err != nil {
			t.Errorf("%s: intact %v, %v", want, intact, err)
		}
	}

	out, notes, err := decrypt(t, recoded(t, oneBlock, scrambled), key, Options{Anyway: true})
	fixture.Check(t, err)
	if db := psnr(t, sample(t), fixture.Decode(t, out)); db < 30 || !strings.Contains(notes, "not exact") {
		t.Errorf("anyway: %.1f dB, %s", db, notes)
	}
}

func TestDCTSurvivesLosslessRecoding(t *testing.T) {
	t.Parallel()
	original := phonePhoto(t)
	scrambled := encrypted(t, original, dctOptions(t))
	stripped := recoded(t, blocksOf(t, scrambled), nil)

	out, notes, err := decrypt(t, stripped, key, Options{})
	if err != nil || !sameBlocks(t, out, original) || !strings.Contains(notes, "unverified") {
		t.Errorf("stripped: %v %s", err, notes)
	}
	for _, o := range []Options{{}, dctOptions(t)} {
		if _, _, err := decrypt(t, stripped, permute.NewKey("43"), o); !errors.Is(err, ErrProbablyWrongKey) {
			t.Errorf("stripped, with a wrong seed: %v", err)
		}
	}

	for _, options := range []string{"-optimize", "-progressive", "-copy all -restart 1", "-copy none -progressive"} {
		passed := fixture.Resave(t, scrambled, "jpegtran", append(strings.Fields(options), "-outfile", "OUT", "IN")...)
		out, _, err := decrypt(t, passed, key, Options{})
		fixture.Check(t, err)
		keptHeader := !strings.Contains(options, "none")
		if !sameBlocks(t, out, original) || keptHeader != bytes.Equal(out, original) {
			t.Errorf("jpegtran %s: the result differs", options)
		}
	}
}

func TestDCTStripsAllButTheOrientation(t *testing.T) {
	t.Parallel()
	original := phonePhoto(t)
	for _, stripFirst := range []bool{true, false} {
		o := dctOptions(t)
		o.Strip = stripFirst
		out, _, err := decrypt(t, encrypted(t, original, o), key, Options{Strip: !stripFirst})
		fixture.Check(t, err)
		if bytes.Contains(out, []byte("secret")) || !sameColours(fixture.Decode(t, out), fixture.Decode(t, original)) {
			t.Errorf("stripped first, %v: the metadata stayed, or the picture changed", stripFirst)
		}
	}
}

// Many stray bytes in the coded data stand for an encoder whose choices are not ours.
func TestDCTKeepsAnOddEncodersBytes(t *testing.T) {
	t.Parallel()
	plain := asJPEG(t, sample(t))
	end := len(plain) - 2
	wantByteForByte(t, "the odd file", slices.Concat(plain[:end], bytes.Repeat([]byte{7}, 5000), plain[end:]))
}

func TestDCTGivesBothSizesOfAFileThatGrowsMuch(t *testing.T) {
	t.Parallel()
	smooth := imgio.FromStd(scaleTo(1600, 1200)(scaleTo(4, 4)(sample(t).Std(0))))
	notes := notesOfEncrypt(t, withSegments(t, asJPEG(t, smooth)), Options{})
	if !regexp.MustCompile(`from \d+ kB to \d+ kB`).MatchString(notes) {
		t.Errorf("the notes are %q", notes)
	}
	if notes := notesOfEncrypt(t, asJPEG(t, sample(t)), Options{}); notes != "" {
		t.Errorf("an ordinary file draws %q", notes)
	}
}

func TestDCTRefusesMoreThanTheHeaderHolds(t *testing.T) {
	t.Parallel()
	slow.Test(t)
	long := append(asJPEG(t, sample(t)), randomImage(imgio.MaxMetadata/4*3, 1, 1, "gray8").Pix()...)
	var out bytes.Buffer
	o := dctOptions(t)
	_, err := Encrypt(t.Context(), &out, bytes.NewReader(long), key, &o)
	if !errors.Is(err, ErrTooMuch) || out.Len() > 0 {
		t.Errorf("got %v, and %d bytes", err, out.Len())
	}
	encrypted(t, long, Options{Strip: true})
}

func TestDCTRefusesOtherFormats(t *testing.T) {
	t.Parallel()
	o := dctOptions(t)
	_, err := Encrypt(t.Context(), new(bytes.Buffer), bytes.NewReader(fixture.Read(t, samplePath)), key, &o)
	if !errors.Is(err, ErrNotJPEG) {
		t.Errorf("from a PNG: %v", err)
	}
	o.Format = imgio.PNG
	_, err = Encrypt(t.Context(), new(bytes.Buffer), bytes.NewReader(phonePhoto(t)), key, &o)
	if !errors.Is(err, imgio.ErrInexact) {
		t.Errorf("to a PNG: %v", err)
	}
}

// wantNoCorrelation compares each plane's brightness and amount of detail with the
// original's and with the neighbours'. It returns the largest correlation, times √blocks.
func wantNoCorrelation(t *testing.T, name string, original, scrambled []byte) (worst float64) {
	before, after := blocksOf(t, original), blocksOf(t, scrambled)
	for i, plane := range after.Planes {
		means, details := measures(plane)
		oldMeans, oldDetails := measures(before.Planes[i])
		pairs := map[string][2][]float64{
			"means, with the original":  {means, oldMeans},
			"detail, with the original": {details, oldDetails},
		}
		for _, step := range []int{1, plane.Columns, plane.Columns + 1} {
			pairs[fmt.Sprint("means, ", step, " on")] = [2][]float64{means[step:], means[:len(means)-step]}
			pairs[fmt.Sprint("detail, ", step, " on")] = [2][]float64{details[step:], details[:len(details)-step]}
		}
		for what, pair := range pairs {
			r := math.Abs(stat.Correlation(pair[0], pair[1], nil)) * math.Sqrt(float64(len(means)))
			if r > 7 { // the bound on the default's pixels
				t.Errorf("%s, component %d, %s: %.1f/√blocks", name, i, what, r)
			}
			if r > worst { // and not NaN, as for a flat plane
				worst = r
			}
		}
	}
	return worst
}

func measures(p jpeg.Plane) (means, details []float64) {
	for block, dc := range p.DC {
		means = append(means, float64(dc))
		details = append(details, float64(p.Details(block)))
	}
	return means, details
}

func TestDCTLeavesNoCorrelation(t *testing.T) {
	t.Parallel()
	original := asJPEG(t, imgio.FromStd(imaging.Resize(sample(t).Std(0), 1000, 700, imaging.Linear)))
	wantNoCorrelation(t, "the sample", original, encrypted(t, original, dctOptions(t)))

	_, details := measures(blocksOf(t, original).Planes[0])
	if r := stat.Correlation(details[1:], details[:len(details)-1], nil); r < 0.5 {
		t.Errorf("the measure gives only %.2f before scrambling", r)
	}
}

// With -v this prints the figures in docs/jpeg.md.
func TestDCTOnTheCorpus(t *testing.T) {
	t.Parallel()
	names := fixture.Corpus(t, "*/*")
	if slow.On() {
		large, _ := filepath.Glob(filepath.Join(os.Getenv("SCRAMBLE_CORPUS"), "../large/*.jpg"))
		names = append(names, large...)
	}
	var growths []float64
	var worst float64
	files := 0
	for _, name := range names {
		original := fixture.Read(t, name)
		if _, err := jpeg.Parse(original); !bytes.HasPrefix(original, []byte(jpegSignature)) {
			continue
		} else if err != nil {
			t.Fatal(name, err)
		}
		files++
		scrambled := wantByteForByte(t, name, original)
		fixture.Resave(t, scrambled, "djpeg", "-outfile", "OUT", "IN")
		worst = max(worst, wantNoCorrelation(t, name, original, scrambled))

		stripped := fixture.Resave(t, scrambled, "jpegtran", "-copy", "none", "-outfile", "OUT", "IN")
		isTiny := len(blocksOf(t, original).Planes[0].DC) < 25
		out, notes, err := decrypt(t, stripped, key, Options{Anyway: isTiny})
		if err != nil || !sameBlocks(t, out, original) {
			t.Errorf("%s, stripped: %v %s", name, err, notes)
		}

		growth := 100 * (float64(len(scrambled))/float64(len(original)) - 1)
		embeds := bytes.Count(original, []byte(jpegSignature)) > 1
		t.Logf("%s: %d bytes, %+.1f%%, embeds a picture: %v", filepath.Base(name), len(original), growth, embeds)
		if !embeds {
			growths = append(growths, growth)
		}
	}
	slices.Sort(growths)
	median := stat.Quantile(0.5, stat.Empirical, growths, nil)
	t.Logf("%d files; %d embed no picture, and grow by a median of %.1f%%", files, len(growths), median)
	t.Logf("the largest correlation is %.1f/√blocks", worst)
	if median > 25 {
		t.Fail()
	}
}

func BenchmarkDCT(b *testing.B) {
	for _, name := range fixture.Corpus(b, "../large/*.jpg") {
		original := fixture.Read(b, name)
		scrambled := encrypted(b, original, dctOptions(b))
		b.Run("encrypt/"+filepath.Base(name), func(b *testing.B) {
			for b.Loop() {
				encrypted(b, original, dctOptions(b))
			}
		})
		b.Run("decrypt/"+filepath.Base(name), func(b *testing.B) {
			for b.Loop() {
				_, _, err := decrypt(b, scrambled, key, Options{})
				fixture.Check(b, err)
			}
		})
	}
}
