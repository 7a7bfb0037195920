//go:build unix

package web

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"example.com/scramble/imgio"
)

// roundTrip uses the page as a user would, on a file of the given name and bytes in base64. It answers
// with what is restored, as a data URL. The page may fetch nothing, so the file is caught as it is offered.
const roundTrip = `const [mode, name, bytes, done] = arguments;
(async () => {
  const find = async (selector) => {
    while (!document.querySelector(selector)) {
      const error = document.querySelector(".error");
      if (error) throw new Error(error.textContent);
      await new Promise((go) => setTimeout(go, 20));
    }
    return document.querySelector(selector);
  };
  let offered;
  const {createObjectURL} = URL;
  URL.createObjectURL = (file) => createObjectURL.call(URL, offered = file);

  (await find("[name=task][value=hide]")).click();
  (await find("[name=mode][value=" + (mode === "regions" ? "exact" : mode) + "]")).click();
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
  Object.assign(await find("#hide .file"), {files: files.files}).dispatchEvent(new Event("change"));
  await find("#hide .canvas:not([hidden])");
  if (mode === "regions") for (const control of ["#only-parts", "#add-region"]) (await find(control)).click();
  (await find("#hide .seed")).value = "42";
  (await find("#encrypt")).click();
  (await find("#hidden .restore")).click();
  await find("#restored .download");
  const reader = Object.assign(new FileReader(), {onload: () => done(reader.result)});
  reader.readAsDataURL(offered);
})().catch((error) => done(String(error)));`

// A session is WebKit, under its WebDriver.
type session struct {
	*testing.T
	url string
}

func (s session) post(path string, request, value any) error {
	body, err := json.Marshal(request)
	check(s.T, err)
	response, err := http.Post(s.url+path, "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	check(s.T, json.NewDecoder(response.Body).Decode(&answer))
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, answer.Value)
	}
	return json.Unmarshal(answer.Value, value)
}

func startWebKit(t *testing.T) session {
	driver, display := findBrowser(t, "WebKitWebDriver"), findBrowser(t, "xvfb-run")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	port := free.Addr().(*net.TCPAddr).Port
	check(t, free.Close())

	process := exec.Command(display, "--auto-servernum", driver, fmt.Sprint("--port=", port))
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if os.Geteuid() == 0 { // As root, WebKit does not start otherwise.
		process.Env = append(os.Environ(), "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS=1")
	}
	check(t, process.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGTERM)
		_ = process.Wait()
	})

	s := session{T: t, url: fmt.Sprint("http://127.0.0.1:", port, "/session")}
	request := json.RawMessage(`{"capabilities": {"alwaysMatch": {"timeouts": {"script": 180000}}}}`)
	var started struct{ SessionID string }
	for deadline := time.Now().Add(time.Minute); s.post("", request, &started) != nil; time.Sleep(10 * pollInterval) {
		if time.Now().After(deadline) {
			t.Fatal(s.post("", request, &started))
		}
	}
	s.url += "/" + started.SessionID
	return s
}

// WebKit is the engine of Safari, and of every browser on an iPhone.
func TestEveryModeInWebKit(t *testing.T) {
	s := startWebKit(t)
	oneFile := buildOneFile(t)
	host := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(oneFile))))
	defer host.Close()

	p := tab{T: t}
	png, jpeg := p.sampleFile(), p.asJPEG(p.sample(256))
	for _, home := range []string{"file://" + oneFile, host.URL + "/scramble.html", start(t)} {
		for _, c := range []struct {
			mode, name string
			file       []byte
		}{
			{"exact", "a.png", png}, {"exact", "a.jpg", jpeg}, {"regions", "a.png", png}, {"regions", "a.jpg", jpeg},
			{"chat", "a.png", png}, {"seal", "a.jpg", jpeg},
		} {
			for _, url := range []string{"about:blank", home} {
				check(t, s.post("/url", map[string]string{"url": url}, new(any)))
			}
			var result string
			check(t, s.post("/execute/async", map[string]any{"script": roundTrip, "args": []any{c.mode, c.name, c.file}}, &result))
			_, encoded, _ := bytes.Cut([]byte(result), []byte(";base64,"))
			restored, err := imgio.Decode(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(encoded)), nil)
			if err != nil || !bytes.Equal(restored.Pix(), p.decode(c.file).Pix()) {
				t.Fatalf("%s, %s of %s: %.200s", home, c.mode, c.name, result)
			}
		}
	}
}
