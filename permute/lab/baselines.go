package lab

import (
	"cmp"
	"encoding/binary"
	"math/rand/v2"
	"slices"

	"example.com/scramble/permute"
)

// These are the permutations that papers on image ciphers compare themselves with.

// CatMap returns so many rounds of Arnold's cat map, which moves the pixel at
// (x, y) to (x + y, x + 2y), modulo the image's size. It ignores the key.
func CatMap(rounds int) Cipher {
	return permutation(func(width, height int, _ string) []int {
		sources := make([]int, width*height)
		for source := range sources {
			x, y := source%width, source/width

			// The map is a shear along the rows and then one along the columns.
			// Each is a permutation, even of an image that is not square.
			for range rounds {
				x = (x + y) % width
				y = (x + y) % height
			}
			sources[y*width+x] = source
		}
		return sources
	})
}

// BakersMap returns so many rounds of Fridrich's discrete baker's map. It cuts the image
// into upright strips of 1/8, 1/2, 1/16, 1/4 and 1/16 of its width, and stretches each
// into a level band. It ignores the key.
func BakersMap(rounds int) Cipher {
	return permutation(func(width, height int, _ string) []int {
		round := bakersRound(width, height)
		sources := identity(width * height)
		for range rounds {
			for i, source := range sources {
				sources[i] = round[source]
			}
		}
		return sources
	})
}

// bakersRound cuts each strip, from the top, into boxes with as many pixels as a row has.
// A box, read column by column, becomes a row. That needs no side to divide another.
func bakersRound(width, height int) (sources []int) {
	left := 0
	for _, sixteenths := range []int{2, 10, 11, 15, 16} {
		right := width * sixteenths / 16
		for y := range height {
			for x := left; x < right; x++ {
				sources = append(sources, y*width+x)
			}
		}
		left = right
	}
	for box := range slices.Chunk(sources, width) {
		slices.SortStableFunc(box, func(a, b int) int { return cmp.Compare(a%width, b%width) })
	}
	return sources
}

// Zigzag returns the cipher that reads the whole image along its diagonals, to and fro,
// as JPEG reads a block. It ignores the key.
func Zigzag() Cipher {
	return permutation(func(width, height int, _ string) []int {
		sources := make([]int, 0, width*height)
		for sum := range width + height - 1 {
			start := len(sources)
			for y := max(0, sum-width+1); y <= min(sum, height-1); y++ {
				sources = append(sources, y*width+sum-y)
			}
			if sum%2 == 0 {
				slices.Reverse(sources[start:])
			}
		}
		return sources
	})
}

// LogisticSort returns the cipher that gives each pixel a value of the logistic map,
// x → 3.99 x (1 − x), and sorts the pixels by those. The key chooses the first x.
func LogisticSort() Cipher {
	const growth, discarded = 3.99, 1000
	return permutation(func(width, height int, key string) []int {
		secret := permute.NewKey(key).Subkey("report logistic")
		x := 0.1 + 0.8*float64(binary.BigEndian.Uint32(secret[:]))/(1<<32)
		orbit := make([]float64, discarded+width*height)
		for i := range orbit {
			x = growth * x * (1 - x)
			orbit[i] = x
		}
		orbit = orbit[discarded:]

		sources := identity(len(orbit))
		slices.SortFunc(sources, func(a, b int) int { return cmp.Or(cmp.Compare(orbit[a], orbit[b]), a-b) })
		return sources
	})
}

// Shuffle returns a uniform shuffle of the pixels, chosen by the key. It is the
// best that a cipher can do by moving pixels alone.
func Shuffle() Cipher {
	return permutation(func(width, height int, key string) []int {
		generator := rand.NewChaCha8(permute.NewKey(key).Subkey("report shuffle"))
		return rand.New(generator).Perm(width * height)
	})
}

func identity(n int) []int {
	sources := make([]int, n)
	for i := range sources {
		sources[i] = i
	}
	return sources
}
