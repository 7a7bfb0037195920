package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"time"

	"example.com/scramble/cmd/internal/page"
)

const (
	maxBody     = 64 << 20
	maxField    = 64 << 10
	maxFields   = 32
	maxDuration = time.Minute
)

// answer runs a job on a request's form, and sends its reply.
func answer(w http.ResponseWriter, r *http.Request, job page.Job) {
	ctx, cancel := context.WithTimeout(r.Context(), maxDuration)
	defer cancel()
	form, err := readForm(w, r)
	if err != nil {
		sendError(w, err)
		return
	}
	reply, err := job(ctx, form)
	switch {
	case err != nil:
		sendError(w, err)
	case reply.Value != nil:
		sendJSON(w, http.StatusOK, reply.Value)
	default:
		sendFile(w, reply)
	}
}

// readForm reads the parts one by one, because ParseMultipartForm would put a large file on disk.
func readForm(w http.ResponseWriter, r *http.Request) (page.Form, error) {
	if r.ContentLength > maxBody {
		return page.Form{}, &http.MaxBytesError{Limit: maxBody}
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	parts, err := r.MultipartReader()
	if err != nil {
		return page.Form{}, err
	}

	form := page.Form{Fields: map[string]string{}}
	for len(form.Fields) < maxFields {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			// Only once the body is read to its end does the server notice a client leaving.
			_, err = io.Copy(io.Discard, r.Body)
			return form, err
		}
		if err != nil {
			return page.Form{}, err
		}
		if err := readPart(&form, part); err != nil {
			return page.Form{}, err
		}
	}
	return page.Form{}, errors.New("the request has too many fields")
}

func readPart(form *page.Form, part *multipart.Part) error {
	data, err := io.ReadAll(part)
	switch {
	case err != nil:
		return err
	case part.FormName() == "file":
		form.FileName = part.FileName()
		form.File = data
	case len(data) > maxField:
		return fmt.Errorf("a field may hold up to %d bytes", maxField)
	default:
		form.Fields[part.FormName()] = string(data)
	}
	return nil
}

// sendFile sends the file as the body, and its name and notes in a header.
func sendFile(w http.ResponseWriter, reply page.Reply) {
	about, _ := json.Marshal(map[string]any{"name": reply.FileName, "notes": reply.Notes}) // strings always marshal
	w.Header().Set("Scramble-Result", url.PathEscape(string(about)))
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(reply.File) // a client that has left needs no answer
}

func sendError(w http.ResponseWriter, err error) {
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		why := fmt.Sprintf("the page takes files of up to %d MiB; use the command for larger ones", maxBody>>20)
		refuse(w, http.StatusRequestEntityTooLarge, why)
	case errors.Is(err, context.DeadlineExceeded):
		refuse(w, http.StatusUnprocessableEntity, "gave up after a minute; try something smaller, or use the command")
	default:
		refuse(w, http.StatusUnprocessableEntity, err.Error())
	}
}

func refuse(w http.ResponseWriter, status int, why string) {
	sendJSON(w, status, map[string]string{"error": why})
}

func sendJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a client that has left needs no answer
}
