// Package web is the server of "scramble serve". It holds the page's files, and
// carries the jobs of package page over HTTP.
package web

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"slices"

	"example.com/scramble/cmd/internal/page"
)

const (
	maxJobsAtOnce = 3

	contentSecurityPolicy = "default-src 'self'; img-src 'self' data: blob:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

//go:embed static
var static embed.FS

// Handler serves the page to a browser on this machine, at the given port.
func Handler(port int) http.Handler {
	return guard(port, routes(page.Jobs()))
}

// routes serves the page's files, and each job at /api/NAME.
func routes(jobs map[string]page.Job) http.Handler {
	mux := http.NewServeMux()
	files, _ := fs.Sub(static, "static") // the name is valid
	mux.Handle("GET /", http.FileServerFS(files))

	running := make(chan struct{}, maxJobsAtOnce)
	for name, job := range jobs {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
			select {
			case running <- struct{}{}:
				defer func() { <-running }()
				answer(w, r, job)
			default:
				refuse(w, http.StatusTooManyRequests, "the server is busy with other work; try again in a moment")
			}
		})
	}
	return mux
}

// guard lets through only the requests of our own page.
func guard(port int, next http.Handler) http.Handler {
	hosts := ourHosts(port)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")

		// Checking Host stops a site that points its name at this machine.
		// Checking Origin stops one that posts here.
		ourHost := slices.Contains(hosts, r.Host)
		origin := r.Header.Get("Origin")
		ourOrigin := origin == "" || origin == "http://"+r.Host
		if !ourHost || !ourOrigin {
			refuse(w, http.StatusForbidden, "only this machine's own page may use this server")
			return
		}
		next.ServeHTTP(w, r)
	})
}

// ourHosts returns the values of Host by which a browser on this machine names the server.
func ourHosts(port int) []string {
	const defaultPort = 80 // which a browser leaves out
	var hosts []string
	for _, name := range []string{"127.0.0.1", "localhost"} {
		hosts = append(hosts, fmt.Sprintf("%s:%d", name, port))
		if port == defaultPort {
			hosts = append(hosts, name)
		}
	}
	return hosts
}
