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
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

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

func TestTheBrowserIsToldToGuardThePage(t *testing.T) {
	response, err := http.Get(start(t))
	check(t, err)
	defer response.Body.Close()
	for name, want := range map[string]string{
		"Content-Security-Policy": "default-src 'self'",
		"X-Content-Type-Options":  "nosniff",
		"Cache-Control":           "no-store",
	} {
		if got := response.Header.Get(name); !strings.Contains(got, want) {
			t.Errorf("%s is %q", name, got)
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

func TestEachLimitOfAFormHoldsByItself(t *testing.T) {
	const maxFile = 2 * maxField
	filled := func(size int) string { return strings.Repeat("x", size) }
	many := fields{}
	for i := range maxFields + 1 {
		many[strconv.Itoa(i)] = ""
	}
	declared := request(t, "/", nil)
	declared.ContentLength = maxFile + roomForFields + 1
	undeclared := request(t, "/", nil)
	undeclared.ContentLength = -1
	undeclared.Body = io.NopCloser(io.MultiReader(undeclared.Body, strings.NewReader(filled(maxFile+roomForFields))))

	for name, test := range map[string]struct {
		request *http.Request
		want    string
	}{
		"a long body":  {request: undeclared, want: "too large"},
		"a long claim": {request: declared, want: "too large"},
		"a long file":  {request: request(t, "/", fields{"file": filled(maxFile + 1)}), want: "too large"},
		"a long seed":  {request: request(t, "/", fields{"seed": filled(maxField + 1)}), want: "may hold up to"},
		"many fields":  {request: request(t, "/", many), want: "too many fields"},
	} {
		_, err := readForm(httptest.NewRecorder(), test.request, maxFile)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestALargeBodyIsRefused(t *testing.T) {
	r := request(t, "/api/encrypt", nil)
	r.ContentLength = page.MaxBytes("encrypt") + roomForFields + 1
	w := httptest.NewRecorder()
	routes(page.Jobs()).ServeHTTP(w, r)
	if w.Code != http.StatusRequestEntityTooLarge {
		t.Errorf("%d %s", w.Code, w.Body)
	}
}

// The bubble's clock jumps ahead whenever all wait.
func TestALongJobIsEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		long := func(ctx context.Context, _ page.Form) (page.Reply, error) {
			time.Sleep(2 * maxDuration)
			return page.Reply{}, ctx.Err()
		}
		w := httptest.NewRecorder()
		routes(map[string]page.Job{"long": long}).ServeHTTP(w, request(t, "/api/long", nil))
		if !strings.Contains(w.Body.String(), "gave up after a minute") {
			t.Errorf("%d %s", w.Code, w.Body)
		}
	})
}

// A slowClient takes nothing of its reply until its context ends.
type slowClient struct {
	http.ResponseWriter
	ctx context.Context
}

func (c slowClient) Write([]byte) (int, error) {
	<-c.ctx.Done()
	return 0, c.ctx.Err()
}

func TestAClientThatIsSlowToTakeItsReplyHoldsNoSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		handler := routes(page.Jobs())
		for range maxJobsAtOnce {
			client := slowClient{ResponseWriter: httptest.NewRecorder(), ctx: t.Context()}
			go handler.ServeHTTP(client, request(t, "/api/choices", nil))
		}
		synctest.Wait()
		w := httptest.NewRecorder()
		handler.ServeHTTP(w, request(t, "/api/choices", nil))
		if w.Code != http.StatusOK {
			t.Errorf("%d %s", w.Code, w.Body)
		}
	})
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
	s := httptest.NewServer(routes(map[string]page.Job{"wait": wait, "choices": page.Jobs()["choices"]}))
	defer s.Close()

	ctx, leave := context.WithCancel(t.Context())
	for range maxJobsAtOnce {
		go send(request(t, s.URL+"/api/wait", fields{"a": "b"}).WithContext(ctx))
		<-started
	}
	if status, _ := send(request(t, s.URL+"/api/choices", nil)); status != http.StatusTooManyRequests {
		t.Errorf("one request too many: %d", status)
	}
	leave()
	for range maxJobsAtOnce {
		if err := <-stopped; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	}
}

// withDeafJobs runs a test against jobs that never look at their context, as a decoder in the middle
// of a file does not. abandon starts one such job, and has its client leave. status tries another job.
func withDeafJobs(t *testing.T, test func(t *testing.T, abandon func(), status func() int)) {
	synctest.Test(t, func(t *testing.T) {
		finish := make(chan struct{})
		defer close(finish)
		handler := routes(map[string]page.Job{
			"deaf": func(context.Context, page.Form) (page.Reply, error) {
				<-finish
				return page.Reply{}, nil
			},
			"choices": page.Jobs()["choices"],
		})
		abandon := func() {
			ctx, leave := context.WithCancel(t.Context())
			go handler.ServeHTTP(httptest.NewRecorder(), request(t, "/api/deaf", nil).WithContext(ctx))
			synctest.Wait()
			leave()
			synctest.Wait()
		}
		status := func() int {
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, request(t, "/api/choices", nil))
			return w.Code
		}
		test(t, abandon, status)
	})
}

func TestASlotIsFreedWhenItsClientLeaves(t *testing.T) {
	withDeafJobs(t, func(t *testing.T, abandon func(), status func() int) {
		for range maxJobsAtOnce {
			abandon()
		}
		if got := status(); got != http.StatusOK {
			t.Errorf("with every client gone, a job gets the status %d", got)
		}
	})
}

func TestAbandonedJobsAreLimited(t *testing.T) {
	withDeafJobs(t, func(t *testing.T, abandon func(), status func() int) {
		for range maxJobsWithLeavers {
			abandon()
		}
		if got := status(); got != http.StatusTooManyRequests {
			t.Errorf("one job too many gets the status %d", got)
		}
	})
}

func TestAStalledUploadIsEnded(t *testing.T) {
	usual := maxStall
	maxStall = 50 * time.Millisecond
	t.Cleanup(func() { maxStall = usual })

	// The client gives up at last, so that a server that waits for ever fails the test.
	patience, giveUp := context.WithTimeout(t.Context(), 30*time.Second)
	defer giveUp()
	r := request(t, start(t)+"/api/encrypt", nil)
	r.Body = io.NopCloser(io.MultiReader(strings.NewReader("--"), stalledReader{patience}))
	r.ContentLength = 1000
	if status, text := send(r); status != http.StatusRequestTimeout {
		t.Errorf("%d %s", status, text)
	}
}

// A stalledReader brings nothing until its context ends.
type stalledReader struct{ context.Context }

func (r stalledReader) Read([]byte) (int, error) {
	<-r.Done()
	return 0, io.EOF
}

func TestWhatThePageMakesIsNotTooLargeForIt(t *testing.T) {
	r := request(t, "/api/decrypt", fields{"seed": "1", "file": strings.Repeat("x", 72_000_000)})
	w := httptest.NewRecorder()
	routes(page.Jobs()).ServeHTTP(w, r)
	if !strings.Contains(w.Body.String(), "no scrambled picture") {
		t.Errorf("%d %s", w.Code, w.Body)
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

func TestAFieldThatIsGivenTwiceIsRefused(t *testing.T) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, region := range []string{"0,0,9x9", "20,20,9x9"} {
		check(t, form.WriteField("regions", region))
	}
	check(t, form.Close())
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, start(t)+"/api/encrypt", &body)
	check(t, err)
	r.Header.Set("Content-Type", form.FormDataContentType())
	if status, answer := send(r); status != http.StatusUnprocessableEntity || !strings.Contains(answer, "given twice") {
		t.Errorf("got %d, %s", status, answer)
	}
}
