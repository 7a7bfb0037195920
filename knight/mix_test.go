package knight

import (
	"testing"

	"pgregory.net/rapid"
)

func TestTiledAndMixedToursAreTours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.IntRange(3, 70)
		b := board(side.Draw(t, "width"), side.Draw(t, "height"))
		start := b.Square(rapid.Int32Range(0, int32(b.Area()-1)).Draw(t, "start"))
		goal := Goal{Board: b, Start: &start, Closed: rapid.Bool().Draw(t, "closed")}
		if goal.Check() != nil {
			goal = Goal{Board: board(b.Width+4, b.Height+4)}
		}
		search := Search{Mix: rapid.IntRange(0, 3).Draw(t, "mix")}
		rng := seeded(rapid.Uint64().Draw(t, "seed"))
		if err := checkTour(goal, search.tiled(t.Context(), goal, rng)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestMixingMakesToursLessAlike(t *testing.T) {
	goal := Goal{Board: board(256, 256)}
	sharedAfter := func(passes int) float64 {
		search := Search{Mix: passes}
		one := search.tiled(t.Context(), goal, seeded(1))
		other := search.tiled(t.Context(), goal, seeded(2))
		return sharedMoves(one, other)
	}
	unmixed := sharedAfter(0)
	mixed := sharedAfter(4)
	if mixed > 0.27 || mixed >= unmixed {
		t.Errorf("two tours share %.3f of their moves, and %.3f when mixed", unmixed, mixed)
	}
}

func TestSwapsInTheOpenAreThePlainSwaps(t *testing.T) {
	rng := seeded(1)
	m := newMixer(layTour(board(31, 33), Square{X: 10, Y: 10}, rng), rng)
	swaps := 0
	for index, legal := range m.legal {
		if legal != everyMove {
			continue
		}
		sq := int32(index)
		want := m.swapsAt(sq)
		if got := m.swapsInTheOpen(sq); got != want {
			t.Errorf("%v: got %#x, want %#x", m.links.Square(sq), got, want)
		}
		swaps += want.count()
	}
	if swaps < 1000 {
		t.Errorf("only %d swaps were compared", swaps)
	}
}
