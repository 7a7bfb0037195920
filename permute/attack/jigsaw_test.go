package attack

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
)

// waves returns a smooth picture with a little grain, in which no two places look alike.
func waves(width, height int, rng *rand.Rand) *imgio.Image {
	m := imgio.New(width, height, rgb8)
	for i := range width * height {
		x, y := float64(i%width), float64(i/width)
		heights := []float64{math.Sin(x/17 + y/41), math.Sin(y/13 - x/37), math.Sin(x * y / 900)}
		for channel, h := range heights {
			m.Pix()[3*i+channel] = byte(125 + 120*h + 4*rng.Float64())
		}
	}
	return m
}

// shuffleBlocks returns a copy of m that has block homes[i] at place i.
func shuffleBlocks(m *imgio.Image, block int, homes []int) *imgio.Image {
	columns := m.Width / block
	square := func(i int) image.Rectangle {
		return image.Rect(0, 0, block, block).Add(image.Pt(i%columns*block, i/columns*block))
	}
	source := m.Std(0)
	shuffled := m.Std(0).(draw.Image)
	for place, home := range homes {
		draw.Draw(shuffled, square(place), source, square(home).Min, draw.Src)
	}
	out, _ := imgio.FromStd(shuffled).Convert(m.Layout)
	return out
}

func TestJigsawRestoresASmoothPicture(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, test := range []struct{ width, height, block int }{
		{width: 96, height: 96, block: 8},
		{width: 133, height: 70, block: 16}, // leaves a strip on two sides
		{width: 12, height: 120, block: 12}, // one column
		{width: 120, height: 12, block: 12}, // one row
		{width: 9, height: 9, block: 9},     // one piece
	} {
		plain := waves(test.width, test.height, rng)
		homes := rng.Perm((test.width / test.block) * (test.height / test.block))
		puzzle := shuffleBlocks(plain, test.block, homes)
		if len(homes) > 1 && bytes.Equal(puzzle.Pix(), plain.Pix()) {
			t.Fatalf("%+v: the puzzle is already solved", test)
		}

		solved, order, err := Jigsaw(t.Context(), puzzle, test.block)
		fixture.Check(t, err)
		if !bytes.Equal(solved.Pix(), plain.Pix()) {
			t.Errorf("%+v: the picture is not restored", test)
		}
		for piece, home := range homes {
			if int(order[home]) != piece {
				t.Fatalf("%+v: place %d holds piece %d, want %d", test, home, order[home], piece)
			}
		}
	}
}

func TestJigsawUsesEachPieceOnceWhenAllFitAlike(t *testing.T) {
	_, order, err := Jigsaw(t.Context(), imgio.New(20, 12, grey8), 4)
	fixture.Check(t, err)
	used := map[int32]bool{}
	for _, piece := range order {
		used[piece] = true
	}
	if len(order) != 15 || len(used) != 15 {
		t.Errorf("the order of 15 pieces is %v", order)
	}
}

func TestJigsawRefuses(t *testing.T) {
	still := imgio.New(130, 130, grey8)
	animation := still.Clone()
	animation.Frames = append(animation.Frames, animation.Frames[0])
	for want, test := range map[string]struct {
		image *imgio.Image
		block int
	}{
		"not 1":       {image: still, block: 1},
		"not 131":     {image: still, block: 131},
		"4225 pieces": {image: still, block: 2},
		"2 frames":    {image: animation, block: 65},
	} {
		_, _, err := Jigsaw(t.Context(), test.image, test.block)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := Jigsaw(ctx, still, 65); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}
