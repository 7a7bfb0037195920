package web

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"testing"
	"time"

	"example.com/scramble/imgio"
)

// driver uses the page in a frame, as a user would, and posts what comes out. That needs no
// remote control of the browser.
const driver = `<!doctype html><iframe src="scramble.html" width="400" height="700"></iframe><script>
document.querySelector("iframe").onload = async ({ target }) => {
  const find = async (selector) => {
    while (!target.contentDocument.querySelector(selector)) await new Promise((go) => setTimeout(go, 20));
    return target.contentDocument.querySelector(selector);
  };
  find(".error").then((error) => fetch("result", { method: "POST", body: error.textContent }));
  (await find(".sample")).click();
  await find(".canvas:not([hidden])");
  (await find(".seed")).value = "42";
  (await find("#encrypt")).click();
  (await find("#hidden .restore")).click();
  const restored = await fetch((await find("#restored .download")).href);
  fetch("result", { method: "POST", body: await restored.blob() });
};
</script>`

// TestOneFileInFirefox also shows that the file works from a static host.
func TestOneFileInFirefox(t *testing.T) {
	firefox := findBrowser(t, "firefox-esr", "firefox")
	oneFile := buildOneFile(t)
	results := make(chan []byte, 2)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/scramble.html":
			http.ServeFile(w, r, oneFile)
		case "/result":
			result, _ := io.ReadAll(r.Body) // A part of it fails the test too.
			results <- result
		default:
			_, _ = io.WriteString(w, driver)
		}
	}))
	defer host.Close()

	// Firefox may write to its profile as it ends, which would trip the check of t.TempDir.
	profile, err := os.MkdirTemp("", "scramble-firefox")
	check(t, err)
	defer os.RemoveAll(profile)
	browser := exec.Command(firefox, "--headless", "--no-remote", "--profile", profile, host.URL)
	browser.Env = append(os.Environ(), "HOME="+profile)
	check(t, browser.Start())
	defer func() {
		_ = browser.Process.Kill()
		_ = browser.Wait()
	}()

	sample, err := static.ReadFile("static/sample.png")
	check(t, err)
	want, err := imgio.Decode(bytes.NewReader(sample), nil)
	check(t, err)
	select {
	case result := <-results:
		got, err := imgio.Decode(bytes.NewReader(result), nil)
		if err != nil || !bytes.Equal(got.Pix(), want.Pix()) {
			t.Errorf("the picture did not come back: %.200q", result)
		}
	case <-time.After(3 * time.Minute):
		t.Error("Firefox made no round trip")
	}
}
