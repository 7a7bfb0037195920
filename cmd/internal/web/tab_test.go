package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/scramble/internal/slow"
)

const pollInterval = 20 * time.Millisecond

// A device is a screen, and a way to point at it.
type device struct {
	name          string
	width, height int64
	isPhone       bool
}

var (
	desk  = device{name: "desk", width: 1280, height: 800}
	phone = device{name: "phone", width: 360, height: 640, isPhone: true}
)

// A tab is the page, open in Chromium. Its methods end the test on an error.
type tab struct {
	*testing.T
	device
	ctx       context.Context
	home      string
	downloads string // the folder
	command   string // scramble, to pass files to and from
}

// spies note each job that the page starts, and each worker that it ends.
const spies = `{
	window.jobs = [];
	const {fetch} = window, {postMessage, terminate} = Worker.prototype;
	window.fetch = (url, options) => (url.startsWith("api/") && jobs.push(url.slice(4)), fetch(url, options));
	Worker.prototype.postMessage = function (m) { if (m.job) jobs.push(m.job); postMessage.call(this, m) };
	Worker.prototype.terminate = function () { window.stopped++; terminate.call(this) };
	true
}`

func openTab(t *testing.T, program, home string, d device) tab {
	p := tab{T: t, device: d, ctx: startChromium(t, program), home: home, downloads: t.TempDir()}
	p.watchForFaults(home)
	p.check(chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:     browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath: p.downloads,
	}))
	if d.isPhone {
		p.do(chromedp.EmulateViewport(d.width, d.height, chromedp.EmulateTouch))
	} else {
		p.do(chromedp.EmulateViewport(d.width, d.height))
	}
	p.do(chromedp.Navigate(home))
	p.evaluate(spies)
	return p
}

// reload has the page reload itself. The browser learns of a new address a little later than the page,
// so chromedp.Reload may load the one before. It also takes that late news for the end of the reload.
func (p tab) reload() {
	p.Helper()
	reload := chromedp.Evaluate[bool]("location.reload(); true")
	p.check(chromedp.Run(p.ctx, chromedp.WaitEvent(page.LoadEventFired, nil, reload)))
	p.evaluate(spies)
}

func findBrowser(t *testing.T, names ...string) string {
	slow.Test(t)
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("needs ", names[0])
	return ""
}

func startChromium(t *testing.T, program string) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root, Chromium does not start otherwise
	)
	ctx, cancel := context.WithTimeout(context.Background(), 6*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

// watchForFaults fails the test, at its end, if the page threw an exception or made a stray request.
func (p tab) watchForFaults(home string) {
	var mu sync.Mutex
	var faults []string
	check(p.T, chromedp.Listen(p.ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprint(e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
		case *network.EventRequestWillBeSent:
			if isStray(e.Request.URL, home) {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		}
	}))
	p.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if faults != nil {
			p.Error(faults)
		}
	})
}

// isStray reports whether a request leaves the server, or has a query, which could hold a seed.
// The one file may ask for nothing but itself.
func isStray(url, home string) bool {
	switch {
	case strings.HasPrefix(url, "data:"), strings.HasPrefix(url, "blob:"):
		return false
	case strings.HasPrefix(home, "file:"):
		return url != home
	}
	return !strings.HasPrefix(url, home) || strings.Contains(url, "?")
}

// check takes the results of a call whose value is not needed.
func (p tab) check(_ any, err error) {
	p.Helper()
	check(p.T, err)
}

func (p tab) do(action chromedp.Action[chromedp.Void]) {
	p.Helper()
	check(p.T, chromedp.Do(p.ctx, action))
}

func (p tab) click(selector string) {
	p.Helper()
	p.untilShown(selector)
	p.untilSettled()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// untilSettled waits for the pictures that are still to come. A click goes to a point, and
// would miss if one of them pushed its target away.
func (p tab) untilSettled() {
	p.Helper()
	p.until(`!` + element(inTask+".running") + `?.textContent.includes("Reading") || "realRead" in window`)
	p.until("[...document.images].every((picture) => picture.complete)")
}

func (p tab) press(selector, keys string) {
	p.Helper()
	p.untilShown(selector)
	p.do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

// pressWith sends a key to whatever has the focus.
func (p tab) pressWith(modifier kb.Modifier, key string) {
	p.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(modifier)))
}

// fill types a text in place of what a field holds.
func (p tab) fill(selector, text string) {
	p.Helper()
	p.evaluate(element(selector) + `.value = ""; true`)
	p.press(selector, text)
}

// drag goes along an element's diagonal, from one share of it to another, by finger or by mouse.
func (p tab) drag(selector string, from, to float64) {
	box, err := chromedp.Run(p.ctx, chromedp.Evaluate[[4]float64](`{
		const target = `+element(selector)+`;
		target.scrollIntoView({block: "center"});
		const box = target.getBoundingClientRect();
		[box.x, box.y, box.width, box.height]
	}`))
	check(p.T, err)
	for i, share := range []float64{from, (from + to) / 2, to, to} {
		x, y := box[0]+share*box[2], box[1]+share*box[3]
		phase := []int{0, 1, 1, 2}[i]
		if p.isPhone {
			kind := []input.DispatchTouchEventType{"touchStart", "touchMove", "touchEnd"}[phase]
			touch := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}}
			p.check(chromedp.Call(p.ctx, input.DispatchTouchEvent, touch))
			continue
		}
		kind := []input.DispatchMouseEventType{"mousePressed", "mouseMoved", "mouseReleased"}[phase]
		mouse := input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: "left", Buttons: 1}
		p.check(chromedp.Call(p.ctx, input.DispatchMouseEvent, mouse))
	}
}

func (p tab) evaluate(script string) {
	p.Helper()
	p.check(chromedp.Run(p.ctx, chromedp.Evaluate[bool](script)))
}

func (p tab) text(selector string) string {
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](element(selector)+".textContent"))
	check(p.T, err)
	return text
}

func (p tab) sampleFile() []byte {
	file, err := static.ReadFile("static/sample.png")
	check(p.T, err)
	return file
}

func (p tab) write(name string, file []byte) (path string) {
	path = filepath.Join(p.TempDir(), name)
	check(p.T, os.WriteFile(path, file, 0o600))
	return path
}

func (p tab) upload(name string, file []byte) { p.uploadTo(inTask+".file", name, file) }

func (p tab) uploadTo(selector, name string, file []byte) {
	p.Helper()
	p.choose(selector, p.write(name, file))
}

// byCommand passes a file through scramble, under the seed 42.
func (p tab) byCommand(verb string, file []byte, flags ...string) []byte {
	p.Helper()
	args := append([]string{verb, p.write("in.jpg", file), "--seed=42", "-o", "-"}, flags...)
	out, err := exec.Command(p.command, args...).Output()
	check(p.T, err)
	return out
}

func (p tab) untilShown(selector string) {
	p.Helper()
	p.until(element(selector) + "?.checkVisibility()")
}

func (p tab) untilSays(selector, words string) {
	p.Helper()
	p.until(fmt.Sprintf("%s?.textContent.includes(%q)", element(selector), words))
}

// untilInSight waits for an element to lie within the window, with no scrolling but the page's own.
func (p tab) untilInSight(selector string) {
	p.Helper()
	const isInSight = "(box) => box?.height > 0 && box.top > -1 && box.bottom < innerHeight + 1"
	p.until(fmt.Sprintf("(%s)(%s?.getBoundingClientRect())", isInSight, element(selector)))
}

// checkOpens follows a link into a new tab, where the title and the style must be whole.
func (p tab) checkOpens(link, title string) {
	p.click(link)
	var opened *target.Info
	for opened == nil {
		time.Sleep(pollInterval)
		tabs, err := chromedp.Targets(p.ctx)
		check(p.T, err)
		if i := slices.IndexFunc(tabs, func(tab *target.Info) bool { return tab.Title == title }); i >= 0 {
			opened = tabs[i]
		}
	}
	other := p
	var closeOther context.CancelFunc
	other.ctx, closeOther = chromedp.NewContext(p.ctx, chromedp.WithTargetID(opened.TargetID))
	defer closeOther()
	other.until(`getComputedStyle(document.body).maxWidth !== "none"`)
}

// until waits for a JavaScript condition to hold.
func (p tab) until(condition string) {
	p.Helper()
	poll := chromedp.Poll[bool](condition,
		chromedp.WithPollingInterval(pollInterval),
		chromedp.WithPollingTimeout(time.Minute))
	if _, err := chromedp.Run(p.ctx, poll); err != nil {
		const output = `section:not([hidden]) > :is(.task:not([hidden]), .output)`
		p.Fatalf("%s: %v; the page says %.2000q", condition, err, strings.Join(strings.Fields(p.text(output)), " "))
	}
}

// download follows a link, and returns the file that arrives under the given name.
func (p tab) download(link, name string) []byte {
	p.Helper()
	p.click(link)
	for p.ctx.Err() == nil {
		file, err := os.ReadFile(filepath.Join(p.downloads, name))
		if err == nil && len(file) > 0 {
			check(p.T, os.Remove(filepath.Join(p.downloads, name))) // The next file may have the same name.
			return file
		}
		time.Sleep(pollInterval)
	}
	p.Fatal(name, " was not downloaded")
	return nil
}

// look checks that a view fits the screen, and that its drawings follow both themes. It saves
// screenshots into the folder SCRAMBLE_SCREENSHOTS, if that is set.
func (p tab) look(view string) {
	p.Helper()
	p.until("document.documentElement.scrollWidth <= innerWidth")
	p.checkMessages()
	for _, theme := range []string{"dark", "light"} {
		p.check(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}},
		}))
		p.until(`[...document.querySelectorAll("svg > rect")].every((ground) =>
			getComputedStyle(ground).fill === getComputedStyle(ground.closest(".card")).backgroundColor)`)

		if dir := os.Getenv("SCRAMBLE_SCREENSHOTS"); dir != "" {
			shot, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
			check(p.T, err)
			name := fmt.Sprintf("%s-%s-%s.png", view, p.name, theme)
			check(p.T, os.WriteFile(filepath.Join(dir, name), shot, 0o600))
		}
	}
}

// checkMessages requires that each takes three lines at most, and has no jargon outside Study.
func (p tab) checkMessages() {
	p.Helper()
	faulty, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](`
		[...document.querySelectorAll(".error [role=status], .notes li, .rows small, .about, .mode, .summary")]
		.filter((e) => {
			const {lineHeight, paddingTop} = getComputedStyle(e);
			const isLong = e.getBoundingClientRect().height - 2 * parseFloat(paddingTop) > 3.5 * parseFloat(lineHeight);
			const hasJargon = !e.closest("#study") && /header|scheme|\bstage/i.test(e.textContent);
			return e.checkVisibility() && (isLong || hasJargon);
		}).map((e) => e.textContent).join("\n")`))
	check(p.T, err)
	if faulty != "" {
		p.Errorf("too long, or with jargon: %.400s", faulty)
	}
}
