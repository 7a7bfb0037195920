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
	"os"
	"time"

	"example.com/scramble/cmd/internal/page"
)

const (
	roomForFields = 16 << 20 // beside the file; a key of tours is the largest
	maxField      = 64 << 10
	maxFields     = 32
	maxDuration   = time.Minute
)

// maxStall is how long an upload may bring nothing. Tests shorten it.
var maxStall = 5 * time.Second

// answer runs a job on a request's form, and sends its reply.
func answer(w http.ResponseWriter, r *http.Request, name string, job page.Job) {
	form, err := readForm(w, r, page.MaxBytes(name))
	if err != nil {
		sendError(w, name, err)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), maxDuration)
	defer cancel()
	if form.Fields["progress"] != "" {
		answerInLines(ctx, w, job, form)
		return
	}
	reply, err := job(ctx, form)
	switch {
	case err != nil:
		sendError(w, name, err)
	case reply.Value != nil:
		sendJSON(w, http.StatusOK, reply.Value)
	default:
		sendFile(w, reply)
	}
}

// answerInLines sends a line of JSON for each word of progress, and one for the value or the refusal.
func answerInLines(ctx context.Context, w http.ResponseWriter, job page.Job, form page.Form) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	send := func(kind string, value any) {
		// A client that has left needs no answer.
		_ = json.NewEncoder(w).Encode(map[string]any{kind: value})
		_ = http.NewResponseController(w).Flush()
	}
	form.Progress = func(text string) { send("progress", text) }
	reply, err := job(ctx, form)
	if err != nil {
		send("refusal", refusalFor(err))
		return
	}
	send("value", reply.Value)
}

// A watchedBody fails if its client stalls.
type watchedBody struct {
	io.ReadCloser
	connection *http.ResponseController
}

func (b watchedBody) Read(data []byte) (int, error) {
	_ = b.connection.SetReadDeadline(time.Now().Add(maxStall)) // Only a test's recorder has no deadlines.
	n, err := b.ReadCloser.Read(data)
	if errors.Is(err, io.EOF) {
		_ = b.connection.SetReadDeadline(time.Time{}) // From here on, silence is the client waiting.
	}
	return n, err
}

// readForm reads the parts one by one, because ParseMultipartForm would put a large file on disk.
func readForm(w http.ResponseWriter, r *http.Request, maxFile int64) (page.Form, error) {
	maxBody := maxFile + roomForFields
	if r.ContentLength > maxBody {
		return page.Form{}, &http.MaxBytesError{Limit: maxBody}
	}
	r.Body = http.MaxBytesReader(w, watchedBody{ReadCloser: r.Body, connection: http.NewResponseController(w)}, maxBody)
	parts, err := r.MultipartReader()
	if err != nil {
		return page.Form{}, err
	}

	form := page.Form{Fields: map[string]string{}}
	given := map[string]bool{}
	for range maxFields {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			// Only once the body is read to its end does the server notice a client leaving.
			_, err = io.Copy(io.Discard, r.Body)
			return form, err
		}
		if err != nil {
			return page.Form{}, err
		}
		// Keeping only one of two would leave something undone, and nobody would be told.
		if name := part.FormName(); given[name] {
			return page.Form{}, fmt.Errorf("the field %.40q is given twice; give it once, with semicolons between regions", name)
		}
		given[part.FormName()] = true
		if err := readPart(&form, part, maxFile); err != nil {
			return page.Form{}, err
		}
	}
	return page.Form{}, errors.New("the request has too many fields")
}

func readPart(form *page.Form, part *multipart.Part, maxFile int64) error {
	data, err := io.ReadAll(part)
	switch {
	case err != nil:
		return err
	case int64(len(data)) > maxFile:
		return &http.MaxBytesError{Limit: maxFile}
	case part.FormName() == "tours":
		form.Tours = data
	case part.FormName() == "plain":
		form.Plain = data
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

// sendFile sends the file as the body, and what there is to say of it in a header.
func sendFile(w http.ResponseWriter, reply page.Reply) {
	about, _ := json.Marshal(reply.About) // strings always marshal
	w.Header().Set("Scramble-Result", url.PathEscape(string(about)))
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(reply.File) // a client that has left needs no answer
}

func sendError(w http.ResponseWriter, job string, err error) {
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		refuse(w, http.StatusRequestEntityTooLarge, page.TooLarge(job))
	case errors.Is(err, os.ErrDeadlineExceeded):
		refuse(w, http.StatusRequestTimeout, "the upload stalled; try again")
	default:
		sendJSON(w, http.StatusUnprocessableEntity, refusalFor(err))
	}
}

func refusalFor(err error) *page.Refusal {
	if errors.Is(err, context.DeadlineExceeded) {
		return &page.Refusal{Message: "gave up after a minute; try something smaller, or use the command"}
	}
	return page.AsRefusal(err)
}

func refuse(w http.ResponseWriter, status int, why string) {
	sendJSON(w, status, page.Refusal{Message: why})
}

func sendJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // a client that has left needs no answer
}
