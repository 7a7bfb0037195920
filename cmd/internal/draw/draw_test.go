package draw

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/gif"
	"image/png"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/internal/slow"
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// words returns the text of an SVG, which must be well-formed.
func words(t *testing.T, svg []byte) string {
	t.Helper()
	var text strings.Builder
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		}
		if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text.Write(data)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const name = `<b>&".png`
	s := newScene(100, 100, name)
	s.heading(10, 10, name, "\x00")
	if n := strings.Count(words(t, s.SVG()), name); n != 2 {
		t.Errorf("the name appears %d times", n)
	}
}

func TestToursOfEverySizeAreDrawn(t *testing.T) {
	boards := []knight.Board{{Width: 1, Height: 1}, {Width: 3, Height: 70}, {Width: 5000, Height: 3}}
	if !slow.On() {
		boards = boards[:1]
	}
	for _, b := range boards {
		t.Run(b.String(), func(t *testing.T) {
			var s *Scene
			search := knight.Search{Goal: knight.Goal{Board: b}}
			_, err := search.Run(t.Context(), func(w knight.Walk) error {
				s = Tour(w)
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(words(t, s.SVG()), b.String()) {
				t.Error("the SVG does not name the board")
			}
			checkPNG(t, s)
			checkGIF(t, s)
		})
	}
}

func checkPNG(t *testing.T, s *Scene) {
	var file bytes.Buffer
	if err := s.PNG(&file); err != nil {
		t.Fatal(err)
	}
	still, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := still.Bounds().Dx(), 2*int(s.Width); got != want {
		t.Errorf("the PNG is %d pixels wide, want %d", got, want)
	}
}

func checkGIF(t *testing.T, s *Scene) {
	var file bytes.Buffer
	if err := s.GIF(&file); err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := len(animation.Image), min(s.Steps, 200); got != want {
		t.Errorf("the GIF has %d frames, want %d", got, want)
	}
}

func TestALongSearchIsThinned(t *testing.T) {
	var recording Recording
	solver := queens.Solver{Size: 20, Method: queens.Random, Observe: recording.Observe}
	result, err := solver.Solve(t.Context(), rand.New(rand.NewPCG(1, 1)))
	if err != nil {
		t.Fatal(err)
	}
	if steps := recording.Animation(result).Steps; steps < 100 || steps > 200 {
		t.Errorf("the animation has %d steps, want 100 to 200", steps)
	}
	if last := recording.moments[len(recording.moments)-1]; last.Number < 9800 {
		t.Errorf("the recording ends at step %d of %d", last.Number, result.Steps)
	}
}

func TestAToweringValueIsCutOff(t *testing.T) {
	counts := slices.Repeat([]int{100}, levels)
	if top := readableTop(counts); top != 100 {
		t.Errorf("a flat histogram reaches to %d", top)
	}
	counts[255] = 50_000
	if top := readableTop(counts); top != 200 {
		t.Errorf("a histogram with a white ground reaches to %d", top)
	}
}

func TestALongCurveKeepsItsExtremes(t *testing.T) {
	var curve ConflictCurve
	for number := range 100_000 {
		curve.Observe(queens.Step{Trial: 1, Number: number, Conflicts: int64(5 + number%2)}, nil)
	}
	curve.Observe(queens.Step{Trial: 2, Conflicts: 9}, nil)
	last := curve.spans[len(curve.spans)-1]
	if len(curve.spans) > 1024 || last != (conflictSpan{least: 5, most: 9, restarts: true}) {
		t.Errorf("%d spans end in %+v", len(curve.spans), last)
	}
}
