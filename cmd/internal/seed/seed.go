// Package seed turns a user's seed into the randomness of a search, and judges
// how hard one is to guess.
package seed

import (
	cryptorand "crypto/rand"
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

// Strong returns a seed of 130 random bits, in letters and digits that are easy to type.
func Strong() string { return strings.ToLower(cryptorand.Text()) }

// Number returns the seed of a tour search.
func Number(text string) uint64 {
	secret := permute.NewKey(text).Subkey("tour search")
	return binary.BigEndian.Uint64(secret[:])
}

// Rand returns the randomness of one run of a queens solver.
func Rand(text string, run int) *rand.Rand {
	return rand.New(rand.NewPCG(Number(text), uint64(run)))
}

// strongBits is the least guessing work, as a power of two, of a seed that is not weak.
const strongBits = 72

// Weak reports whether a seed is short or repetitive enough to be guessed. It
// knows no dictionary, so a seed that passes may still be weak.
func Weak(text string) bool {
	characters := []rune(text)
	distinct := map[rune]bool{}
	for _, c := range characters {
		distinct[c] = true
	}
	// Repetition adds little, so no more than twice the distinct characters count.
	length := min(len(characters), 2*len(distinct))
	bitsEach := math.Log2(float64(alphabetSize(text)))
	return float64(length)*bitsEach < strongBits
}

// alphabetSize estimates how many characters a guesser must try in each place.
func alphabetSize(text string) int {
	const (
		digits        = 10
		letters       = 26
		commonSymbols = 10
	)
	isSymbol := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	size := 0
	if strings.ContainsFunc(text, unicode.IsDigit) {
		size += digits
	}
	if strings.ContainsFunc(text, unicode.IsLetter) {
		size += letters
	}
	if strings.ContainsFunc(text, isSymbol) {
		size += commonSymbols
	}
	return max(size, 1)
}

// WeakWarning is what a user is told of a weak seed for sealing.
const WeakWarning = "the seed is weak: whoever has the file can try guesses at leisure; use five or more random words"
