package draw

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/gif"
	"image/png"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

// words returns the text of an SVG, which must be well-formed.
func words(t *testing.T, svg []byte) (text string) {
	for d := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return text
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok {
			text += string(data)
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
	for _, b := range []knight.Board{{Width: 1, Height: 1}, {Width: 3, Height: 70}, {Width: 5000, Height: 3}} {
		if testing.Short() && b.Area() > 1 {
			continue
		}
		var s *Scene
		_, err := knight.Search{Goal: knight.Goal{Board: b}}.Run(t.Context(), func(w knight.Walk) error {
			s = Tour(w)
			return nil
		})
		var still, moving bytes.Buffer
		if err := errors.Join(err, s.PNG(&still), s.GIF(&moving)); err != nil {
			t.Fatal(err)
		}
		m, err1 := png.Decode(&still)
		g, err2 := gif.DecodeAll(&moving)
		if err := errors.Join(err1, err2); err != nil || m.Bounds().Dx() != 2*int(s.Width) || len(g.Image) != min(s.Steps, 200) || !strings.Contains(words(t, s.SVG()), b.String()) {
			t.Errorf("%v: %v", b, err)
		}
	}
}

func TestALongSearchIsThinned(t *testing.T) {
	var r Recording
	result, err := queens.Solver{Size: 20, Method: queens.Random, Observe: r.Observe}.Solve(t.Context(), rand.New(rand.NewPCG(1, 1)))
	if s := r.Animation(result); err != nil || s.Steps < 100 || s.Steps > 200 || r.moments[len(r.moments)-1].Number < 9800 {
		t.Errorf("%d steps, %v", s.Steps, err)
	}
}
