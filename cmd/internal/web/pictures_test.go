package web

// These are the scenes of the view for pictures.

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"reflect"
	"strings"

	"github.com/chromedp/chromedp/kb"
	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

const (
	inTask    = ".task:not([hidden]) "
	seedField = inTask + ".seed"
)

func (p tab) decode(file []byte) *imgio.Image {
	m, err := imgio.Decode(bytes.NewReader(file), nil)
	check(p.T, err)
	return m
}

func (p tab) sample(side int) image.Image {
	picture, err := imaging.Open("static/sample.png")
	check(p.T, err)
	return imaging.Resize(picture, side, side, imaging.Linear)
}

// asJPEG has no metadata, as a picture has none that comes from a chat app.
func (p tab) asJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	check(p.T, jpeg.Encode(&file, picture, nil))
	return file.Bytes()
}

func (p tab) pick(name, value string) { p.click(fmt.Sprintf("[name=%s][value=%s]", name, value)) }

func (p tab) useSample() {
	p.evaluate(element(inTask+".about") + `.textContent = ""; true`)
	p.click(inTask + ".sample")
	p.untilSays(inTask+".about", "256×256")
}

// hide scrambles a file under the seed 42, and returns the result.
func (p tab) hide(name string, file []byte, mode, resultName string) []byte {
	p.Helper()
	p.pick("task", "hide")
	p.pick("mode", mode)
	p.upload(name, file)
	p.untilSays(inTask+".chosen", name)
	p.fill(seedField, "42")
	p.click("#encrypt")
	p.untilInSight("#hidden .download")
	return p.download("#hidden .download", resultName)
}

// restore relies on the file being recognised, so that Enter restores it.
func (p tab) restore(name string, file []byte, seed string) {
	p.Helper()
	p.afresh("#scramble")
	p.upload(name, file)
	p.untilShown("#decrypt")
	p.fill(seedField, seed)
	p.press(seedField, kb.Enter)
}

// uploadWhileTyping checks that the seed keeps the focus once the file is read.
func (p tab) uploadWhileTyping(name string, file []byte, untilRead func()) {
	p.Helper()
	p.fill(seedField, "4")
	p.upload(name, file)
	untilRead()
	p.pressWith(kb.ModifierNone, "2")
	p.until(element(seedField) + `.value === "42"`)
}

func (p tab) restored(name string) []byte {
	p.Helper()
	p.untilInSight("#restored .download")
	return p.download("#restored .download", name)
}

func (p tab) refused(words string) {
	p.Helper()
	p.untilSays(inTask+".error", words)
	p.untilInSight(inTask + ".error")
	p.until(count(inTask+".made > *") + " === 0")
	p.checkMessages()
}

func exactBothWays(p tab) {
	// Sixteen bits with alpha would not survive a canvas.
	deep, _ := imgio.FromStd(p.sample(64)).Convert(imgio.Layout{Color: imgio.RGBA, Depth: 16})
	for i := 1; i < len(deep.Pix()); i += 2 {
		deep.Pix()[i] = byte(i)
	}
	var file bytes.Buffer
	check(p.T, imgio.Encode(&file, deep, nil))
	original := file.Bytes()
	scrambled := p.hide("deep.png", original, "exact", "deep.scrambled.png")
	if !bytes.Equal(p.decode(scrambled).Pix(), p.decode(p.byCommand("encrypt", original)).Pix()) {
		p.Fatal("the page's pixels are not the command's")
	}
	p.untilSays("#hidden .mode", "Exact")

	p.click("#hidden .restore")
	if !reflect.DeepEqual(p.decode(p.restored("deep.restored.png")), p.decode(original)) {
		p.Fatal("the picture did not come back")
	}
	p.restore("deep.png", scrambled, "43")
	p.refused("Wrong seed")
}

func otherModesBothWays(p tab) {
	photo := p.asJPEG(p.sample(256))
	for _, mode := range []struct{ name, flag, scrambled, restored string }{
		{name: "exact", flag: "--scheme=dct", scrambled: "jpg", restored: "jpg"},
		{name: "chat", flag: "--chat", scrambled: "png", restored: "jpg"},
		{name: "seal", flag: "--seal", scrambled: "png", restored: "jpg"},
	} {
		ours := p.hide("in.jpg", photo, mode.name, "in.scrambled."+mode.scrambled)
		theirs := p.byCommand("encrypt", photo, mode.flag)
		p.restore("theirs", theirs, "42")
		fromTheirs, fromOurs := p.restored("theirs.restored."+mode.restored), p.byCommand("decrypt", ours)

		if !bytes.Equal(fromOurs, photo) || !bytes.Equal(fromTheirs, photo) {
			p.Fatalf("%s does not pass between the page and the command", mode.name)
		}
	}
}

// dropAndPaste gives the files names that must be shown as text.
func dropAndPaste(p tab) {
	for name, event := range map[string]string{
		"<b>dropped": `new DragEvent("drop", {dataTransfer: files})`,
		"<b>pasted":  `new ClipboardEvent("paste", {clipboardData: files})`,
	} {
		p.evaluate(fmt.Sprintf(`{
			const files = new DataTransfer();
			files.items.add(new File(["x"], %q));
			document.dispatchEvent(%s);
		}`, name, event))
		p.untilSays(inTask+".chosen", name)
	}
}

func resultsGoWithTheirSettings(p tab) {
	p.evaluate(`navigator.canShare = () => true;
		navigator.share = async ({files}) => { window.shared = files[0] }; true`)
	p.pick("task", "hide")
	p.fill(seedField, "42")
	for _, change := range []func(){
		func() { p.pick("mode", "seal") },
		func() { p.press(seedField, "7") },
		func() { p.click(inTask + ".strong-seed") },
		func() { p.click(inTask + ".sample") },
	} {
		p.pick("mode", "exact")
		p.useSample()

		// A second tap starts no second job.
		p.evaluate(`window.jobs = []; for (const tap of [1, 2]) ` + element("#encrypt") + `.click(); true`)
		p.untilInSight("#hidden .download")
		p.until(`jobs.join() === "encrypt"`)
		p.click("#hidden .share")
		p.until(`shared.name === "sample.scrambled.png" && shared.type === "image/png"`)
		p.look("hidden")

		change()
		p.until(count(inTask+".result") + " === 0")
	}
	p.until(element(seedField) + ".value.length === 26")
	p.until(`!location.href.includes(` + element(seedField) + `.value) && !localStorage.length && !sessionStorage.length`)
}

func drawnRegions(p tab) {
	original := p.sampleFile()
	p.upload("face.png", original)
	p.untilSays(inTask+".about", "256×256")
	p.click("#only-parts")
	p.drag("#regions", 0.125, 0.375)
	p.click("#add-region")
	p.press(".region:last-child", kb.ArrowRight)
	p.pressWith(kb.ModifierShift, kb.ArrowDown)
	p.untilSays("#region-list", "; 100,96,64x68")

	p.fill(seedField, "42")
	p.click("#encrypt")
	p.untilSays("#hidden .mode", "2 encrypted regions")
	p.untilSays("#hidden .notes", "seed is weak")
	p.look("regions")
	scrambled := p.download("#hidden .download", "face.scrambled.png")
	drawn, _, _ := strings.Cut(strings.TrimPrefix(p.text("#region-list"), "Regions: "), ";")
	var box image.Rectangle
	if _, err := fmt.Sscanf(drawn, "%d,%d,%dx%d", &box.Min.X, &box.Min.Y, &box.Max.X, &box.Max.Y); err != nil {
		p.Fatal(err)
	}
	if !box.Min.In(image.Rect(30, 30, 35, 35)) || !box.Max.In(image.Rect(62, 62, 67, 67)) {
		p.Errorf("a drag from 32, 32 to 96, 96 drew %s", drawn)
	}
	header, _, err := envelope.Inspect(bytes.NewReader(scrambled), nil)
	check(p.T, err)
	comesBack := reflect.DeepEqual(p.decode(p.byCommand("decrypt", scrambled)), p.decode(original))
	if header.Regions != drawn+";100,96,64x68" || !comesBack {
		p.Errorf("the regions are %s, and the picture comes back: %v", header.Regions, comesBack)
	}

	p.press(".region:last-child", kb.Delete)
	p.until(count(".region") + " === 1 && " + count(inTask+".result") + " === 0")
	p.click("#only-parts")
}

// throughACanvas shrinks the hidden picture and saves it as a JPEG, as a chat app in a browser does.
func (p tab) throughACanvas(scale float64, smoothing string) []byte {
	p.until(element("#hidden img") + ".naturalWidth > 0")
	p.evaluate(fmt.Sprintf(`{
		const picture = %s, scale = %v, smoothing = %q;
		const size = {width: Math.round(scale * picture.naturalWidth), height: Math.round(scale * picture.naturalHeight)};
		const canvas = Object.assign(document.createElement("canvas"), size), pen = canvas.getContext("2d");
		Object.assign(pen, {imageSmoothingEnabled: smoothing !== "none", imageSmoothingQuality: smoothing});
		pen.drawImage(picture, 0, 0, size.width, size.height);
		%s.textContent = canvas.toDataURL("image/jpeg", 0.7).split(",")[1];
		true;
	}`, element("#hidden img"), scale, smoothing, element("#hidden .mode")))
	sent, err := base64.StdEncoding.DecodeString(p.text("#hidden .mode"))
	check(p.T, err)
	return sent
}

func throughAChatApp(p tab) {
	letter := []byte("%PDF-1.4\nmeet at noon\n")
	p.hide("letter.pdf", letter, "chat", "letter.scrambled.png")
	p.untilSays("#hidden .notes", "seed is weak")
	p.look("chat")
	var sent []byte
	for _, smoothing := range []string{"none", "low", "high"} {
		sent = p.throughACanvas(0.8, smoothing)
		if !bytes.Equal(p.byCommand("decrypt", sent), letter) {
			p.Errorf("with the smoothing %s, the letter does not come back", smoothing)
		}
	}
	tooSmall := p.throughACanvas(0.45, "high")

	p.restore("received.jpg", sent, "41")
	p.refused("Wrong seed")
	p.look("wrong-seed")
	p.restore("received.jpg", sent, "42")
	if !bytes.Equal(p.restored("received.restored.pdf"), letter) {
		p.Error("the letter does not come back")
	}
	p.restore("small.jpg", tooSmall, "42")
	p.refused("it arrived at 576 pixels, and needs 960")
}

func regionsThroughAChatApp(p tab) {
	p.afresh("#scramble")
	p.pick("mode", "chat")
	p.upload("class.jpg", p.asJPEG(p.sample(1400)))
	p.untilSays(inTask+".about", "1400×1400")
	p.click("#only-parts")
	p.click("#add-region")
	p.fill(seedField, "42")
	p.click("#encrypt")
	p.untilSays("#hidden .mode", "of 1400×1400, with 1 encrypted region")
	p.look("chat-regions")

	p.restore("received.jpg", p.throughACanvas(0.8, "high"), "42")
	restored := p.decode(p.restored("received.restored.png"))
	p.untilSays("#restored .notes", "as it arrived")
	p.look("restored")
	if restored.Width != restored.Height || distance(restored.Std(0), p.sample(restored.Width)) > 2 {
		p.Fatalf("the picture came back as %d×%d, or unlike itself", restored.Width, restored.Height)
	}
}

// distance is the mean difference between the samples of two pictures of one size.
func distance(a, b image.Image) float64 {
	first, second := imaging.Clone(a).Pix, imaging.Clone(b).Pix
	sum := 0
	for i := range first {
		sum += int(max(first[i], second[i]) - min(first[i], second[i]))
	}
	return float64(sum) / float64(len(first))
}

func lostHeaders(p tab) {
	var stripped bytes.Buffer
	check(p.T, png.Encode(&stripped, p.decode(p.byCommand("encrypt", p.sampleFile())).Std(0)))
	p.restore("bare.png", stripped.Bytes(), "41")
	p.refused("Either the seed is wrong")
	p.until(count(inTask+".result") + " === 0")
	p.click(inTask + ".remedy")
	p.untilSays("#restored h2", "Not restored")

	tiles := p.decode(p.byCommand("encrypt", p.asJPEG(p.sample(512)), "--scheme=tiles"))
	p.pick("task", "restore")
	p.upload("shrunk.jpg", p.asJPEG(imaging.Resize(tiles.Std(0), 400, 0, imaging.Linear)))
	p.fill(seedField, "42")
	p.click("#decrypt")
	p.refused("More settings")
	p.look("lost-header")
	p.press("#size", "512x512"+kb.Enter)
	if restored := p.decode(p.restored("shrunk.restored.png")); distance(restored.Std(0), p.sample(512)) > 12 {
		p.Error("the tiles did not come back")
	}

	p.useSample()
	p.click("#decrypt")
	p.refused("may never have been scrambled")
}

// encryptedUnasked hides a screenshot and a stack of pages as “Exact”.
func encryptedUnasked(p tab) {
	screenshot, err := os.ReadFile("../../../testdata/vectors/plain/screenshot.png")
	check(p.T, err)
	p.afresh("#scramble")
	p.hide("shot.png", screenshot, "exact", "shot.scrambled.png")
	p.untilSays("#hidden .notes", "looks like a screenshot")
	p.look("screenshot")

	// Copying a picture decodes it and writes it anew, as a canvas does.
	p.until(element("#hidden img") + ".naturalWidth > 0")
	p.evaluate(`{
		const picture = ` + element("#hidden img") + `;
		const size = {width: picture.naturalWidth, height: picture.naturalHeight};
		const canvas = Object.assign(document.createElement("canvas"), size);
		canvas.getContext("2d").drawImage(picture, 0, 0);
		` + element("#hidden .mode") + `.textContent = canvas.toDataURL().split(",")[1];
		true;
	}`)
	copied, err := base64.StdEncoding.DecodeString(p.text("#hidden .mode"))
	check(p.T, err)
	p.restore("image.png", copied, "42")
	if !bytes.Equal(p.restored("image.restored.png"), screenshot) {
		p.Error("the copy of a screenshot does not give its file back")
	}

	p.afresh("#scramble")
	sealed := p.hide("pages.tif", twoPageTIFF(), "exact", "pages.scrambled.png")
	p.untilSays("#hidden .notes", "pages but one")
	p.restore("pages.scrambled.png", sealed, "42")
	if !bytes.Equal(p.restored("pages.restored.tif"), twoPageTIFF()) {
		p.Error("the pages do not come back")
	}
}

func refusals(p tab) {
	p.pick("task", "hide")
	p.pick("mode", "exact")
	p.upload("letter.pdf", []byte("%PDF-1.4\n"))
	p.refused("Really secret")
	p.look("pdf")
	p.click(inTask + ".remedy")
	p.until(element("[value=seal]") + ".checked")

	p.pick("task", "study")
	p.uploadWhileTyping("pages.tif", twoPageTIFF(), func() { p.refused("pick a page") })
	p.press(seedField, kb.Enter)
	p.refused("pick a page")
	p.untilFocused(".frame input")
	p.press(inTask+".frame input", "2")
	p.untilSays(inTask+".about", "2×1")

	p.pick("task", "hide")
	p.evaluate(`{
		const files = new DataTransfer();
		files.items.add(new File([new Uint8Array(65 << 20)], "large.bin"));
		` + element("[value=seal]") + `.click();
		document.dispatchEvent(new DragEvent("drop", {dataTransfer: files}));
	}`)
	p.click("#encrypt")
	p.refused("scramble encrypt FILE")
}

// twoPageTIFF has a grey page of 1×1 and one of 2×1, whose pixels are the file's first bytes.
func twoPageTIFF() []byte {
	const short, directorySize = 3, 2 + 6*12 + 4
	file := []byte("II*\x00\x08\x00\x00\x00")
	for page, next := range []byte{8 + directorySize, 0} {
		file = append(file, 6, 0)
		width := byte(page + 1)
		// These are the width, the height, the depth, that black is 0, and the strip's place and size.
		for _, tag := range [][2]byte{{0x00, width}, {0x01, 1}, {0x02, 8}, {0x06, 1}, {0x11, 2}, {0x17, width}} {
			file = append(file, tag[0], 1, short, 0, 1, 0, 0, 0, tag[1], 0, 0, 0)
		}
		file = append(file, next, 0, 0, 0)
	}
	return file
}

func study(p tab) {
	p.pick("task", "study")
	p.fill(seedField, "42")
	p.useSample()
	p.click("#show-stages")
	p.untilSays("#studied article:nth-child(2) .verdict", "much alike")
	p.untilSays("#studied article:nth-child(3) .verdict", "as in noise")
	p.look("classic")
	p.click("#studied .enlarge")
	p.until(element(".detail img") + ".width > 4 * " + element(".detail img") + ".naturalWidth")
	p.look("classic-pixels")

	p.pick("stages", "custom")
	for _, stage := range permute.Stages() {
		if !stage.Alone {
			p.untilSays("#stage-list", stage.Name+stage.Summary)
		}
	}
	p.fill("#scheme", "board,xor,per-channel")
	p.click("#show-stages")
	p.until(count("#studied article") + " === 3")
	scrambled := p.download("#studied .download", "sample.scrambled.png")
	if !bytes.Equal(scrambled, p.byCommand("encrypt", p.sampleFile(), "--scheme=board,xor,per-channel")) {
		p.Error("the page's stages are not the command's")
	}

	p.click("#report")
	report := p.download("#reported .download", "sample.report.html")
	if !bytes.Contains(report, []byte("board,xor,per-channel is found to be")) {
		p.Error("the report is not about the chosen stages")
	}
	p.until(count("#studied article") + " === 3")
	p.look("report")
	p.checkOpens("#reported .open", "Image cipher report: board,xor,per-channel, on sample.png")
}
