package web

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const pollInterval = 20 * time.Millisecond

// A tab is the page, open in Chromium. Its methods end the test on an error.
type tab struct {
	*testing.T
	ctx       context.Context
	downloads string // the folder
}

func openTab(t *testing.T) tab {
	program := findChromium(t)
	url := start(t)
	p := tab{T: t, ctx: startChromium(t, program), downloads: t.TempDir()}
	p.watchForFaults(url)
	p.check(chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior:     browser.SetDownloadBehaviorBehaviorAllow,
		DownloadPath: p.downloads,
	}))
	p.do(chromedp.Navigate(url))
	return p
}

func findChromium(t *testing.T) string {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skip("needs Chromium")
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
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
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
			faults = append(faults, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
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
func isStray(url, home string) bool {
	url = strings.TrimPrefix(url, "blob:")
	if strings.HasPrefix(url, "data:") {
		return false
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
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p tab) press(selector, keys string) {
	p.Helper()
	p.do(chromedp.WaitVisible(chromedp.CSS(selector)))
	p.do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

func (p tab) upload(path string) {
	p.Helper()
	path, err := filepath.Abs(path)
	check(p.T, err)
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

// until waits for a JavaScript condition to hold.
func (p tab) until(condition string) {
	p.Helper()
	poll := chromedp.Poll[bool](condition,
		chromedp.WithPollingInterval(pollInterval),
		chromedp.WithPollingTimeout(time.Minute))
	p.check(chromedp.Run(p.ctx, poll))
}

// download follows a link, and returns the file that arrives under the given name.
func (p tab) download(link, name string) []byte {
	p.Helper()
	p.click(link)
	for p.ctx.Err() == nil {
		file, err := os.ReadFile(filepath.Join(p.downloads, name))
		if err == nil && len(file) > 0 {
			return file
		}
		time.Sleep(pollInterval)
	}
	p.Fatal(name, " was not downloaded")
	return nil
}

// look checks that a view fits a phone and a desk. It saves screenshots into
// the folder SCRAMBLE_SCREENSHOTS, if that is set.
func (p tab) look(view string) {
	p.Helper()
	for _, screen := range []struct {
		width   int64
		colours string
	}{
		{width: 360, colours: "dark"},
		{width: 1280, colours: "light"},
	} {
		p.do(chromedp.EmulateViewport(screen.width, 800))
		p.check(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.colours}},
		}))
		const excessWidth = "document.documentElement.scrollWidth - innerWidth"
		overflow, err := chromedp.Run(p.ctx, chromedp.Evaluate[int](excessWidth))
		check(p.T, err)
		if overflow > 0 {
			p.Errorf("%s is %d pixels too wide at %d", view, overflow, screen.width)
		}

		if dir := os.Getenv("SCRAMBLE_SCREENSHOTS"); dir != "" {
			shot, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
			check(p.T, err)
			check(p.T, os.WriteFile(filepath.Join(dir, view+"-"+screen.colours+".png"), shot, 0o600))
		}
	}
}
