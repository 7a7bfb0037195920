package web

// These scenes check that the page throws nobody's work away, and that what it shows is in sight and true.

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (p tab) untilFocused(selector string) {
	p.Helper()
	p.until(fmt.Sprintf("document.activeElement.matches(%q)", selector))
}

func (p tab) back() { p.evaluate("history.back(); true") }

// afresh opens the page at an address, with no state.
func (p tab) afresh(address string) {
	p.evaluate(fmt.Sprintf("history.pushState(null, '', %q); true", address))
	p.reload()
}

func eachTaskKeepsItsWork(p tab) {
	p.afresh("#scramble")
	p.useSample()
	p.fill(seedField, "42")
	p.click("#only-parts")
	p.click("#add-region")
	p.click("#encrypt")
	p.untilFocused("#hidden .result")
	p.pick("task", "study")
	p.click("#show-stages")
	p.untilFocused("#studied .stages")

	p.pick("task", "hide")
	p.click("#hidden .restore")
	p.untilFocused("#restored .result")
	p.fill(seedField, "another")
	p.back()
	p.untilShown("#hidden .download")
	p.until(count(".region") + " === 1 && " + count("#studied article") + " === 3")
	p.click("#encrypt")
	scrambled := p.download("#hidden .download", "sample.scrambled.png")

	// A scrambled file goes to Restore, unless it is chosen for Hide a second time.
	path := p.write("x.png", scrambled)
	p.choose(inTask+".file", path)
	p.untilShown("#decrypt")
	p.back()
	p.untilSays(inTask+".chosen", "sample.png")
	p.choose(inTask+".file", path)
	p.untilSays("#hide .chosen", "x.png")
}

func theTaskSurvivesAReloadAndBack(p tab) {
	p.pick("task", "study")
	p.pick("stages", "custom")
	p.fill("#scheme", "grid,xor")
	p.fill(seedField, "a secret")
	p.until(`!location.href.includes("secret")`)
	p.reload()
	p.untilShown("#scheme")
	p.until(element("#scheme") + `.value === "grid,xor" && ` + element(seedField) + `.value === ""`)
	p.pick("task", "hide")
	p.pick("mode", "chat")
	p.reload()
	p.until(element("[value=chat]") + ".checked")
	p.back()
	p.untilShown("#scheme")
}

func aGrainyPhotoKeepsTheChosenMode(p tab) {
	grain := image.NewGray(image.Rect(0, 0, 200, 200))
	_, _ = rand.NewChaCha8([32]byte{}).Read(grain.Pix) // It never fails.
	var file bytes.Buffer
	check(p.T, png.Encode(&file, grain))

	p.afresh("#scramble")
	p.upload("unasked.png", file.Bytes())
	p.untilShown("#decrypt")
	p.pick("task", "hide")
	p.pick("mode", "chat")
	p.upload("night.png", file.Bytes())
	p.untilSays("#hide .chosen", "night.png")
	p.untilShown("#encrypt")
}

func seedsAreTypedAsMeant(p tab) {
	p.until(element(seedField) + `.getAttribute("autocorrect") === "off"`)
	p.fill(seedField, "word ")
	p.untilSays(inTask+".spaces", "ends with a space")
	p.look("spaces")
	p.click(inTask + ".trim")
	p.until(element(seedField) + `.value === "word" && ` + element(inTask+".spaces") + ".hidden")
}

func sharingIsOfferedWhereItWorks(p tab) {
	p.evaluate(`navigator.canShare = () => true;
		navigator.share = async () => { throw new DOMException("", "NotAllowedError") }; true`)
	p.hide("x.tar.gz", []byte("an archive"), "seal", "x.tar.scrambled.png")
	p.click("#hidden .share")
	p.untilShown("#hidden .unshared")
	p.click("#hidden .restore")
	p.restored("x.restored.tar.gz")
	p.until(element("#restored .share") + ".hidden")

	// No real file of this size would be made quickly.
	p.pick("task", "hide")
	p.pick("mode", "exact")
	p.useSample()
	p.evaluate(`Object.defineProperty(File.prototype, "size", {configurable: true, get() {
		return this.name.includes("scrambled") ? 51 << 20 : Reflect.get(Blob.prototype, "size", this) }}); true`)
	p.click("#encrypt")
	p.until(element("#hidden .share") + "?.hidden && delete File.prototype.size")
}

func aChangedFileIsAskedForAgain(p tab) {
	path := p.write("draft.png", p.sampleFile())
	p.choose(inTask+".file", path)
	p.untilSays(inTask+".chosen", "draft.png")
	check(p.T, os.WriteFile(path, append(p.sampleFile(), 0), 0o600))
	check(p.T, os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)))
	p.click("#encrypt")
	p.refused("choose it again")
	p.untilFocused(".pick")
}

// The file is one whose reading never ends.
func readingCanBeCancelled(p tab) {
	p.evaluate(`window.realRead = FileReader.prototype.readAsArrayBuffer;
		FileReader.prototype.readAsArrayBuffer = function () { this.onprogress({loaded: 3e6}) }; true`)
	p.upload("large.png", make([]byte, 9e6))
	p.untilSays(inTask+".running", "3 of 9 MB")
	p.look("reading")
	p.click(inTask + ".cancel")
	p.evaluate("FileReader.prototype.readAsArrayBuffer = realRead; delete window.realRead")
	p.until(count(".running") + " === 0")
	p.untilSays(inTask+".chosen", "draft.png")
}

func aSmallRegionCanBeSeenAndMoved(p tab) {
	p.useSample()
	p.click("#only-parts")
	p.drag("#regions", 0.5, 0.5+20.0/256)
	p.until(count(".region") + " === 1")
	p.until(`(() => {
		const region = ` + element(".region") + `, box = region.getBoundingClientRect();
		return [[.2, .2], [.8, .2], [.5, .5], [.2, .8], [.8, .8]].every(([x, y]) =>
			document.elementFromPoint(box.x + x * box.width, box.y + y * box.height) === region);
	})()`)
	p.look("small-region")
	size := element(".region") + ".offsetWidth"
	p.evaluate("window.before = [" + size + ", " + element(".region") + ".offsetLeft]; true")
	p.drag(".region", 0.5, 2.5)
	p.until("Math.abs(" + size + " - before[0]) < 2 && " + element(".region") + ".offsetLeft > before[1] + 20")
	p.click("#only-parts")
}

func anEnlargedBoardFollowsTheKnight(p tab) {
	p.afresh("#knight?width=256&height=256&method=tiled&seed=1&step=20")
	for range 4 {
		p.click(inKnight + ".enlarge")
	}
	inSight := func() {
		p.Helper()
		p.untilInSight(inKnight + ".play")
		p.untilInSight(inKnight + ".fit")
		p.until(`((knight, film) => knight.width >= 16 && knight.left > film.left && knight.right < film.right &&
			knight.top > film.top && knight.bottom < film.bottom)(
			...[".knight", ".film"].map((selector) => document.querySelector(selector).getBoundingClientRect()))`)
	}
	inSight()
	p.untilShown(inKnight + ".squares")
	p.until(`/^In view: [a-z]+\d+ to [a-z]+\d+$/.test(` + element(inKnight+".where") + ".textContent)")
	p.look("close")
	p.click(inKnight + ".play")
	p.until(`Number(new URLSearchParams(location.hash).get("step")) > 40`)
	inSight()
	p.reload()
	p.until(element(inKnight+".player input") + "?.valueAsNumber > 40 && " + element(".enlarge") + ".hidden")
}

func aSearchGoesOnInAnotherView(p tab) {
	for seed, comeBack := range []func(){p.back, func() { p.click("[data-to=knight]") }} {
		p.afresh("#knight")
		p.fill(inKnight+"[name=seed]", fmt.Sprint("away", seed))
		p.evaluate(element(inKnight+".starts") + ".click(); " + element("[data-to=queens]") + ".click(); true")
		p.untilSays(inKnight+".summary", "with seed away")
		p.untilShown(inQueens + ".starts")
		comeBack()
		p.untilShown(inKnight + ".film")
		p.until(`jobs.filter((job) => job === "tour").length === 1 && location.hash.includes("away")`)
	}
}

func aTourThatIsAKeyLeavesTheAddress(p tab) {
	p.fill("[name=width]", "5")
	p.press("[name=height]", kb.Enter)
	p.untilFocused(".player")
	p.untilSays(".use", "fits only a picture of 5×8")
	p.look("oblong")
	p.click(".use")
	p.untilFocused("#study .tour-key")
	p.until(`!` + element("[data-to=knight]") + `.href.includes("away")`)
	p.back()
	p.untilShown(inKnight + ".film")
	p.until(`!location.href.includes("away") && !history.state`)
	p.reload()
	p.until(element("[name=width]") + `.value === "5" && ` + count(".player") + " === 0")
}

func adviceFitsTheCase(p tab) {
	for address, advice := range map[string]string{
		"#knight?width=4&height=4&method=warnsdorff":           "choose a size from 5×5 up",
		"#knight?width=2&height=40&method=random":              "choose a size from 5×5 up",
		"#knight?width=5&height=5&method=tiled&closed=on":      "untick “A closed tour”",
		"#knight?width=5&height=5&method=tiled&start=b1":       "another “Start square”",
		"#knight?width=20&height=20&method=random":             "choose “Warnsdorff's rule”",
		"#queens?size=2&method=anneal":                         "choose 4 queens or more",
		"#queens?size=8&method=anneal&seed=1":                  "that changed the board can be played",
		"#knight?width=8&height=8&method=backtrack&seed=seven": "Found by “Backtracking”",
	} {
		p.evaluate(fmt.Sprintf("location.hash = %q; true", address))
		p.untilSays("section:not([hidden]) .output", advice)
		p.checkMessages()
	}
}

func (p tab) choose(selector, path string) {
	p.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}
