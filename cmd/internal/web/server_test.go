package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
)

func start(t *testing.T, handlerFor func(port int) http.Handler) *httptest.Server {
	s := httptest.NewUnstartedServer(nil)
	s.Config.Handler = handlerFor(s.Listener.Addr().(*net.TCPAddr).Port)
	s.Start()
	t.Cleanup(s.Close)
	return s
}

func request(ctx context.Context, url string, fields ...string) *http.Request {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	_ = form.Close()
	r, _ := http.NewRequestWithContext(ctx, http.MethodPost, url, &body)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return r
}

func send(r *http.Request) (status int, body string) {
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func TestOnlyOurOwnPageIsServed(t *testing.T) {
	s := start(t, Handler)
	for _, c := range []struct {
		host, origin string
		want         int
	}{{"", "", 200}, {"", s.URL, 200}, {"", "http://other.example", 403}, {"", "null", 403}, {"other.example", "", 403}} {
		r := request(t.Context(), s.URL+"/api/queens", "size", "4")
		if r.Host = c.host; c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		if status, body := send(r); status != c.want {
			t.Errorf("%+v: %d %.80s", c, status, body)
		}
	}
}

func TestLimitsAndErrorsInWords(t *testing.T) {
	s := start(t, Handler)
	for want, call := range map[string][]string{
		"from 1 to 256":  {"tour", "width", "257", "height", "8"},
		"from 1 to 32":   {"queens", "size", "33"},
		"has no tour":    {"tour", "width", "4", "height", "4"},
		"hopeless":       {"tour", "width", "9", "height", "9", "method", "random"},
		"choose a pict":  {"encrypt", "seed", "1"},
		"type a seed":    {"report", "file", "x"},
		"not a PNG":      {"stages", "file", "x", "seed", "1"},
		"over the limit": {"decrypt", "file", "P5 9000 9000 255\n", "seed", "1"},
	} {
		if status, body := send(request(t.Context(), s.URL+"/api/"+call[0], call[1:]...)); status != 422 || !strings.Contains(body, want) {
			t.Errorf("%s: %d %s", want, status, body)
		}
	}
	for _, length := range []int64{maxBody + 1, -1} { // declared, and not
		r, w := request(t.Context(), "http://127.0.0.1:1/api/encrypt", "file", strings.Repeat("x", maxBody)), httptest.NewRecorder()
		r.ContentLength = length
		if Handler(1).ServeHTTP(w, r); w.Code != http.StatusRequestEntityTooLarge {
			t.Errorf("a large body: %d %s", w.Code, w.Body)
		}
	}
}

func TestWorkIsLimitedAndStopsWhenTheClientLeaves(t *testing.T) {
	started, stopped := make(chan bool), make(chan error)
	s := start(t, func(port int) http.Handler {
		return handler(port, map[string]work{"wait": func(ctx context.Context, _ form) (reply, error) {
			started <- true
			<-ctx.Done()
			stopped <- ctx.Err()
			return reply{}, ctx.Err()
		}})
	})
	ctx, leave := context.WithCancel(t.Context())
	for range maxAtOnce {
		go send(request(ctx, s.URL+"/api/wait", "a", "b"))
		<-started
	}
	if status, _ := send(request(ctx, s.URL+"/api/wait")); status != http.StatusTooManyRequests {
		t.Errorf("one request too many: %d", status)
	}
	leave()
	for range maxAtOnce {
		if err := <-stopped; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	}
}

func TestTheEmbeddedSampleIsTheSample(t *testing.T) {
	embedded, _ := static.ReadFile("static/sample.png")
	if original, err := os.ReadFile("../../../testdata/sample.png"); err != nil || !bytes.Equal(embedded, original) {
		t.Errorf("copy testdata/sample.png to static/ (%v)", err)
	}
}
