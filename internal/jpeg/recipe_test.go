package jpeg

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// scene draws a picture with flat, smooth and noisy parts, which need short and
// long runs, small and large coefficients.
func scene(width, height int) *image.RGBA {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range m.Pix {
		x, y, channel := i/4%width, i/4/width, i%4
		switch {
		case channel == 3:
			m.Pix[i] = 0xff
		case (x/24+y/16)%3 == 0:
			m.Pix[i] = byte(rng.IntN(256))
		case y%64 < 40:
			m.Pix[i] = byte(x*(channel+1) + y + (x+y)%2*3)
		}
	}
	return m
}

// plainJPEG is a baseline file by the standard library.
func plainJPEG(t fataler, width, height int) []byte {
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, scene(width, height), &jpeg.Options{Quality: 80}))
	return file.Bytes()
}

// filter passes data through one of libjpeg's programs, which must have no complaint.
func filter(t fataler, data []byte, program string, args ...string) []byte {
	command := exec.Command(program, args...)
	command.Stdin = bytes.NewReader(data)
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()

	// cjpeg remarks on 16-bit quantisation tables, and writes them all the same.
	if err != nil || complaints.Len() > 0 && program != "cjpeg" {
		t.Fatal(program, args, err, complaints.String())
	}
	return out
}

func written(t fataler, c *Coefficients) []byte {
	var file bytes.Buffer
	check(t, c.Encode(0).Write(&file))
	return file.Bytes()
}

// roundTrip writes a file's blocks as a new JPEG, reads that, and rebuilds the
// file. It returns the new JPEG, and how much of the file the recipe held verbatim.
func roundTrip(t fataler, data []byte) (ours []byte, verbatim int) {
	t.Helper()
	f, c := decoded(t, data)
	recipe, verbatim, err := f.Recipe(c, 0)
	check(t, err)

	ours = written(t, c)
	_, again := decoded(t, ours)
	if again.Checksum() != c.Checksum() {
		t.Fatal("the new file has other blocks")
	}
	rebuilt, err := again.Rebuild(recipe, 1<<30, 3)
	check(t, err)
	if !bytes.Equal(rebuilt, data) {
		t.Fatal("the file differs from byte ", commonPrefix(rebuilt, data))
	}
	return ours, verbatim
}

// drawCjpeg makes a file with any of cjpeg's options, at an awkward size.
func drawCjpeg(t *rapid.T, scripts []string) []byte {
	side := rapid.OneOf(rapid.SampledFrom([]int{1, 7, 8, 9, 15, 16, 17, 33, 250, 801}), rapid.IntRange(1, 100))
	m := scene(side.Draw(t, "width"), side.Draw(t, "height"))
	ppm := fmt.Appendf(nil, "P6 %d %d 255\n", m.Rect.Dx(), m.Rect.Dy())
	for pixel := range slices.Chunk(m.Pix, 4) {
		ppm = append(ppm, pixel[:3]...)
	}

	var options []string
	for _, choices := range [][]string{
		{"-quality 1", "-quality 30", "-quality 75", "-quality 95", "-quality 100"},
		{"", "-sample 1x1", "-sample 2x1", "-sample 1x2", "-sample 4x2", "-sample 3x1", "-sample 2x2,2x1,1x2",
			"-sample 1x1,2x2,1x1", "-sample 1x4"},
		{"", "", "-restart 1", "-restart 1B", "-restart 7B"},
		{"", "-optimize"},
		append([]string{"", "-progressive", "-grayscale", "-grayscale -progressive", "-rgb"}, scripts...),
	} {
		options = append(options, strings.Fields(rapid.SampledFrom(choices).Draw(t, "option"))...)
	}
	return filter(t, ppm, "cjpeg", options...)
}

// scanScripts returns cjpeg's options for scans that it does not make by default.
func scanScripts(t *testing.T) []string {
	var options []string
	for i, script := range []string{
		"0; 1; 2;",
		"0; 1 2;",
		"0:0 0 0 0; 1:0 0 0 0; 2:0 0 0 0; 0:1 8 0 0; 0:9 63 0 0; 1:1 63 0 0; 2:1 63 0 0;",
		"0 1 2:0 0 0 2; 0:1 63 0 3; 0:1 20 3 2; 0:21 63 3 2; 0:1 63 2 1; 0:1 63 1 0; 0 1 2:0 0 2 1; " +
			"0:0 0 1 0; 1 2:0 0 1 0; 1:1 63 0 0; 2:1 62 0 1; 2:63 63 0 0; 2:1 62 1 0;",
	} {
		name := filepath.Join(t.TempDir(), fmt.Sprint(i))
		check(t, os.WriteFile(name, []byte(script), 0o600))
		options = append(options, "-scans "+name)
	}
	return options
}

// With nothing verbatim, every byte of libjpeg's coded data was decoded and coded again.
func TestLibjpegsFilesAreRebuilt(t *testing.T) {
	needLibjpeg(t)
	scripts := scanScripts(t)
	rapid.Check(t, func(t *rapid.T) {
		data := drawCjpeg(t, scripts)
		ours, verbatim := roundTrip(t, data)
		if verbatim > 0 {
			t.Fatalf("%d bytes were not coded as libjpeg codes them", verbatim)
		}
		if !bytes.Equal(filter(t, ours, "djpeg"), filter(t, data, "djpeg")) {
			t.Fatal("djpeg sees another picture in the new file")
		}
	})
}

// An MCU of over ten blocks is allowed only where each component has its own scan.
func TestLargeMCUsAreWrittenAsSeparateScans(t *testing.T) {
	needLibjpeg(t)
	ppm := filter(t, plainJPEG(t, 900, 700), "djpeg")
	options := append([]string{"-sample", "4x4,2x2,1x1"}, strings.Fields(scanScripts(t)[0])...)
	data := filter(t, ppm, "cjpeg", options...)
	ours, _ := roundTrip(t, data)
	if !bytes.Equal(filter(t, ours, "djpeg"), filter(t, data, "djpeg")) {
		t.Error("djpeg sees another picture in the new file")
	}
}

// image/jpeg fills its padding blocks with picture, as cameras do.
func TestImageJPEGAgreesWithWhatIsWritten(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {17, 9}, {100, 53}, {1000, 700}} {
		data := plainJPEG(t, size.X, size.Y)
		ours, verbatim := roundTrip(t, data)
		want, err := jpeg.Decode(bytes.NewReader(data))
		check(t, err)
		got, err := jpeg.Decode(bytes.NewReader(ours))
		check(t, err)
		if verbatim > 0 {
			t.Errorf("%v: %d bytes are verbatim", size, verbatim)
		}
		wantSamePixels(t, got, want)
	}
}

// Any progressive script can be written by the coder itself, so this needs no other program.
func TestProgressiveScansAreReadAsTheyAreWritten(t *testing.T) {
	_, c := decoded(t, plainJPEG(t, 700, 600))
	for _, interval := range []int{0, 5, 88} {
		data := progressive(t, c, interval)
		if _, again := decoded(t, data); again.Checksum() != c.Checksum() {
			t.Errorf("interval %d: the blocks differ", interval)
		}
		roundTrip(t, data)
	}

	want, err := jpeg.Decode(bytes.NewReader(written(t, c)))
	check(t, err)
	got, err := jpeg.Decode(bytes.NewReader(progressive(t, c, 0)))
	check(t, err)
	wantSamePixels(t, got, want)
}

func wantSamePixels(t *testing.T, got, want image.Image) {
	t.Helper()
	for y := range want.Bounds().Dy() {
		for x := range want.Bounds().Dx() {
			if got.At(x, y) != want.At(x, y) {
				t.Fatalf("%v: pixel (%d, %d) differs", want.Bounds().Size(), x, y)
			}
		}
	}
}

// progressive writes three components in scans of all four progressive kinds.
func progressive(t fataler, c *Coefficients, interval int) []byte {
	var every tally
	for symbol := range every {
		every[symbol] = int64(1 + 1000>>(symbol%16+symbol/16))
	}
	file := c.appendFrame([]byte{markerPrefix, markerStart})
	file = bytes.Replace(file, []byte{markerPrefix, markerBaseline}, []byte{markerPrefix, markerProgressive}, 1)
	file = AppendSegment(file, markerHuffman, optimalTable(&every).appendDefinition(nil, classAC, 0))
	file = AppendSegment(file, markerHuffman, standardLumaDC.appendDefinition(nil, classDC, 0))
	file = AppendSegment(file, markerInterval, be.AppendUint16(nil, uint16(interval)))

	const allComponents = "\x03\x01\x00\x02\x00\x03\x00"
	file = AppendSegment(file, markerScan, []byte(allComponents), []byte{0, 0, 0x01})
	for _, tail := range [][]byte{{1, 5, 0x02}, {6, 63, 0x02}, {1, 63, 0x21}, {1, 63, 0x10}} {
		for component := range 3 {
			file = AppendSegment(file, markerScan, []byte{1, nameOf(component), 0}, tail)
		}
	}
	file = AppendSegment(file, markerScan, []byte(allComponents), []byte{0, 0, 0x10})
	skeleton := slices.Concat(file, []byte{markerPrefix, markerEnd})

	data, err := c.Rebuild(c.pack(c.appendPadding(appendCounted(nil, skeleton))), 1<<30, 0)
	check(t, err)
	return data
}

func TestOddFilesAreRebuilt(t *testing.T) {
	_, c := decoded(t, plainJPEG(t, 1000, 700))
	data := written(t, c)
	body, end := data[:len(data)-markerSize], data[len(data)-markerSize:]
	restart := []byte{markerPrefix, markerRestart0}
	strayAndRestart := append([]byte{0, 0, 0xff}, restart...)
	withoutTables := plainJPEG(t, 50, 50)
	from := bytes.Index(withoutTables, []byte{markerPrefix, markerHuffman})
	withoutTables = slices.Delete(withoutTables, from, bytes.Index(withoutTables, []byte{markerPrefix, markerScan}))

	for name, odd := range map[string]struct {
		file        []byte
		maxVerbatim int
	}{
		"a video after the end":  {file: slices.Concat(data, []byte("ftypmp42\xff\xd8\xff\xda"), data)},
		"no end marker":          {file: body},
		"fill before the end":    {file: slices.Concat(body, []byte{0xff, 0xff}, end)},
		"stray bytes for an end": {file: slices.Concat(body, []byte("SEFT")), maxVerbatim: 4},
		"a last restart marker":  {file: slices.Concat(body, restart, end), maxVerbatim: 2},
		"a misnumbered restart":  {file: bytes.Replace(data, restart, []byte{0xff, 0xd5}, 1), maxVerbatim: 1},
		"bytes before a restart": {file: bytes.Replace(data, restart, strayAndRestart, 1), maxVerbatim: 5},
	} {
		if _, again := decoded(t, odd.file); again.Checksum() != c.Checksum() {
			t.Errorf("%s: the blocks differ", name)
		}
		if _, verbatim := roundTrip(t, odd.file); verbatim > odd.maxVerbatim {
			t.Errorf("%s: %d bytes are verbatim", name, verbatim)
		}
	}

	_, want := decoded(t, plainJPEG(t, 50, 50))
	if _, got := decoded(t, withoutTables); got.Checksum() != want.Checksum() {
		t.Error("without its Huffman tables, a file has other blocks")
	}
	roundTrip(t, withoutTables)
}

func BenchmarkEncoding(b *testing.B) {
	for _, name := range []string{"nuthatch.jpg", "mountains.jpg"} {
		f, c := decoded(b, largePhoto(b, name))
		b.Run("recipe/"+name, func(b *testing.B) {
			for b.Loop() {
				_, _, err := f.Recipe(c, 0)
				check(b, err)
			}
		})
		b.Run("encode/"+name, func(b *testing.B) {
			for b.Loop() {
				c.Encode(0)
			}
		})
		b.Run("checksum/"+name, func(b *testing.B) {
			for b.Loop() {
				c.Checksum()
			}
		})
	}
}
