// Package seed turns a user's seed into the randomness of a search, and judges
// how hard one is to guess.
package seed

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode"

	"example.com/scramble/permute"
)

// Pick returns a short seed for a search that was given none. It has 64 bits,
// since the tour that it finds may become a key.
func Pick() string { return strconv.FormatUint(rand.Uint64(), 36) }

// Number returns the seed of a tour search.
func Number(text string) uint64 {
	secret := permute.NewKey(text).Subkey("tour search")
	return binary.BigEndian.Uint64(secret[:])
}

// Rand returns the randomness of one run of a queens solver.
func Rand(text string, run int) *rand.Rand {
	return rand.New(rand.NewPCG(Number(text), uint64(run)))
}

// Weak reports whether a seed is short or repetitive enough to be guessed. It
// knows no dictionary, so a seed that passes may still be weak.
func Weak(text string) bool {
	alphabet, distinct := 0, map[rune]bool{}
	other := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for _, class := range []struct {
		has  func(rune) bool
		size int
	}{{unicode.IsDigit, 10}, {unicode.IsLetter, 26}, {other, 10}} {
		if strings.ContainsFunc(text, class.has) {
			alphabet += class.size
		}
	}
	for _, c := range text {
		distinct[c] = true
	}
	return float64(min(len([]rune(text)), 2*len(distinct)))*math.Log2(float64(max(alphabet, 1))) < 72
}

// WeakWarning is what a user is told of a weak seed for sealing.
const WeakWarning = "the seed is weak: whoever has the file can try guesses at leisure; use five or more random words"
