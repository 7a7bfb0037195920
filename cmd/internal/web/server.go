// Package web is the page of "scramble serve". The page only shows what these
// handlers compute and draw.
package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"time"

	"example.com/scramble/permute/envelope"
)

const (
	maxBody     = 64 << 20
	maxField    = 64 << 10
	maxPixels   = 50_000_000
	maxAtOnce   = 3
	maxDuration = 60 * time.Second
)

//go:embed static
var static embed.FS

// A form is a request's fields and its one file, held in memory only.
type form struct {
	fields map[string]string
	name   string
	file   []byte
}

// A reply is a file to download, or else a value to send as JSON.
type reply struct {
	value any
	name  string
	file  []byte
	notes []string
}

type work func(context.Context, form) (reply, error)

// Handler serves the page to a browser on this machine, at the given port.
func Handler(port int) http.Handler {
	return handler(port, map[string]work{
		"stages": stages, "encrypt": encrypt, "decrypt": decrypt, "report": makeReport, "tour": tour, "queens": solveQueens,
	})
}

func handler(port int, api map[string]work) http.Handler {
	mux, busy := http.NewServeMux(), make(chan struct{}, maxAtOnce)
	files, _ := fs.Sub(static, "static") // the name is valid
	mux.Handle("GET /", http.FileServerFS(files))
	for name, do := range api {
		mux.HandleFunc("POST /api/"+name, func(w http.ResponseWriter, r *http.Request) {
			select {
			case busy <- struct{}{}:
				defer func() { <-busy }()
				answer(w, r, do)
			default:
				refuse(w, http.StatusTooManyRequests, "the server is busy with other work; try again in a moment")
			}
		})
	}
	ours := map[string]bool{fmt.Sprint("127.0.0.1:", port): true, fmt.Sprint("localhost:", port): true}
	if port == 80 {
		ours["127.0.0.1"], ours["localhost"] = true, true
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		// Host stops a site that points its name at this machine; Origin stops one that posts here.
		if origin := r.Header.Get("Origin"); !ours[r.Host] || origin != "" && origin != "http://"+r.Host {
			refuse(w, http.StatusForbidden, "only this machine's own page may use this server")
			return
		}
		mux.ServeHTTP(w, r)
	})
}

func answer(w http.ResponseWriter, r *http.Request, do work) {
	ctx, cancel := context.WithTimeout(r.Context(), maxDuration)
	defer cancel()
	var result reply
	f, err := readForm(w, r)
	if err == nil {
		result, err = do(ctx, f)
	}
	switch tooLarge := new(http.MaxBytesError); {
	case errors.As(err, &tooLarge):
		refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("the page takes files of up to %d MiB; use the command for larger ones", maxBody>>20))
	case errors.Is(err, context.DeadlineExceeded):
		refuse(w, http.StatusUnprocessableEntity, "gave up after a minute; try something smaller, or use the command")
	case errors.Is(err, envelope.ErrWrongKey):
		refuse(w, http.StatusUnprocessableEntity, err.Error()+"; type the very seed that the picture was made with")
	case err != nil:
		refuse(w, http.StatusUnprocessableEntity, err.Error())
	case result.value != nil:
		sendJSON(w, http.StatusOK, result.value)
	default:
		about, _ := json.Marshal(map[string]any{"name": result.name, "notes": result.notes}) // strings always marshal
		w.Header().Set("Scramble-Result", url.PathEscape(string(about)))
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = w.Write(result.file) // a client that has left needs no answer
	}
}

func readForm(w http.ResponseWriter, r *http.Request) (form, error) {
	f := form{fields: map[string]string{}}
	if r.ContentLength > maxBody {
		return f, &http.MaxBytesError{Limit: maxBody}
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	parts, err := r.MultipartReader() // ParseMultipartForm would spill to disk
	if err != nil {
		return f, err
	}
	for len(f.fields) < 32 {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			// Only once the body is read to its end does the server notice a client leaving.
			_, err = io.Copy(io.Discard, r.Body)
			return f, err
		} else if err != nil {
			return f, err
		}
		data, err := io.ReadAll(part)
		switch {
		case err != nil:
			return f, err
		case part.FormName() == "file":
			f.name, f.file = part.FileName(), data
		case len(data) > maxField:
			return f, fmt.Errorf("a field may hold up to %d bytes", maxField)
		default:
			f.fields[part.FormName()] = string(data)
		}
	}
	return f, errors.New("the request has too many fields")
}

func refuse(w http.ResponseWriter, status int, why string) {
	sendJSON(w, status, map[string]string{"error": why})
}

func sendJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}
