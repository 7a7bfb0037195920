package permute

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/knight"
	"example.com/scramble/permute/internal/fixture"
)

func planFor(t fixture.T, seed, scheme string, width, height int) *Plan {
	t.Helper()
	s, err := ParseScheme(scheme)
	fixture.Check(t, err)
	p, err := NewPlan(NewKey(seed), s, width, height)
	fixture.Check(t, err)
	fixture.Check(t, p.Prepare(context.Background()))
	return p
}

// pixelStages are those that a plan can be made of.
func pixelStages() []StageInfo {
	return slices.DeleteFunc(Stages(), func(stage StageInfo) bool { return stage.Alone })
}

func noise(n int) []byte {
	pix := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(pix)
	return pix
}

var (
	anySide      = rapid.OneOf(rapid.SampledFrom([]int{1, 2, 3, 4, 13, 97, 251, 401}), rapid.IntRange(1, 70))
	anyPixelSize = rapid.SampledFrom([]int{1, 2, 3, 4, 6, 8})
)

func drawScheme(t *rapid.T) string {
	items := []string{"same-tour", "per-channel"}
	for _, stage := range pixelStages() {
		items = append(items, stage.Name)
	}
	list := rapid.SliceOfN(rapid.SampledFrom(items), 1, 5).Draw(t, "stages")
	block := rapid.IntRange(1, 40).Draw(t, "block")
	return fmt.Sprint(strings.Join(list, ","), ",block=", block)
}

// runInParallel makes even the smallest image use all the jobs that it is given.
func runInParallel(t *testing.T) {
	usual := pixelsPerJob
	pixelsPerJob = 1
	t.Cleanup(func() { pixelsPerJob = usual })

	var ranges atomic.Int32
	c := canvas{Board: knight.Board{Width: 2, Height: 2}, jobs: 3}
	c.parallel(4, func(_, _ int) { ranges.Add(1) })
	if ranges.Load() != 3 {
		t.Fatalf("a 2×2 image ran as %d jobs, want 3", ranges.Load())
	}
}

func TestRoundTripForAnyJobs(t *testing.T) {
	runInParallel(t)
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		width := anySide.Draw(t, "width")
		height := anySide.Draw(t, "height")
		size := anyPixelSize.Draw(t, "pixel size")
		plan := planFor(t, rapid.String().Draw(t, "seed"), drawScheme(t), width, height)
		plain := noise(width * height * size)

		alone := Raster{Pix: bytes.Clone(plain), PixelSize: size, AlphaSize: size / 4}
		shared := Raster{Pix: bytes.Clone(plain), PixelSize: size, AlphaSize: size / 4}
		fixture.Check(t, plan.Apply(ctx, &alone, 1))
		fixture.Check(t, plan.Apply(ctx, &shared, rapid.IntRange(2, 9).Draw(t, "jobs")))
		if !bytes.Equal(alone.Pix, shared.Pix) {
			t.Fatal("the output depends on the jobs")
		}

		indexes, _ := plan.Indexes() // none, if the scheme changes values
		for i, from := range indexes {
			if !bytes.Equal(alone.Pix[i*size:][:size], plain[int(from)*size:][:size]) {
				t.Fatal("the indexes are not what Apply does")
			}
		}

		fixture.Check(t, plan.Invert(ctx, &shared, rapid.IntRange(2, 9).Draw(t, "jobs to invert")))
		if !bytes.Equal(shared.Pix, plain) {
			t.Fatal("the pixels do not come back")
		}
	})
}

// Passes over the pixels alternate between two buffers, so both an odd and an
// even number of them are tried.
func TestTheResultIsInTheCallersSlice(t *testing.T) {
	for _, scheme := range []string{"xor", "board", "board,board", "default"} {
		plan := planFor(t, "42", scheme, 20, 10)
		plain := noise(200)

		withSpare := Raster{Pix: bytes.Clone(plain), PixelSize: 1, Spare: make([]byte, 200)}
		fixture.Check(t, plan.Apply(t.Context(), &withSpare, 0))

		mine := bytes.Clone(plain)
		raster := Raster{Pix: mine, PixelSize: 1}
		fixture.Check(t, plan.Apply(t.Context(), &raster, 0))
		if !bytes.Equal(mine, withSpare.Pix) || bytes.Equal(mine, plain) {
			t.Errorf("%s: Apply left something else in the caller's slice", scheme)
		}
		fixture.Check(t, plan.Invert(t.Context(), &raster, 0))
		if !bytes.Equal(mine, plain) {
			t.Errorf("%s: Invert left something else in the caller's slice", scheme)
		}
	}
}

func TestTheZeroKeyIsRefused(t *testing.T) {
	if _, err := NewPlan(Key{}, Scheme{}, 8, 8); err == nil {
		t.Error("the zero key made a plan")
	}
}

// An endingContext ends when it has been asked so many times, which is part way
// through the work.
type endingContext struct {
	context.Context
	asked atomic.Int64
}

const questionsUntilTheEnd = 100

func (c *endingContext) Err() error {
	if c.asked.Add(1) > questionsUntilTheEnd {
		return context.Canceled
	}
	return nil
}

func TestPlanningStopsWithItsContext(t *testing.T) {
	for _, c := range []struct {
		scheme        string
		width, height int
	}{
		{scheme: "queens", width: 2, height: 100_000},
		{scheme: "board", width: 3, height: 100_000},
		{scheme: "board", width: 1000, height: 1000},
		{scheme: "grid", width: 4000, height: 4000},
		{scheme: "tiles", width: 32, height: 100_000},
	} {
		scheme, err := ParseScheme(c.scheme)
		fixture.Check(t, err)
		ctx := &endingContext{Context: t.Context()}
		plan, err := NewPlan(NewKey("42"), scheme, c.width, c.height)
		fixture.Check(t, err)
		err = plan.Prepare(ctx)
		if asked := ctx.asked.Load(); !errors.Is(err, context.Canceled) || asked > questionsUntilTheEnd+5 {
			t.Errorf("%+v: %v, after asking %d times", c, err, asked)
		}
	}
}

// The vectors show that leaving these queens out changes no pixel.
func TestASingleLineNeedsNoQueens(t *testing.T) {
	for _, plan := range []*Plan{planFor(t, "42", "queens", 1, 24_000_000), planFor(t, "42", "queens", 4_000_000, 1)} {
		if len(plan.moves) > 0 || len(plan.Parts()) > 0 {
			t.Errorf("%v has %d moves and %d placements", plan.size, len(plan.moves), len(plan.Parts()))
		}
	}
}

func TestTurningByStripsIsThePlainLoop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := knight.Board{Width: anySide.Draw(t, "width"), Height: anySide.Draw(t, "height")}
		m := turnMove{
			right: rapid.SliceOfN(rapid.Int32Range(0, int32(size.Width-1)), size.Height, size.Height).Draw(t, "right"),
			down:  rapid.SliceOfN(rapid.Int32Range(0, int32(size.Height-1)), size.Width, size.Width).Draw(t, "down"),
		}

		want := make([]int32, size.Area())
		for y := range size.Height {
			for x := range size.Width {
				toX := (x + int(m.right[y])) % size.Width
				toY := (y + int(m.down[toX])) % size.Height
				want[toY*size.Width+toX] = int32(y*size.Width + x)
			}
		}
		if !slices.Equal(trace(size, []move{m}), want) {
			t.Fatal("the two differ")
		}
	})
}

func TestFusingChangesNothing(t *testing.T) {
	for scheme, passes := range map[string]int{
		"blocks,grid":                         1,
		"grid,blocks":                         2,
		"blocks,grid,grid,blocks,blocks,grid": 4,
	} {
		plan := planFor(t, "42", scheme, 93, 70)
		var apart []move
		for place, stage := range plan.scheme.rows() {
			s := setting{key: NewKey("42"), scheme: plan.scheme, size: plan.size, name: stage.Name, place: place}
			moves, _, err := stage.build(t.Context(), s)
			fixture.Check(t, err)
			apart = append(apart, moves...)
		}
		if len(plan.moves) != passes {
			t.Errorf("%s takes %d passes, want %d", scheme, len(plan.moves), passes)
		}
		if !slices.Equal(trace(plan.size, plan.moves), trace(plan.size, apart)) {
			t.Errorf("%s: the fused moves differ from the stages' own", scheme)
		}
	}
}

func BenchmarkApply(b *testing.B) {
	const width, height, pixelSize = 6000, 4000, 3
	for _, scheme := range []string{"default", "queens", "blocks,grid", "board", "tiles"} {
		b.Run(scheme, func(b *testing.B) {
			plan := planFor(b, "42", scheme, width, height)
			pix := noise(width * height * pixelSize)
			r := Raster{Pix: pix, PixelSize: pixelSize, Spare: make([]byte, len(pix))}
			for b.Loop() {
				fixture.Check(b, plan.Apply(b.Context(), &r, 0))
			}
		})
	}
}

func BenchmarkNewPlan(b *testing.B) {
	for b.Loop() {
		planFor(b, "42", "default", 256, 256)
	}
}

func TestAPlanThatWasInterruptedCanBeUsed(t *testing.T) {
	plan, err := NewPlan(NewKey("42"), Scheme{}, 40, 30)
	fixture.Check(t, err)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := plan.Prepare(ended); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	got, err := plan.Indexes()
	fixture.Check(t, err)
	want, err := planFor(t, "42", "default", 40, 30).Indexes()
	fixture.Check(t, err)
	if !slices.Equal(got, want) {
		t.Error("the permutation is not that of a fresh plan")
	}
}

func TestPrintingAKeyHidesItsSeed(t *testing.T) {
	const seed = "correct horse"
	key := NewKey(seed)
	holder := struct{ key Key }{key} // fmt cannot call the methods of an unexported field
	secrets := []string{seed, fmt.Sprintf("%x", seed), fmt.Sprint(key.held().sum), fmt.Sprintf("%x", key.held().sum)}
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%x", "%d"} {
		printed := fmt.Sprintf(strings.Repeat(verb, 3), key, &key, holder)
		for _, secret := range secrets {
			if strings.Contains(printed, secret) {
				t.Errorf("%s prints %s", verb, printed)
			}
		}
	}
}
