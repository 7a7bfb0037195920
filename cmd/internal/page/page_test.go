package page

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/keycost"
	"example.com/scramble/permute"
)

func init() {
	keycost.Lower()
}

type fields = map[string]string

const picture = "P5 4 3 255\nabcdefghijkl"

func do(t *testing.T, job string, f Form) Reply {
	t.Helper()
	reply, err := Jobs()[job](t.Context(), f)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestAPictureComesBack(t *testing.T) {
	form := Form{FileName: "a.pgm", File: []byte(picture), Fields: fields{"seed": "42", "scheme": "board,xor"}}
	scrambled := do(t, "encrypt", form)

	form = Form{FileName: scrambled.FileName, File: scrambled.File, Fields: fields{"seed": "42"}}
	restored := do(t, "decrypt", form)
	m, err := imgio.Decode(bytes.NewReader(restored.File), nil)
	if err != nil {
		t.Fatal(err)
	}
	if scrambled.FileName != "a.scrambled.png" || restored.FileName != "a.restored.png" {
		t.Errorf("the names are %s and %s", scrambled.FileName, restored.FileName)
	}
	if string(m.Pix()) != "abcdefghijkl" {
		t.Errorf("the pixels are %q", m.Pix())
	}

	form.Fields["seed"] = "43"
	_, err = Jobs()["decrypt"](t.Context(), form)
	if err == nil || !strings.Contains(err.Error(), "type the very seed") {
		t.Errorf("with a wrong seed: %v", err)
	}
}

// plainJPEG returns a small JPEG of a ramp.
func plainJPEG(t *testing.T) []byte {
	t.Helper()
	ramp := image.NewGray(image.Rect(0, 0, 64, 48))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i / 16)
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, ramp, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAJPEGComesBackAsTheSameFile(t *testing.T) {
	form := Form{FileName: "a.jpeg", File: plainJPEG(t), Fields: fields{"seed": "42", "scheme": "dct"}}
	scrambled := do(t, "encrypt", form)
	restored := do(t, "decrypt", Form{FileName: scrambled.FileName, File: scrambled.File, Fields: form.Fields})
	if scrambled.FileName != "a.scrambled.jpg" || restored.FileName != "a.restored.jpg" {
		t.Errorf("the names are %s and %s", scrambled.FileName, restored.FileName)
	}
	if !bytes.Equal(restored.File, form.File) {
		t.Error("the file did not come back")
	}
	views := do(t, "stages", form).Value.([]stageView)
	if views[0].Picture == views[1].Picture {
		t.Error("the stage shows the original")
	}
}

func TestASealedFileComesBack(t *testing.T) {
	form := Form{FileName: "a.txt", File: []byte("hello"), Fields: fields{"seed": "42", "seal": "yes"}}
	sealed := do(t, "encrypt", form)
	if !slices.Contains(sealed.Notes, seed.WeakWarning) {
		t.Errorf("no warning of a weak seed in %q", sealed.Notes)
	}
	opened := do(t, "decrypt", Form{FileName: sealed.FileName, File: sealed.File, Fields: form.Fields})
	if opened.FileName != "a.restored.txt" || string(opened.File) != "hello" {
		t.Errorf("%s holds %q", opened.FileName, opened.File)
	}
}

func TestEveryStageIsOfferedAndShown(t *testing.T) {
	offered := do(t, "choices", Form{}).Value.(choices).Stages
	stages := slices.DeleteFunc(permute.Stages(), func(s permute.StageInfo) bool { return s.Alone })
	if len(offered) != len(stages) {
		t.Errorf("%d stages are offered, of %d", len(offered), len(stages))
	}
	photo := plainJPEG(t)                    // Every stage takes a JPEG.
	for _, stage := range permute.Stages() { // A mode can still be typed.
		form := Form{File: photo, Fields: fields{"seed": "42", "scheme": stage.Name}}
		if stage.Name == "region" {
			form.Fields["regions"] = "0,0,16x16"
		}
		views := do(t, "stages", form).Value.([]stageView)
		if len(views) != 2 || views[0].Name != "original" || views[1].Name != stage.Name {
			t.Errorf("%s is not shown after the original", stage.Name)
		}
		if stage.Summary == "" {
			t.Errorf("%s has no summary", stage.Name)
		}
	}
}

func TestBoards(t *testing.T) {
	form := Form{Fields: fields{"width": "5", "height": "6", "seed": "7"}}
	tour := do(t, "tour", form).Value.(film)
	if tour.Steps != 30 || !strings.HasSuffix(tour.Summary, "with seed 7.") || !strings.HasSuffix(tour.Log, "\r\n") {
		t.Errorf("%d steps, summary %q, log %q", tour.Steps, tour.Summary, tour.Log)
	}
	placed := do(t, "queens", Form{Fields: fields{"size": "8", "seed": "7"}}).Value.(film)
	if !strings.HasPrefix(placed.Summary, "Solved") {
		t.Error(placed.Summary)
	}
}

func TestLimitsAndErrorsInWords(t *testing.T) {
	for _, test := range []struct {
		job    string
		fields fields
		file   string
		want   string
	}{
		{job: "tour", fields: fields{"width": "257", "height": "8"}, want: "from 1 to 256"},
		{job: "tour", fields: fields{"width": "4", "height": "4"}, want: "has no tour"},
		{job: "tour", fields: fields{"width": "9", "height": "9", "method": "random"}, want: "hopeless"},
		{job: "tour", fields: fields{"width": "3", "height": "20", "method": "random"}, want: "hopeless"},
		{job: "queens", fields: fields{"size": "33"}, want: "from 1 to 32"},
		{job: "encrypt", fields: fields{"seed": "1"}, want: "choose a picture"},
		{job: "encrypt", fields: fields{"seed": "1", "scheme": "rooks"}, file: picture, want: "rooks"},
		{job: "encrypt", fields: fields{"seed": "1", "scheme": "dct"}, file: picture, want: "choose “Exact”"},
		{job: "encrypt", fields: fields{"seed": "1"}, file: "P5 9000 9000 255\n", want: "“Really secret” takes it"},
		{job: "inspect", file: "P5 8160 6144 255\n", want: "damaged"}, // So it is not too large.
		{job: "inspect", fields: fields{"study": "yes"}, file: "x", want: "choose a PNG"},
		{job: "decrypt", fields: fields{"seed": "1"}, file: "x", want: "ask for the PNG or JPEG"},
		{job: "report", file: picture, want: "type a seed"},
		{job: "stages", fields: fields{"seed": "1"}, file: "x", want: "choose a PNG"},
		{job: "decrypt", fields: fields{"seed": "1"}, file: "P5 9000 9000 255\n", want: "run scramble decrypt"},
	} {
		form := Form{Fields: test.fields}
		if test.file != "" {
			form.File = []byte(test.file)
		}
		_, err := Jobs()[test.job](t.Context(), form)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.job, err, test.want)
		}
	}
}

func TestASearchThatGivesUpKeepsItsLog(t *testing.T) {
	// The search is stopped as by the server's time limit, after its first round of walks.
	ctx := &limitedContext{Context: t.Context()}
	form := Form{Fields: fields{"width": "8", "height": "8", "method": "random", "closed": "on", "seed": "1"}}
	_, err := findTour(ctx, form)
	refusal := AsRefusal(err)
	if refusal.Film == nil || !refusal.Film.Failed || !strings.HasPrefix(refusal.Film.Log, "Iteration # ") {
		t.Errorf("%v has no log", err)
	}
}

// A limitedContext has run out when it is asked for the second time.
type limitedContext struct {
	context.Context
	asked int
}

func (c *limitedContext) Err() error {
	c.asked++
	if c.asked > 1 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestCountersCountRealMoves(t *testing.T) {
	form := Form{Fields: fields{"width": "40", "height": "40", "method": "tiled", "seed": "1"}}
	tour := do(t, "tour", form).Value.(film)
	shown := 0
	for _, counter := range tour.Counters {
		var move, skipped int
		var square string
		_, err := fmt.Sscanf(counter, "Move %d of 1600: %s (%d", &move, &square, &skipped)
		if err != nil || move != shown+skipped+1 {
			t.Fatalf("%q follows move %d: %v", counter, shown, err)
		}
		shown = move
	}
	if shown != 1600 || len(tour.Counters) != tour.Steps {
		t.Errorf("%d counters for %d steps end at move %d", len(tour.Counters), tour.Steps, shown)
	}
}
