package web

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

type page struct {
	*testing.T
	ctx       context.Context
	downloads string
}

func openPage(t *testing.T) page {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" || testing.Short() {
		t.Skip("needs Chromium")
	}
	url := start(t, Handler).URL
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	var mu sync.Mutex
	var faults []string
	p := page{t, ctx, t.TempDir()}
	p.check(nil, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
		case *network.EventRequestWillBeSent:
			if to := strings.TrimPrefix(e.Request.URL, "blob:"); !strings.HasPrefix(to, "data:") && (!strings.HasPrefix(to, url) || strings.Contains(to, "?")) {
				faults = append(faults, "a request for "+to)
			}
		}
	}))
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if faults != nil {
			t.Error(faults)
		}
	})
	p.check(chromedp.Call(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: p.downloads}))
	p.do(chromedp.Navigate(url))
	return p
}

func (p page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.check(nil, chromedp.Do(p.ctx, actions...))
}

func (p page) check(_ any, err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p page) until(condition string) {
	p.Helper()
	p.check(chromedp.Run(p.ctx, chromedp.Poll[bool](condition, chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(time.Minute))))
}

func (p page) download(link, name string) []byte {
	p.Helper()
	for p.do(chromedp.Click(chromedp.CSS(link))); p.ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if file, _ := os.ReadFile(filepath.Join(p.downloads, name)); len(file) > 0 {
			return file
		}
	}
	p.Fatal(name, " was not downloaded")
	return nil
}

// look checks that a view fits a desk and a phone. It saves screenshots into
// the folder SCRAMBLE_SCREENSHOTS, if that is set.
func (p page) look(view string) {
	p.Helper()
	for _, c := range []struct {
		width  int64
		colour string
	}{{360, "dark"}, {1280, "light"}} {
		p.do(chromedp.EmulateViewport(c.width, 800))
		p.check(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: c.colour}}}))
		overflow, err1 := chromedp.Run(p.ctx, chromedp.Evaluate[int]("document.documentElement.scrollWidth - innerWidth"))
		shot, err2 := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		p.check(nil, errors.Join(err1, err2))
		if overflow > 0 {
			p.Errorf("%s is %d pixels too wide at %d", view, overflow, c.width)
		}
		if dir := os.Getenv("SCRAMBLE_SCREENSHOTS"); dir != "" {
			p.check(nil, os.WriteFile(filepath.Join(dir, view+"-"+c.colour+".png"), shot, 0o600))
		}
	}
}

func TestPageRoundTrip(t *testing.T) {
	p := openPage(t)
	p.look("empty")
	// Sixteen bits with alpha would not survive a canvas.
	upload, _ := filepath.Abs("../../../testdata/vectors/plain/rgba16.png")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{upload}), chromedp.SendKeys(chromedp.CSS("#seed"), "42"+kb.Enter))
	p.until(`document.querySelectorAll("#stages article").length === 5`)
	scrambled := p.download("#download", "rgba16.scrambled.png")
	original, err := os.ReadFile(upload)
	var want bytes.Buffer
	if _, failed := envelope.Encrypt(t.Context(), &want, bytes.NewReader(original), permute.NewKey("42"), nil); errors.Join(err, failed) != nil || !bytes.Equal(scrambled, want.Bytes()) {
		t.Fatal("the page's file is not the command's: ", err, failed)
	}

	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{filepath.Join(p.downloads, "rgba16.scrambled.png")}),
		chromedp.SendKeys(chromedp.CSS("#seed"), "0"), chromedp.Click(chromedp.CSS("#decrypt")))
	p.until(`document.querySelector(".error")?.textContent.startsWith("Wrong seed")`)
	p.do(chromedp.SetValue(chromedp.CSS("#seed"), "42"), chromedp.Click(chromedp.CSS("#decrypt")))
	restored, err := imgio.Decode(bytes.NewReader(p.download("#download", "rgba16.restored.png")), nil)
	if plain, _ := imgio.Decode(bytes.NewReader(original), nil); err != nil || !reflect.DeepEqual(restored, plain) {
		t.Fatal("the picture did not come back: ", err)
	}

	for _, event := range []string{`new DragEvent("drop", {dataTransfer: files})`, `new ClipboardEvent("paste", {clipboardData: files})`} {
		p.check(chromedp.Run(p.ctx, chromedp.Evaluate[bool](`{ const files = new DataTransfer(); files.items.add(new File(["x"], "<b>`+event[4:8]+`")); document.dispatchEvent(`+event+`) }`)))
		p.until(`document.querySelector("#chosen").textContent === "<b>` + event[4:8] + `"`)
	}
	p.do(chromedp.Click(chromedp.CSS("#sample")))
	p.until(`document.querySelector("#chosen").textContent === "sample.png"`)
	p.do(chromedp.Click(chromedp.CSS("#report")))
	if report := p.download("#download", "sample.report.html"); !bytes.Contains(report, []byte("An honest key space")) {
		t.Error("the report is not whole")
	}
	p.do(chromedp.Click(chromedp.CSS("#encrypt")))
	p.until(`document.querySelectorAll("#stages article").length === 5`)
	p.look("scramble")
}

func TestPageBoards(t *testing.T) {
	p := openPage(t)
	p.do(chromedp.SendKeys(chromedp.CSS(`[href="#knight"]`), kb.Enter), chromedp.WaitVisible(chromedp.CSS("[name=start]")), chromedp.SendKeys(chromedp.CSS("[name=start]"), "c2"+kb.Enter))
	log, err := knight.ReadLog(bytes.NewReader(p.download(".log", "KnightsTour.txt")), knight.Board{})
	if err != nil || len(log.Tours) != 1 || log.Tours[0].Squares[0] != 10 {
		t.Fatal("the log is not a tour from c2: ", err)
	}
	const numbers = `document.querySelectorAll("[data-view=knight] text[fill='#ffffff']:not([hidden])").length`
	p.do(chromedp.SendKeys(chromedp.CSS(".player input"), kb.ArrowLeft+kb.ArrowLeft))
	p.until(numbers + " === 62")
	p.look("knight")
	p.do(chromedp.Click(chromedp.CSS(".play")))
	p.until(numbers + " === 64")

	p.do(chromedp.Click(chromedp.CSS(`[href="#queens"]`)), chromedp.WaitVisible(chromedp.CSS("[name=size]")),
		chromedp.SendKeys(chromedp.CSS("[data-view=queens] [name=seed]"), "1"+kb.Enter), chromedp.Click(chromedp.CSS("[data-view=queens] .next")))
	const arrowheads = `document.querySelectorAll("[data-view=queens] polygon[fill='#d62828']:not([hidden])").length`
	p.until(arrowheads + " > 0")
	p.look("queens")
	p.do(chromedp.SendKeys(chromedp.CSS("[data-view=queens] .player input"), kb.End))
	p.until(arrowheads + " === 0")
}
