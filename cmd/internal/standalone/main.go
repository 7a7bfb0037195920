// Standalone builds the whole page as one file, with package page inside it as WebAssembly.
//
//	go run ./cmd/internal/standalone -o scramble.html
//
// The file is the page that "scramble serve" shows, with each of its parts written into it. Only
// the way to the jobs differs: transport.js here takes the place of the one that calls the server.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"html"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/scramble/cmd/internal/notices"
	"example.com/scramble/cmd/internal/version"
)

const (
	self     = "example.com/scramble/cmd/internal/standalone"
	worker   = self + "/worker"
	maxBytes = 7_000_000
)

var forBrowsers = []string{"GOOS=js", "GOARCH=wasm"}

func main() {
	log.SetFlags(0)
	output := flag.String("o", "scramble.html", "write to `FILE`, in place of any that is there")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatal("usage: go run ./cmd/internal/standalone [-o FILE]")
	}
	page, err := build()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(*output, page, 0o666); err != nil {
		log.Fatal(err)
	}
	log.Printf("wrote %s, of %.2f MB", *output, float64(len(page))/1e6)
}

// parts are what is written into index.html.
type parts struct {
	html, style, script, workerScript, notices string
	sample, program                            []byte
}

func build() ([]byte, error) {
	p, err := gather()
	if err != nil {
		return nil, err
	}

	// The policy is what makes sure that the page asks no server for anything.
	hash := sha256.Sum256([]byte(p.script))
	policy := "default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; worker-src blob:; " +
		"script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "' 'wasm-unsafe-eval'; " +
		"base-uri 'none'; form-action 'none'"
	licences := "<details><summary>Licences</summary><pre>" + html.EscapeString(p.notices) + "</pre></details>"
	scripts := inert("sample-data", base64.StdEncoding.EncodeToString(p.sample)) +
		inert("worker", base64.StdEncoding.EncodeToString([]byte(p.workerScript))) +
		inert("program", base91(p.program)) +
		`<script type="module">` + p.script + "</script>\n"

	page := p.html
	for _, change := range []struct{ from, to string }{
		{from: "<title>", to: `<meta http-equiv="Content-Security-Policy" content="` + policy + "\">\n<title>"},
		{from: `<link rel="stylesheet" href="style.css">`, to: "<style>\n" + p.style + "</style>"},
		{from: `<script type="module" src="main.js"></script>` + "\n", to: ""},
		{from: "</footer>", to: licences + "</footer>"},
		{from: "</body>", to: scripts + "</body>"},
	} {
		if !strings.Contains(page, change.from) {
			return nil, fmt.Errorf("index.html has no %s", change.from)
		}
		page = strings.Replace(page, change.from, change.to, 1)
	}
	if len(page) > maxBytes {
		return nil, fmt.Errorf("the page has %d bytes, over the limit of %d", len(page), maxBytes)
	}
	return []byte(page), nil
}

// inert returns an element that holds data, and that the browser does not run.
func inert(id, data string) string {
	const format = "<script id=%q type=\"application/octet-stream\">%s</script>\n"
	return fmt.Sprintf(format, id, data)
}

func gather() (p parts, err error) {
	here, hereErr := notices.Go(nil, "list", "-f", "{{.Dir}}", self)
	goRoot, rootErr := notices.Go(nil, "env", "GOROOT")
	if err := errors.Join(hereErr, rootErr); err != nil {
		return parts{}, err
	}
	static := filepath.Join(here, "..", "web", "static")

	var failures []error
	keep := func(text string, err error) string {
		failures = append(failures, err)
		return text
	}
	read := func(path ...string) string {
		data, err := os.ReadFile(filepath.Join(path...))
		return keep(string(data), err)
	}
	p.html = read(static, "index.html")
	p.style = read(static, "style.css")
	p.sample = []byte(read(static, "sample.png"))
	p.script = keep(bundle(filepath.Join(static, "main.js"), filepath.Join(here, "transport.js")))
	p.workerScript = read(goRoot, "lib", "wasm", "wasm_exec.js") + read(here, "worker", "worker.js")
	p.notices = keep(notices.Of(worker, forBrowsers...))
	p.program, err = compile()
	return p, errors.Join(append(failures, err)...)
}

// bundle joins the page's modules into one, with another transport.
func bundle(entry, transport string) (string, error) {
	swap := api.Plugin{Name: "transport", Setup: func(b api.PluginBuild) {
		imports := api.OnResolveOptions{Filter: `/transport\.js$`}
		b.OnResolve(imports, func(api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: transport}, nil
		})
	}}
	result := api.Build(api.BuildOptions{
		EntryPoints:   []string{entry},
		AbsWorkingDir: filepath.Dir(entry), // The output names each module by its path from here.
		Bundle:        true,
		Format:        api.FormatESModule,
		Charset:       api.CharsetUTF8,
		Plugins:       []api.Plugin{swap},
	})
	if len(result.Errors) > 0 {
		return "", errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	return string(result.OutputFiles[0].Contents), nil
}

// compile returns the worker as gzipped WebAssembly.
func compile() ([]byte, error) {
	folder, err := os.MkdirTemp("", "scramble-page")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	name := filepath.Join(folder, "worker.wasm")
	linking := "-ldflags=-s -w -X example.com/scramble/cmd/internal/version.released=" + version.String()
	_, err = notices.Go(forBrowsers, "build", "-trimpath", "-buildvcs=false", linking, "-o", name, worker)
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}

	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // The level is valid,
	_, _ = packer.Write(program)                                    // and a Buffer takes everything.
	err = packer.Close()
	return packed.Bytes(), err
}
