// Package web is the server of "scramble serve". It holds the page's files, and
// carries the jobs of package page over HTTP.
package web

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"sync"

	"example.com/scramble/cmd/internal/page"
)

const (
	maxJobsAtOnce = 3

	// A job whose client has left gives up its slot at once, and may need a moment more to stop.
	// This bounds the memory of such jobs and the others together.
	maxJobsWithLeavers = 12

	// A report that the page opens inherits this policy, and has its style within it.
	contentSecurityPolicy = "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; " +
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

	wanted, alive := make(slots, maxJobsAtOnce), make(slots, maxJobsWithLeavers)
	for name, job := range jobs {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
			leave, hasRoom := alive.take()
			defer leave()
			free, hasSlot := wanted.take()
			defer free()
			if !hasRoom || !hasSlot {
				refuse(w, http.StatusTooManyRequests, "the server is busy with other work; try again in a moment")
				return
			}
			context.AfterFunc(r.Context(), free)
			answer(w, r, name, func(ctx context.Context, form page.Form) (page.Reply, error) {
				defer free() // A client that is slow to take its reply holds no slot.
				return job(ctx, form)
			})
		})
	}
	return mux
}

// slots is a number of places, of which those in the channel are taken.
type slots chan struct{}

// take does not wait. free may be called any number of times.
func (s slots) take() (free func(), ok bool) {
	select {
	case s <- struct{}{}:
		return sync.OnceFunc(func() { <-s }), true
	default:
		return func() {}, false
	}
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
