package report

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/scramble/imgio"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ramp returns a 64×64 picture whose pixels all differ, and are never black or
// white. Red is 2x, green is 2y + 1, and blue is x + y + 1.
func ramp() *imgio.Image {
	m := imgio.New(64, 64, imgio.Layout{Color: imgio.RGB, Depth: 8})
	for i := range 64 * 64 {
		x, y := i%64, i/64
		copy(m.Pix()[3*i:], []byte{byte(2 * x), byte(2*y + 1), byte(x + y + 1)})
	}
	return m
}

func about(m *imgio.Image) Request {
	return Request{Picture: m, Files: []Digest{{Name: "test.png"}}, Seed: "42"}
}

// written returns a report's page, and the text of all its tables as they are saved.
func written(t *testing.T, m *imgio.Image) (page, tables string) {
	r, err := New(t.Context(), about(m))
	check(t, err)
	for _, s := range r.Sections {
		if s.Formula == "" || s.Reading == "" || s.Verdict == "" {
			t.Errorf("%s lacks a formula, a reading or a verdict", s.Title)
		}
	}
	var html, csv strings.Builder
	check(t, r.WriteHTML(&html))
	for _, f := range r.Parts() {
		if filepath.Ext(f.Name) == ".csv" {
			check(t, f.Write(&csv))
		}
	}
	return html.String(), csv.String()
}

func checkHolds(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %.3000s", want, text)
		}
	}
}

func TestNumbersOfARamp(t *testing.T) {
	page, tables := written(t, ramp())
	checkHolds(t, tables,
		// NumPy gives these means of entropy, χ² and r. A permutation keeps the first two.
		"\noriginal,6.2403,10468.0,1.0000,1.0000,1.0000,0.9979,∞,1.0000,0.0000,undefined,0.0\n",
		"\ndefault,6.2403,10468.0,",
		"\nuniform shuffle,6.2403,10468.0,",

		// One pixel of 4,096 changes by one level of 255.
		"\ndefault,0.024414,0.000096,0 of 60,0 of 60\n",
		"\n\"default, least\",0.024414,0.000096,,\n",
		"\nArnold's cat map,0.024414,0.000096,0 of 3,0 of 3\n",

		// Squares of 16, 32 and 45 pixels a side are cropped, and 40, 204 and 409 pixels are hit by noise.
		"\ndefault,none,0.00,100.00,∞,0.0\n",
		"\ndefault,cropped,6.25,93.75,",
		"\ndefault,cropped,25.00,75.00,",
		"\ndefault,cropped,50.00,50.56,",
		"\ndefault,noisy,1.00,99.02,",
		"\ndefault,noisy,5.00,95.02,",
		"\ndefault,noisy,10.00,90.01,",
		"\ndefault + diffuse,cropped,25.00,0.00,",

		// The binary logarithm of 4096! is 43,250.05.
		"\nall permutations of this image's pixels,43250\n",
		"\nall directed tours of one 8×8 block,54\n",

		"\nchosen plaintext,default,2 probes,100.00% of pixels right\n",
		"\nknown plaintext,default,3 pairs,100.00% of pixels right\n",
		"\njigsaw,grid,the scrambled image,100.0% of neighbours right\n",
	)
	checkHolds(t, page,
		"64×64 pixels, 8-bit RGB.",
		"neighbour correlation goes from 1.0000 to ",
		"histogram is identical to the original",
		"r stays within ±0.0625",
		"over all channels: default &#43; xor, default &#43; diffuse, AES-ECB and AES-CTR.",
		"Local entropy is undefined for an image of fewer than 58,080 pixels",
		"NPCR ≥ 99.4491%;  UACI from 32.7389% to 34.1882%",
		"NPCR is 1/N: blocks, board, default, default &#43; xor, "+
			"Arnold&#39;s cat map, baker&#39;s map, zigzag, logistic sort, uniform shuffle and AES-CTR.",
	)
}

// figureIn reads the cell of a section's table that lies under a heading, in a scheme's row.
func figureIn(t *testing.T, s *section, scheme, heading string) float64 {
	t.Helper()
	for _, row := range s.text() {
		for column, text := range row {
			if row[0] == scheme && s.Table[0][column] == heading {
				value, err := strconv.ParseFloat(text, 64)
				check(t, err)
				return value
			}
		}
	}
	t.Fatalf("%s has no %s for %s", s.name, heading, scheme)
	return 0
}

func TestNumbersOfStripedNoise(t *testing.T) {
	// Each column has one value of its own, and each value fills one column.
	m := imgio.New(256, 64, imgio.Layout{Color: imgio.Gray, Depth: 8})
	values := rand.New(rand.NewPCG(1, 1)).Perm(256)
	for i := range m.Pix() {
		m.Pix()[i] = byte(values[i%256])
	}
	r, err := New(t.Context(), about(m))
	check(t, err)
	byName := map[string]*section{}
	for _, s := range r.Sections {
		byName[s.name] = s
	}

	// Two independent images of uniform noise have an NPCR of 99.61%, a UACI of
	// 33.46% and a PSNR of 7.75 dB. Each slack is about four standard deviations.
	for _, test := range []struct {
		section, scheme, heading string
		want, slack              float64
	}{
		{section: "comparison", scheme: "original", heading: "r vertical", want: 1},
		{section: "comparison", scheme: "original", heading: "r horizontal", want: 0, slack: 0.25},
		{section: "comparison", scheme: "uniform shuffle", heading: "r vertical", want: 0, slack: 0.032},
		{section: "comparison", scheme: "uniform shuffle", heading: "PSNR dB", want: 7.75, slack: 0.16},
		{section: "comparison", scheme: "uniform shuffle", heading: "SSIM", want: 0, slack: 0.05},
		{section: "sensitivity", scheme: "default + xor", heading: "NPCR %", want: 99.61, slack: 0.2},
		{section: "sensitivity", scheme: "default + xor", heading: "UACI %", want: 33.46, slack: 0.75},
		{section: "sensitivity", scheme: "default + xor", heading: wrongSeedPSNR, want: 7.75, slack: 0.16},
		{section: "differential", scheme: "default + diffuse", heading: "NPCR %", want: 99.61, slack: 0.2},
		{section: "differential", scheme: "default + diffuse", heading: "UACI %", want: 33.46, slack: 0.75},
	} {
		got := figureIn(t, byName[test.section], test.scheme, test.heading)
		if got < test.want-test.slack || got > test.want+test.slack {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

const wrongSeedPSNR = "PSNR dB with the wrong key"

func TestAwkwardImagesGetAReport(t *testing.T) {
	for subject, m := range map[string]*imgio.Image{
		"16×16 pixels, 8-bit grey.":         imgio.New(16, 16, imgio.Layout{Color: imgio.Gray, Depth: 1}),
		"(alpha and further bits left out)": imgio.New(17, 90, imgio.Layout{Color: imgio.RGBA, Depth: 16}),
		"scaled to 1024×20":                 imgio.New(2000, 40, imgio.Layout{Color: imgio.RGB, Depth: 8}),
	} {
		page, tables := written(t, m)
		checkHolds(t, page, subject, "undefined for a channel that has one value", "GDD is undefined if")
		checkHolds(t, tables, "undefined")
		if strings.Contains(tables, "NaN") || strings.Contains(page, " NaN") {
			t.Errorf("%s: a figure is NaN:\n%s", subject, tables)
		}
	}
}

func TestACancelledReportIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, about(ramp())); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkReport512(b *testing.B) {
	file, err := os.ReadFile(filepath.Join(os.Getenv("SCRAMBLE_CORPUS"), "photos", "astronaut.png"))
	if err != nil {
		b.Skip("needs SCRAMBLE_CORPUS")
	}
	for b.Loop() {
		m, err := imgio.Decode(bytes.NewReader(file), nil)
		check(b, err)
		r, err := New(b.Context(), about(m))
		check(b, err)
		check(b, r.WriteHTML(io.Discard))
	}
}
