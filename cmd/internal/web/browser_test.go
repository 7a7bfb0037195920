package web

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// count returns the JavaScript for the number of elements that match a selector.
func count(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

// element returns the JavaScript for an element, which is null until it exists.
func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// goBuild runs the go command with "-o FILE" after its other arguments, and returns that file.
func goBuild(t *testing.T, name string, before []string, after ...string) string {
	file := filepath.Join(t.TempDir(), name)
	args := append(append(before, "-o", file), after...)
	if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return file
}

func buildOneFile(t *testing.T) string {
	return goBuild(t, "scramble.html", []string{"run", "../standalone"})
}

// TestPage runs the scenes against the server on a desk, and against the one file, opened from disk, on
// a phone. The two homes differ only in how a job travels, and the two devices only in layout and
// pointer, so the other two pairings would show nothing more.
func TestPage(t *testing.T) {
	browser := findBrowser(t, "chromium", "chromium-browser", "google-chrome")
	command := goBuild(t, "scramble", []string{"build"}, "../../scramble")
	for _, setting := range []struct {
		name, home string
		device
	}{
		{name: "serve-desk", home: start(t), device: desk},
		{name: "file-phone", home: "file://" + filepath.ToSlash(buildOneFile(t)), device: phone},
	} {
		t.Run(setting.name, func(t *testing.T) {
			p := openTab(t, browser, setting.home, setting.device)
			p.command = command
			p.look("empty")
			exactBothWays(p)
			otherModesBothWays(p)
			dropAndPaste(p)
			resultsGoWithTheirSettings(p)
			drawnRegions(p)
			throughAChatApp(p)
			regionsThroughAChatApp(p)
			lostHeaders(p)
			encryptedUnasked(p)
			refusals(p)
			study(p)
			knightView(p)
			tourAsTheKey(p)
			longSearch(p)
			queensView(p)

			eachTaskKeepsItsWork(p)
			theTaskSurvivesAReloadAndBack(p)
			aGrainyPhotoKeepsTheChosenMode(p)
			seedsAreTypedAsMeant(p)
			sharingIsOfferedWhereItWorks(p)
			aChangedFileIsAskedForAgain(p)
			readingCanBeCancelled(p)
			aSmallRegionCanBeSeenAndMoved(p)
			anEnlargedBoardFollowsTheKnight(p)
			aSearchGoesOnInAnotherView(p)
			aTourThatIsAKeyLeavesTheAddress(p)
			adviceFitsTheCase(p)

			twelvePhotos(p)
			ownBoards(p)
			ownCipherImage(p)
			nothingIsReplacedUnasked(p)
			aSearchLeavesTheFocusAlone(p)
			eachFileGoesWhereItBelongs(p)
			if p.isPhone {
				aLargePhonePhoto(p)
			}
		})
	}
}

// A4 is narrower than Letter, and has 178 mm between the margins.
func TestTheReportFitsThePaper(t *testing.T) {
	const paperWidth = 178 * 96 * 10 / 254 // CSS pixels
	browser := findBrowser(t, "chromium", "chromium-browser", "google-chrome")
	report := goBuild(t, "report.html", []string{"run", "../../scramble", "report", "../../../testdata/sample.png",
		"--scheme", "default", "--seed", "1", "--name", "A cipher with a long name, as a thesis might give one"})
	p := openTab(t, browser, "file://"+filepath.ToSlash(report), device{name: "paper", width: paperWidth, height: 1000})
	p.check(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"}))
	p.until(`[document.documentElement, ...document.querySelectorAll(".table")]
		.every((e) => e.scrollWidth <= e.clientWidth)`)
}
