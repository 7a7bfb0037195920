package attack

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/fixture"
)

var key = permute.NewKey("42")

func scrambled(t *testing.T, m *imgio.Image, stages string) *imgio.Image {
	scheme, err := permute.ParseScheme(stages)
	fixture.Check(t, err)
	m, err = envelope.Apply(t.Context(), m, key, scheme)
	fixture.Check(t, err)
	return m
}

func TestProbesAreFewest(t *testing.T) {
	for size, want := range map[[2]int]int{{1, 1}: 1, {16, 16}: 1, {257, 1}: 2, {256, 256}: 2, {257, 256}: 3, {512, 512}: 3} {
		if got := len(Probes(size[0], size[1])); got != want {
			t.Errorf("%v: %d probes, want %d", size, got, want)
		}
	}
}

func TestChosenRestoresEveryPixel(t *testing.T) {
	plain := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	for _, stages := range []string{"blocks", "grid", "board", "queens", "default", "blocks,block=5,same-tour", "default,xor"} {
		probes := Probes(256, 256)
		for i, p := range probes {
			probes[i] = scrambled(t, p, stages)
		}
		got, err := Chosen(scrambled(t, plain, stages), probes)
		if stages == "default,xor" && err == nil || stages != "default,xor" && (err != nil || !bytes.Equal(got.Pix(), plain.Pix())) {
			t.Errorf("%s: %v", stages, err)
		}
	}
}

func TestKnownStatesATrueShare(t *testing.T) {
	var photos []*imgio.Image
	for _, name := range fixture.Photos {
		photos = append(photos, imgio.FromStd(imaging.Resize(fixture.Photo(t, name).Std(0), 400, 400, imaging.Linear)))
	}
	victim := photos[0]
	var pairs []Pair
	for _, m := range photos[1:] {
		pairs = append(pairs, Pair{m, scrambled(t, m, "default")})
		got, certain, err := Known(scrambled(t, victim, "default"), pairs)
		fixture.Check(t, err)

		// A pixel is determined if the victim has one colour wherever the plain images agree with it.
		signature := func(i int32) (s string) {
			for _, p := range pairs {
				s += string(pixel(p.Plain, i))
			}
			return s
		}
		colours, mixed, determined := map[string][]byte{}, map[string]bool{}, 0
		for i := range int32(400 * 400) {
			if seen := colours[signature(i)]; seen != nil && !bytes.Equal(seen, pixel(victim, i)) {
				mixed[signature(i)] = true
			}
			colours[signature(i)] = pixel(victim, i)
		}
		for i := range int32(400 * 400) {
			if mixed[signature(i)] {
				continue
			}
			if determined++; !bytes.Equal(pixel(got, i), pixel(victim, i)) {
				t.Fatal("a determined pixel is wrong")
			}
		}
		t.Logf("%d pairs: %.1f%% certain", len(pairs), float64(certain)/1600)
		if certain != determined || len(pairs) == 3 && certain < 400*400*8/10 {
			t.Errorf("%d pairs: states %d, determines %d", len(pairs), certain, determined)
		}
	}
}

// With -v this prints the figures in docs/lab.md.
func TestJigsaw(t *testing.T) {
	photo := fixture.Photo(t, "astronaut.png")
	for _, block := range []int{32, 16, 8} {
		if testing.Short() && block < 32 {
			break
		}
		stages, side := fmt.Sprint("grid,block=", block), 512/block
		_, order, err := Jigsaw(t.Context(), scrambled(t, photo, stages), block)
		fixture.Check(t, err)
		scheme, _ := permute.ParseScheme(stages)
		plan, _ := permute.NewPlan(key, scheme, 512, 512)
		home := func(x, y int) [2]int {
			s := plan.Parts()[0].Tour.Board.Square(plan.Parts()[0].Tour.Squares[order[y*side+x]])
			return [2]int{s.X - x, s.Y - y}
		}
		right := 0
		for a := range side {
			for b := range side - 1 {
				for _, same := range []bool{home(a, b) == home(a, b+1), home(b, a) == home(b+1, a)} {
					if same {
						right++
					}
				}
			}
		}
		share := 100 * float64(right) / float64(2*side*(side-1))
		if t.Logf("block %d: %.1f%% of neighbours right", block, share); share < map[int]float64{32: 85, 16: 75, 8: 25}[block] {
			t.Fail()
		}
	}
}

func ExampleChosen() {
	// The owner scrambles whatever is handed over, with a key that we never see.
	owner := func(m *imgio.Image) *imgio.Image {
		m, _ = envelope.Apply(context.Background(), m, permute.NewKey("secret"), permute.Scheme{})
		return m
	}
	message := imgio.New(7, 2, imgio.Layout{Color: imgio.Gray, Depth: 8})
	copy(message.Pix(), "attack at dawn")

	restored, err := Chosen(owner(message), []*imgio.Image{owner(Probes(7, 2)[0])})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(restored.Pix()))
	// Output: attack at dawn
}
