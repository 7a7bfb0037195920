package permute

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/text/unicode/norm"

	"example.com/scramble/knight"
)

// A Key is what decides a permutation: a seed, or a list of knight's tours.
// It is safe for concurrent use. The zero Key is not valid.
type Key struct {
	sum   [32]byte
	seed  string
	tours []knight.Walk
	frame uint32
	last  *atomic.Pointer[Plan] // for a batch of images of one size
}

// NewKey returns the key for a seed, which is any text. "42" and "042" differ;
// two Unicode spellings of one letter do not.
func NewKey(seed string) Key {
	seed = norm.NFC.String(seed)
	return Key{sum: sha256.Sum256([]byte("scramble/1 seed\x00" + seed)), seed: seed, last: new(atomic.Pointer[Plan])}
}

// NewTourKey returns a key made of complete tours of one board. Blocks of that
// size take the tours in turn, and an image of that size takes the first.
// Whatever else a scheme needs is derived from all of them.
func NewTourKey(tours []knight.Walk) (Key, error) {
	if len(tours) == 0 {
		return Key{}, errors.New("a key needs at least one complete tour")
	}
	board, hash := tours[0].Board, sha256.New()
	hash.Write(appendUint32s([]byte("scramble/1 tours\x00"), int32(board.Width), int32(board.Height)))
	for i, tour := range tours {
		if err := tour.Verify(); err != nil {
			return Key{}, fmt.Errorf("tour %d: %w", i+1, err)
		}
		if tour.Board != board || !tour.Complete() {
			return Key{}, fmt.Errorf("tour %d does not cover the %v board", i+1, board)
		}
		for run := range slices.Chunk(tour.Squares, 1<<12) {
			hash.Write(appendUint32s(nil, run...))
		}
	}
	return Key{sum: [32]byte(hash.Sum(nil)), tours: tours, last: new(atomic.Pointer[Plan])}, nil
}

// Seed returns the seed in Unicode NFC, and false for a key made of tours.
func (k Key) Seed() (string, bool) { return k.seed, k.tours == nil }

// Fit returns the scheme to use for an image of the given size. For a seed that
// is s. Tours call for board if they are as large as the image, and otherwise for
// blocks of their size; Fit puts that in place of a scheme that names no stage,
// and checks that any other makes use of them.
func (k Key) Fit(s Scheme, width, height int) (Scheme, error) {
	if k.tours == nil {
		return s, nil
	}
	b := k.tours[0].Board
	whole := b == knight.Board{Width: width, Height: height}
	block := b.Width == b.Height && b.Width <= min(width, height, maxBlock)
	if block && s.block == 0 {
		s.block = b.Width
	}
	switch stages := s.Stages(); {
	case s.stages == "" && whole:
		return Scheme{stages: "board"}, nil
	case s.stages == "" && block && s.block == b.Width:
		s.stages = "blocks"
	case whole && slices.Contains(stages, "board"):
	case block && s.block == b.Width && slices.Contains(stages, "blocks"):
	case !whole && !block:
		return s, fmt.Errorf("tours of %v fit neither the %d×%d image nor square blocks of it; make tours with that size, or smaller square ones", b, width, height)
	default:
		return s, fmt.Errorf("the scheme %v has no stage that takes tours of %v; leave the scheme and block size out", s, b)
	}
	return s, nil
}

// Frame returns the key for a frame of an animation. Frame 0 has the key itself.
func (k Key) Frame(n int) Key {
	k.frame = uint32(n)
	return k
}

// Subkey derives a secret for a purpose, a name of up to 16 bytes that is not a
// stage's. It costs one hash, so it does nothing to slow a guess at the seed.
func (k Key) Subkey(purpose string) [32]byte { return k.derive(purpose, 0, 0) }

func (k Key) derive(name string, place, part int) [32]byte {
	var field [16]byte
	copy(field[:], name)
	return sha256.Sum256(appendUint32s(slices.Concat(k.sum[:], field[:]), int32(place), int32(k.frame), int32(part)))
}

func appendUint32s(dst []byte, values ...int32) []byte {
	for _, v := range values {
		dst = binary.BigEndian.AppendUint32(dst, uint32(v))
	}
	return dst
}

// A stream is the randomness of one part of one stage. ChaCha8 has a
// specification; the standard library's bounded draw and shuffle do not, so
// they are written out here.
type stream struct{ *rand.ChaCha8 }

// IntN scales a 64-bit word to n by multiplying, and rejects the few words that
// would favour some results (Lemire's method).
func (s stream) IntN(n int) int {
	for {
		high, low := bits.Mul64(s.Uint64(), uint64(n))
		if low >= uint64(n) || low >= -uint64(n)%uint64(n) {
			return int(high)
		}
	}
}

// shuffled returns 0 to n-1 in a uniformly random order.
func (s stream) shuffled(n int) []int32 {
	order := make([]int32, n)
	for i := range order {
		j := s.IntN(i + 1)
		order[i] = order[j]
		order[j] = int32(i)
	}
	return order
}
