package drawn_test

import (
	"context"
	"encoding/base64"
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute/internal/drawn"
	"example.com/scramble/permute/internal/fixture"
)

var pageSeed = flag.Uint64("pages", 1, "the seed of the text, fonts, colours and sizes that Chromium draws")

func TestScreenshotsHaveText(t *testing.T) {
	shots := screenshots(t, rand.New(rand.NewPCG(*pageSeed, 0)))
	if len(shots) < 100 {
		t.Fatalf("only %d screenshots", len(shots))
	}
	for name, shot := range shots {
		if !drawn.HasText(shot, 0) {
			t.Errorf("missed %s", name)
		}
		if !jpegHasText(t, asJPEG(t, shot, 60)) {
			t.Errorf("missed %s, as a JPEG", name)
		}
	}
	t.Logf("%d screenshots and crops", len(shots))
}

// screenshots has Chromium draw pages at several scales, and returns them and crops of them by name.
func screenshots(t *testing.T, rng *rand.Rand) map[string]*imgio.Image {
	ctx := startChromium(t)
	photo := base64.StdEncoding.EncodeToString(fixture.Read(t, samplePath))
	shots := map[string]*imgio.Image{}
	for _, scale := range []float64{1, 1.25, 2, 3} {
		fixture.Check(t, chromedp.Do(ctx, chromedp.EmulateViewport(1200, 1000, chromedp.EmulateScale(scale))))
		// The photo is tiled at its own size, which keeps all of its grain.
		style := fmt.Sprintf(pageStyle, photo, 256/scale)
		shot, crops := drawPage(ctx, t, style+cards(rng)+others(rng)+widgets(rng))
		for _, c := range crops {
			area := image.Rect(int(c.Left*scale), int(c.Top*scale), int(c.Right*scale), int(c.Bottom*scale))
			name := fmt.Sprintf("%s at scale %g, %v", c.Name, scale, area)
			shots[name] = imgio.FromStd(imaging.Crop(shot, area))
		}
	}
	return shots
}

const pageStyle = `<style>
body { margin: 0; display: flex; flex-wrap: wrap; align-content: start; height: 1000px }
body > div { width: 300px; height: 140px; overflow: hidden; box-sizing: border-box; padding: 8px }
p { margin: 4px 0; height: 70px; overflow: hidden }
.photo { flex: none; width: 48%%; background: url(data:image/png;base64,%s) 0 0 / %gpx }
</style><body title="a page">`

// cards returns boxes of text in many styles. Each element with a title is cropped.
func cards(rng *rand.Rand) string {
	var html strings.Builder
	for i := range 12 {
		name, style := styleOf(rng, i)
		fmt.Fprintf(&html, `<div title="a card, %[1]s" style="%[2]s">`, name, style)
		fmt.Fprintf(&html, `<span title="a word, %s">%s</span> &emsp; `, name, word(rng))
		fmt.Fprintf(&html, `<span title="a code, %s" style="padding: 6px">%06d</span>`, name, rng.IntN(1e6))
		fmt.Fprintf(&html, `<p title="a paragraph, %s">%s</p></div>`, name, prose(rng))
	}
	return html.String()
}

// others returns text beside photos, and a window whose shadow is transparent.
func others(rng *rand.Rand) string {
	const beside = `<div title="%s beside a photo, %s"
		style="%s; display: flex; padding: 0; width: 400px; height: 380px">
		<div class="photo"></div><div style="padding: 8px">%s</div></div>`
	name, style := styleOf(rng, rng.IntN(6))
	html := fmt.Sprintf(beside, "a code", name, style, fmt.Sprintf("%06d", rng.IntN(1e6)))
	name, style = styleOf(rng, rng.IntN(6))
	html += fmt.Sprintf(beside, "prose", name, style, prose(rng))

	name, style = styleOf(rng, rng.IntN(6))
	return html + fmt.Sprintf(`<div title="a window, %s" style="width: 400px; height: 380px; padding: 70px">
		<div style="%s; height: 200px; padding: 9px; border-radius: 9px; box-shadow: 0 15px 60px #000a">%s</div></div>`,
		name, style, word(rng))
}

// widgets returns what is crowded and has many tones: a table, a form and a program's source.
func widgets(rng *rand.Rand) string {
	var table, form, source strings.Builder
	for i := range 200 {
		hue := rng.IntN(360)
		fmt.Fprintf(&table, `<div style="float: left; width: 64px; height: 17px; border: 1px solid #999; `+
			`font: 12px sans-serif; background: hsl(%d 60%% %d%%)">%d</div>`, hue, 100-i/6%2*20, rng.IntN(1e7))
		fmt.Fprintf(&form, pick(rng, `<button>%[1]s</button>`, `<input size="6" value="%[1]s">`,
			`<input type="checkbox" checked>%[1]s `,
			`<b style="color: white; background: hsl(%[2]d 70%% 40%%)">%[1]s</b> `), word(rng), hue)
		fmt.Fprintf(&source, `<span style="color: hsl(%d 70%% 65%%)">%s</span> `, hue, word(rng))
	}
	const box = `<div title="%s" style="width: 400px; height: 200px; padding: 0; %s">%s</div>`
	return fmt.Sprintf(box, "a table", "", &table) +
		fmt.Sprintf(box, "a form", "background: #dde", &form) +
		fmt.Sprintf(box, "source", "background: #223; font: 12px monospace", &source)
}

// styleOf returns a style and its name. They go through light, dark and grey, each flat and shaded.
func styleOf(rng *rand.Rand, i int) (name, style string) {
	near := func(tone, spread int) string {
		return fmt.Sprintf("rgb(%d,%d,%d)", tone+rng.IntN(spread), tone+rng.IntN(spread), tone+rng.IntN(spread))
	}
	grey := 90 + rng.IntN(100)
	tones := []struct {
		name                string
		ground, ink, spread int
	}{
		{"light", 215, rng.IntN(90), 41},
		{"dark", 10, 130 + rng.IntN(85), 41},
		{"grey", grey, grey + pick(rng, -70, -50, 50, 65), 1},
	}[i%3]

	ground := near(tones.ground, tones.spread)
	name = tones.name
	if isShaded := i%2 == 1; isShaded {
		further := near(tones.ground+(tones.ground-tones.ink)/3, tones.spread)
		shape := pick(rng, "linear-gradient(%ddeg", "linear-gradient(%ddeg", "radial-gradient(at %dpx 0")
		ground = fmt.Sprintf(shape+", %s, %s)", rng.IntN(360), ground, further)
		name += " and shaded"
	}
	font := fmt.Sprintf("%s %dpx %s", pick(rng, "normal", "normal", "bold", "italic"), 11+rng.IntN(6)*rng.IntN(5),
		pick(rng, "serif", "sans-serif", "monospace", "Latin Modern Sans", "Latin Modern Roman", "Latin Modern Mono"))
	ink := near(tones.ink, tones.spread)
	return name + ", " + font, fmt.Sprintf("background: %s; color: %s; font: %s", ground, ink, font)
}

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

func word(rng *rand.Rand) string {
	letters := make([]byte, 4+rng.IntN(4))
	for i := range letters {
		letters[i] = pick(rng, []byte("abcdefghijklmnopqrstuvwxyzaeiostAEHKRT2479")...)
	}
	return string(letters)
}

func prose(rng *rand.Rand) string {
	words := make([]string, 120)
	for i := range words {
		words[i] = word(rng)
	}
	return strings.Join(words, " ")
}

// A crop is the title and the place of an element.
type crop struct {
	Name                     string
	Left, Top, Right, Bottom float64
}

func drawPage(ctx context.Context, t *testing.T, html string) (image.Image, []crop) {
	address := "data:text/html;base64," + base64.StdEncoding.EncodeToString([]byte(html))
	fixture.Check(t, chromedp.Do(ctx, chromedp.Navigate(address)))
	_, err := chromedp.Call(ctx, emulation.SetDefaultBackgroundColorOverride,
		emulation.SetDefaultBackgroundColorOverrideParams{Color: &cdp.RGBA{}})
	fixture.Check(t, err)

	crops, err := chromedp.Run(ctx, chromedp.Evaluate[[]crop](`[...document.querySelectorAll("[title]")].map(e => {
		const box = e.getBoundingClientRect();
		return {Name: e.title, Left: box.left, Top: box.top, Right: box.right, Bottom: box.bottom};
	})`))
	fixture.Check(t, err)
	file, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	fixture.Check(t, err)
	return fixture.Decode(t, file).Std(0), crops
}

func startChromium(t *testing.T) context.Context {
	slow.Test(t)
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), // the pages need no network
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),          // as root, Chromium does not start otherwise
	)
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}
