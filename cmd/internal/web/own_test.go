package web

// These are the scenes of several files, and of a student's own work.

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Each way takes four steps: the files, the seed, the button and the download.
func twelvePhotos(p tab) {
	var paths []string
	var photos [][]byte
	for i := range 12 {
		photos = append(photos, p.asJPEG(p.sample(128+8*i)))
		paths = append(paths, p.write(fmt.Sprintf("photo-%d.jpg", i), photos[i]))
	}
	paths = append(paths, p.write("<b>letter.pdf", []byte("%PDF-1.4\n")))

	p.afresh("#scramble")
	p.do(chromedp.SetUploadFiles(chromedp.CSS(inTask+".file"), paths))
	p.fill(seedField, "42")
	p.click("#encrypt")
	p.untilSays("#hidden h2", "Scrambled 12 of 13 files")
	p.untilSays("#hidden .failed", "<b>letter.pdf This is no picture")
	p.look("several")
	hidden := p.download("#hidden .download", "pictures.scrambled.zip")
	one := p.download("#hidden .rows a", "photo-0.scrambled.jpg")
	if !bytes.Equal(p.byCommand("decrypt", one), photos[0]) {
		p.Error("a row's own file does not restore")
	}

	p.afresh("#scramble")
	p.upload("pictures.scrambled.zip", hidden)
	p.untilSays("#restore .chosen", "12 files")
	p.fill(seedField, "43"+kb.Enter)
	p.refused("Wrong seed")
	p.fill(seedField, "42")
	p.click("#decrypt")
	restored := p.download("#restored .download", "pictures.restored.zip")
	p.look("several-restored")
	archive, err := zip.NewReader(bytes.NewReader(restored), int64(len(restored)))
	check(p.T, err)
	for i, photo := range photos {
		if back, err := fs.ReadFile(archive, fmt.Sprintf("photo-%d.restored.jpg", i)); !bytes.Equal(back, photo) {
			p.Errorf("photo %d does not come back: %v", i, err)
		}
	}

	p.pick("task", "hide")
	for name, event := range map[string]string{
		"dropped": `new DragEvent("drop", {dataTransfer: data})`,
		"pasted":  `new ClipboardEvent("paste", {clipboardData: data})`,
	} {
		p.evaluate(fmt.Sprintf(`{
			const data = new DataTransfer();
			for (const n of [1, 2, 3]) data.items.add(new File(["x"], %q + n));
			document.dispatchEvent(%s);
		}`, name, event))
		p.untilSays(inTask+".about", name+"1 and others")
	}
}

func ownBoards(p tab) {
	p.afresh("#knight")
	p.fill(inKnight+"textarea", "a1 b3 c5 e4 d2 d3")
	p.click(inKnight + ".own .starts")
	p.untilSays(inKnight+".failed output", "Move 6, to d3, is wrong")
	p.look("own-wrong-move")
	p.click(inKnight + ".back")
	p.untilSays(inKnight+"output", "Move 5 of 5: d2")

	const matrix = "1 14 9 20 3\n24 19 2 15 10\n13 8 25 4 21\n18 23 6 11 16\n7 12 17 22 5\n"
	p.uploadTo(inKnight+".file", "mine.txt", []byte(matrix))
	p.untilSays(inKnight+".summary", "Read as a matrix of visit numbers. It is an open tour of 5×5")
	p.untilShown(inKnight + ".use")
	p.look("own-tour")

	// A refusal takes the earlier board away.
	p.fill("[name=width]", "2")
	p.click(inKnight + ".starts")
	p.untilSays(inKnight+".error", "choose a size")
	p.until(count(".player") + " === 0")
	p.look("no-tour")

	p.click("[data-to=queens]")
	p.fill(inQueens+"textarea", "0 4 7 5 2 6 3 1")
	p.click(inQueens + ".own .starts")
	p.untilSays(inQueens+".failed .summary", "conflict")
	p.until(count(inQueens+"polygon[fill='#d62828']:not([hidden])") + " > 0")
	p.look("own-queens")
	p.click(inQueens + ".play")
	p.untilSays(inQueens+"output", "Queen 2 of 8")
}

func ownCipherImage(p tab) {
	p.afresh("#scramble?task=study")
	p.upload("weak.png", p.byCommand("encrypt", p.sampleFile(), "--scheme=blocks"))
	p.untilSays("#show-stages", "Measure it")
	p.click("#show-stages")
	p.untilSays(".verdicts", "flat histogram: fail")
	p.untilSays(".verdicts", "neighbour correlation: fail")
	p.click("#report")
	p.refused("needs the plain picture")

	p.uploadTo("#plain", "plain.png", p.sampleFile())
	p.click("#show-stages")
	p.untilSays("#studied", "PSNR dB")
	p.click("#report")
	report := p.download("#reported .download", "weak.report.html")
	if !bytes.Contains(report, []byte("report: your cipher, on plain.png")) || bytes.Contains(report, []byte(">pass<")) {
		p.Error("the report is not about the weak cipher image")
	}
	p.look("own-cipher")
}

func nothingIsReplacedUnasked(p tab) {
	p.afresh("#scramble")
	p.upload("image.png", p.sampleFile())
	p.click("#only-parts")
	p.click("#add-region")
	p.fill(seedField, "my own")

	// A spreadsheet copies a picture of its cell too.
	p.evaluate(`{
		const data = new DataTransfer();
		data.setData("text/plain", "a seed");
		data.items.add(new File(["x"], "cell.png"));
		window.jobs = [];
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data, bubbles: true}));
	}`)
	p.click(inTask + ".strong-seed")
	p.untilShown(inTask + ".undo")
	p.look("strong-seed")
	p.click(inTask + ".undo button")
	p.until(element(seedField) + `.value === "my own" && jobs.join() === "seed" && ` + count(".region") + " === 1")

	p.upload("image.png", p.sampleFile())
	p.until(count(".region") + " === 0")
}

func aSearchLeavesTheFocusAlone(p tab) {
	p.afresh("#knight")
	p.fill("[name=start]", "any")
	p.evaluate(element(inKnight+".starts") + ".click(); " + element(inKnight+"textarea") + ".focus(); true")
	p.untilShown(inKnight + ".film")
	p.untilFocused("textarea")
}

func eachFileGoesWhereItBelongs(p tab) {
	stripped := p.byCommand("encrypt", p.asJPEG(p.sample(256)), "--region=64,64,96x96")
	for stripped[3] >= 0xe0 { // The file's first segment is an application's, or a comment.
		stripped = slices.Delete(stripped, 2, 4+int(binary.BigEndian.Uint16(stripped[4:])))
	}
	p.restore("stripped.jpg", stripped, "42")
	p.restored("stripped.restored.jpg")

	screenshot, err := os.ReadFile("../../../testdata/vectors/plain/screenshot.png")
	check(p.T, err)
	p.afresh("#scramble")
	p.upload("shot.png", screenshot)
	p.untilSays("#hide .chosen", "shot.png")

	p.upload("huge.pgm", []byte("P5 9000 9000 255\n"))
	p.refused("too many pixels")
	p.click(inTask + ".remedy")
	p.fill(seedField, "42"+kb.Enter)
	p.untilSays("#hidden .mode", "Really secret")

	style, err := static.ReadFile("static/style.css")
	check(p.T, err)
	if bytes.Count(style, []byte(" user-select")) != bytes.Count(style, []byte("-webkit-user-select")) {
		p.Error("Safari needs -webkit-user-select")
	}
}

func aLargePhonePhoto(p tab) {
	grain := rand.New(rand.NewPCG(1, 1))
	picture := image.NewYCbCr(image.Rect(0, 0, 8160, 6144), image.YCbCrSubsampleRatio420)
	for i := range picture.Y {
		picture.Y[i] = byte(i%8160/50 + grain.IntN(16))
	}
	photo := p.asJPEG(picture)
	p.afresh("#scramble")
	p.hide("large.jpg", photo, "exact", "large.scrambled.jpg")
	p.untilSays("#hidden .notes", "Send it as a file")
	p.click("#hidden .restore")
	if !bytes.Equal(p.restored("large.restored.jpg"), photo) {
		p.Error("the photo does not come back")
	}
}
