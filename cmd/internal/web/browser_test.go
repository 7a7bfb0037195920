package web

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// count returns the JavaScript for the number of elements that match a selector.
func count(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

// text returns the JavaScript for an element's text, which is undefined until it exists.
func text(selector string) string {
	return fmt.Sprintf("document.querySelector(%q)?.textContent", selector)
}

func decode(t *testing.T, file []byte) *imgio.Image {
	m, err := imgio.Decode(bytes.NewReader(file), nil)
	check(t, err)
	return m
}

// TestPage runs every scene in one browser, which is slow to start.
func TestPage(t *testing.T) {
	p := openTab(t)
	p.look("empty")
	roundTrip(p)
	dropAndPaste(p)
	reportOnTheSample(p)
	listOfStages(p)
	jpegRoundTrip(p)
	throughAChatApp(p)
	knightView(p)
	queensView(p)
}

func roundTrip(p tab) {
	// Sixteen bits with alpha would not survive a canvas.
	const path = "../../../testdata/vectors/plain/rgba16.png"
	original, err := os.ReadFile(path)
	check(p.T, err)
	var want bytes.Buffer
	p.check(envelope.Encrypt(p.Context(), &want, bytes.NewReader(original), permute.NewKey("42"), nil))

	p.upload(path)
	p.press("#seed", "42"+kb.Enter)
	p.until(count("#stages article") + " === 5")
	if !bytes.Equal(p.download("#download", "rgba16.scrambled.png"), want.Bytes()) {
		p.Fatal("the page's file is not the command's")
	}

	p.upload(filepath.Join(p.downloads, "rgba16.scrambled.png"))
	p.press("#seed", "0")
	p.click("#decrypt")
	p.until(text(".error") + `.startsWith("Wrong seed")`)

	p.do(chromedp.SetValue(chromedp.CSS("#seed"), "42"))
	p.click("#decrypt")
	restored := p.download("#download", "rgba16.restored.png")
	if !reflect.DeepEqual(decode(p.T, restored), decode(p.T, original)) {
		p.Fatal("the picture did not come back")
	}
}

// dropAndPaste gives the files names that must be shown as text.
func dropAndPaste(p tab) {
	for name, event := range map[string]string{
		"<b>dropped": `new DragEvent("drop", {dataTransfer: files})`,
		"<b>pasted":  `new ClipboardEvent("paste", {clipboardData: files})`,
	} {
		script := fmt.Sprintf(`{
			const files = new DataTransfer();
			files.items.add(new File(["x"], %q));
			document.dispatchEvent(%s);
		}`, name, event)
		p.check(chromedp.Run(p.ctx, chromedp.Evaluate[bool](script)))
		p.until(fmt.Sprintf("%s === %q", text("#chosen"), name))
	}
}

func reportOnTheSample(p tab) {
	p.click("#sample")
	p.until(text("#chosen") + ` === "sample.png"`)
	p.click("#report")
	report := p.download("#download", "sample.report.html")
	if !bytes.Contains(report, []byte("An honest key space")) {
		p.Error("the report is not whole")
	}
	p.click("#encrypt")
	p.until(count("#stages article") + " === 5")
	p.look("scramble")
}

func listOfStages(p tab) {
	p.click("[name=mode][value=custom]")
	for _, stage := range permute.Stages() {
		p.until(fmt.Sprintf("%s.includes(%q)", text("#stage-list"), stage.Name+stage.Summary))
	}
	p.look("stages")
}

func samplePicture(p tab) image.Image {
	picture, err := imaging.Open("static/sample.png")
	check(p.T, err)
	return picture
}

// uploadAsJPEG returns the file that it has made and chosen.
func uploadAsJPEG(p tab, name string, picture image.Image) []byte {
	var file bytes.Buffer
	check(p.T, jpeg.Encode(&file, picture, nil))
	path := filepath.Join(p.TempDir(), name)
	check(p.T, os.WriteFile(path, file.Bytes(), 0o600))
	p.upload(path)
	return file.Bytes()
}

// jpegRoundTrip expects the mode with a list of stages to be chosen.
func jpegRoundTrip(p tab) {
	original := uploadAsJPEG(p, "photo.jpg", samplePicture(p))
	p.do(chromedp.SetValue(chromedp.CSS("#scheme"), "dct"))
	p.click("#encrypt")
	p.until(count("#stages article") + " === 2")
	p.look("dct")
	p.download("#download", "photo.scrambled.jpg")

	p.upload(filepath.Join(p.downloads, "photo.scrambled.jpg"))
	p.click("#decrypt")
	if !bytes.Equal(p.download("#download", "photo.restored.jpg"), original) {
		p.Fatal("the JPEG did not come back")
	}
}

// throughAChatApp restores a mosaic that was shrunk and stripped on its way.
func throughAChatApp(p tab) {
	const (
		originalSide = 1024
		sentWidth    = 800
	)
	uploadAsJPEG(p, "holiday.jpg", imaging.Resize(samplePicture(p), originalSide, originalSide, imaging.Linear))
	p.click("[name=mode][value=mosaic]")
	p.click("#encrypt")
	p.until(text("#stages article:last-child h2") + ` === "1. After mosaic"`)
	p.look("mosaic")
	mosaic, err := jpeg.Decode(bytes.NewReader(p.download("#download", "holiday.scrambled.jpg")))
	check(p.T, err)

	uploadAsJPEG(p, "received.jpg", imaging.Resize(mosaic, sentWidth, 0, imaging.Linear))
	p.click("#decrypt")
	restored := decode(p.T, p.download("#download", "received.restored.png"))
	p.look("mosaic-restored")
	if restored.Width != restored.Height || restored.Width >= sentWidth {
		p.Fatalf("the square picture came back as %d×%d", restored.Width, restored.Height)
	}
}

func knightView(p tab) {
	p.press(`[href="#knight"]`, kb.Enter)
	p.press("[name=start]", "c2"+kb.Enter)
	log, err := knight.ReadLog(bytes.NewReader(p.download(".log", "KnightsTour.txt")), knight.Board{})
	check(p.T, err)
	const c2 = 10
	if len(log.Tours) != 1 || log.Tours[0].Squares[0] != c2 {
		p.Fatal("the log is not a tour from c2")
	}

	numberedSquares := count("[data-view=knight] text[fill='#ffffff']:not([hidden])")
	p.press(".player input", kb.ArrowLeft+kb.ArrowLeft)
	p.until(numberedSquares + " === 62")
	p.look("knight")
	p.click(".play")
	p.until(numberedSquares + " === 64")
}

func queensView(p tab) {
	p.click(`[href="#queens"]`)
	p.press("[data-view=queens] [name=seed]", "1"+kb.Enter)
	p.click("[data-view=queens] .next")

	arrowheads := count("[data-view=queens] polygon[fill='#d62828']:not([hidden])")
	p.until(arrowheads + " > 0")
	p.look("queens")
	p.press("[data-view=queens] .player input", kb.End)
	p.until(arrowheads + " === 0")
}
