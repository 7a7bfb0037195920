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

	"example.com/scramble/cmd/internal/page"
)

type fields = map[string]string

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start serves the page on a free port until the test ends, and returns its address.
func start(t *testing.T) string {
	s := httptest.NewUnstartedServer(nil)
	s.Config.Handler = Handler(s.Listener.Addr().(*net.TCPAddr).Port)
	s.Start()
	t.Cleanup(s.Close)
	return s.URL
}

func request(t *testing.T, url string, values fields) *http.Request {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, value := range values {
		check(t, form.WriteField(name, value))
	}
	check(t, form.Close())
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, &body)
	check(t, err)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return r
}

func send(r *http.Request) (status int, body string) {
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, string(text)
}

func TestOnlyOurOwnPageIsServed(t *testing.T) {
	url := start(t)
	for _, test := range []struct {
		host, origin string
		want         int
	}{
		{want: http.StatusOK},
		{origin: url, want: http.StatusOK},
		{origin: "http://other.example", want: http.StatusForbidden},
		{origin: "null", want: http.StatusForbidden},
		{host: "other.example", want: http.StatusForbidden},
	} {
		r := request(t, url+"/api/queens", fields{"size": "4"})
		r.Host = test.host
		if test.origin != "" {
			r.Header.Set("Origin", test.origin)
		}
		if status, body := send(r); status != test.want {
			t.Errorf("%+v: %d %.80s", test, status, body)
		}
	}
}

func TestEachRouteAnswersAnErrorAsJSON(t *testing.T) {
	url := start(t)
	for route, want := range map[string]string{
		"encrypt": `{"error":"choose a picture`,
		"decrypt": `{"error":"choose a picture`,
		"report":  `{"error":"choose a picture`,
		"stages":  `{"error":"choose a picture`,
		"tour":    `{"error":"the width must`,
		"queens":  `{"error":"the size must`,
	} {
		status, body := send(request(t, url+"/api/"+route, nil))
		if status != http.StatusUnprocessableEntity || !strings.HasPrefix(body, want) {
			t.Errorf("%s: %d %s", route, status, body)
		}
	}
}

func TestALargeBodyIsRefused(t *testing.T) {
	const undeclared = -1
	for _, length := range []int64{maxBody + 1, undeclared} {
		r := request(t, "/api/encrypt", fields{"file": strings.Repeat("x", maxBody)})
		r.ContentLength = length
		w := httptest.NewRecorder()
		routes(page.Jobs()).ServeHTTP(w, r)
		if w.Code != http.StatusRequestEntityTooLarge {
			t.Errorf("with a length of %d: %d %s", length, w.Code, w.Body)
		}
	}
}

func TestWorkIsLimitedAndStopsWhenTheClientLeaves(t *testing.T) {
	started := make(chan struct{})
	stopped := make(chan error)
	wait := func(ctx context.Context, _ page.Form) (page.Reply, error) {
		started <- struct{}{}
		<-ctx.Done()
		stopped <- ctx.Err()
		return page.Reply{}, ctx.Err()
	}
	s := httptest.NewServer(routes(map[string]page.Job{"wait": wait}))
	defer s.Close()

	ctx, leave := context.WithCancel(t.Context())
	for range maxJobsAtOnce {
		go send(request(t, s.URL+"/api/wait", fields{"a": "b"}).WithContext(ctx))
		<-started
	}
	if status, _ := send(request(t, s.URL+"/api/wait", nil)); status != http.StatusTooManyRequests {
		t.Errorf("one request too many: %d", status)
	}
	leave()
	for range maxJobsAtOnce {
		if err := <-stopped; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	}
}

func TestTheEmbeddedSampleIsTheSample(t *testing.T) {
	embedded, err := static.ReadFile("static/sample.png")
	check(t, err)
	original, err := os.ReadFile("../../../testdata/sample.png")
	check(t, err)
	if !bytes.Equal(embedded, original) {
		t.Error("copy testdata/sample.png to static/")
	}
}
