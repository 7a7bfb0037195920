// Frozen: this file defines the streams, draw, shuffled and visits of
// docs/format.md. Each draw, in its order, is part of the format.

package permute

import (
	"context"
	"errors"
	"iter"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.com/scramble/knight"
)

// A stream is the randomness of one part of one stage. ChaCha8 has a
// specification; the standard library's bounded draw and shuffle do not, so
// they are written out here.
type stream struct{ *rand.ChaCha8 }

// stream returns the stage's stream of the given number, from its beginning.
func (s setting) stream(part int) stream {
	return stream{rand.NewChaCha8(s.key.derive(s.name, s.place, part))}
}

// IntN returns a uniformly random number from 0 to n-1, by Lemire's method.
//
// A 64-bit word times n has 128 bits, of which the high 64 lie below n. Some
// results are reached by one word more than others are. Rejecting the products
// whose low half is below 2⁶⁴ mod n takes exactly those extra words away.
func (s stream) IntN(n int) int {
	bound := uint64(n)
	for {
		high, low := bits.Mul64(s.Uint64(), bound)

		// 2⁶⁴ mod n is less than n, so the first test nearly always spares the division.
		if low >= bound || low >= -bound%bound {
			return int(high)
		}
	}
}

// until returns the stream with ctx's method Err, by which a tour or a layout knows to stop.
func (s stream) until(ctx context.Context) knight.Rand {
	return struct {
		stream
		context.Context
	}{s, ctx}
}

// shuffled returns 0 to n-1 in a uniformly random order. It is the "inside-out"
// form of Fisher and Yates's shuffle.
func (s stream) shuffled(n int) []int32 {
	order := make([]int32, n)
	for i := range order {
		j := s.IntN(i + 1)
		order[i] = order[j]
		order[j] = int32(i)
	}
	return order
}

// visits returns every square of a board once, a run of squares at a time. The
// order is a keyed tour or, if the board has no tour, a keyed shuffle.
func (s stream) visits(ctx context.Context, board knight.Board) (runs iter.Seq[[]int32], isTour bool, err error) {
	tour, err := knight.Tiled(knight.Goal{Board: board}, s.until(ctx))
	if errors.Is(err, knight.ErrNoTour) {
		return oneRun(s.shuffled(board.Area())), false, nil
	}
	return tour, true, err
}

func oneRun(squares []int32) iter.Seq[[]int32] {
	return slices.Values([][]int32{squares})
}
