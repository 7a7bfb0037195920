// Package attack breaks permutation ciphers. It is given images, never a key.
//
// [Chosen] needs a few images of its own choosing scrambled, [Known] needs a few
// ordinary pairs, and [Jigsaw] and [Tour] need only the scrambled image. [Cipher] may run
// the cipher on any image, and also undoes masks, chains, substitutions and affine maps.
package attack

import (
	"bytes"
	"errors"
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// A Pair is an image before and after scrambling.
type Pair struct{ Plain, Scrambled *imgio.Image }

// Probes returns the fewest grey images that reveal any permutation of that
// size: ⌈log₂₅₆ pixels⌉, which hold the digits of each pixel's own index, the
// lowest digit first. One pixel needs none, and gets one.
func Probes(width, height int) (probes []*imgio.Image) {
	digits := 1
	for rest := (width*height - 1) / 256; rest > 0; rest /= 256 {
		digits++
	}
	for digit := range digits {
		probe := imgio.New(width, height, imgio.Layout{Color: imgio.Gray, Depth: 8})
		pix := probe.Pix()
		for i := range pix {
			pix[i] = byte(i >> (8 * digit))
		}
		probes = append(probes, probe)
	}
	return probes
}

// Chosen restores victim exactly, given the images of [Probes], in order,
// scrambled as it was. Grey probes cannot show whether a cipher takes colour pixels
// apart; if it does, the result is wrong, and [Cipher] is the attack to use.
func Chosen(victim *imgio.Image, scrambled []*imgio.Image) (*imgio.Image, error) {
	probes := Probes(victim.Width, victim.Height)
	if len(scrambled) != len(probes) {
		return nil, fmt.Errorf("a %d×%d image takes %d scrambled probes, not %d",
			victim.Width, victim.Height, len(probes), len(scrambled))
	}

	// The probes are known pairs in which no two pixels have the same signature.
	pairs := make([]Pair, len(probes))
	for i := range pairs {
		pairs[i] = Pair{Plain: probes[i], Scrambled: scrambled[i]}
	}
	restored, _, err := Known(victim, pairs)
	return restored, err
}

// ErrNoPermutation is the error of [Chosen] and [Known] for pairs that no permutation explains.
var ErrNoPermutation = errors.New("no one permutation turns the plain images into the scrambled ones: " +
	"they are out of order, have different seeds, or the scheme changes values")

// Known restores as much of victim as the pairs determine, in linear time, and
// returns how many pixels are certain. The others are guesses.
//
// A pixel's values in all the plain images are its signature, and it carries
// that signature to its place in the scrambled ones. Sorting both sides by
// signature lines them up. Where several pixels share one, they are certain
// only if the victim has one colour in all their places.
func Known(victim *imgio.Image, pairs []Pair) (restored *imgio.Image, certain int, err error) {
	if err := checkPairs(victim, pairs); err != nil {
		return nil, 0, err
	}
	var plain, scrambled signatures
	for _, pair := range pairs {
		before, after := picture.Alike(pair.Plain, pair.Scrambled)
		plain = append(plain, before)
		scrambled = append(scrambled, after)
	}

	// The pixel that belongs at homes[i] is taken to lie at places[i].
	homes := plain.sorted()
	places := scrambled.sorted()
	restored = victim.Clone()
	restored.Meta = nil
	for start := 0; start < len(homes); {
		// The pixels from start up to end share a signature, and cannot be told apart.
		end := start + plain.runLength(homes[start:])
		for i := start; i < end; i++ {
			if !sameSignature(plain, homes[i], scrambled, places[i]) {
				return nil, 0, ErrNoPermutation
			}
			copy(pixel(restored, homes[i]), pixel(victim, places[i]))
		}
		if oneColour(victim, places[start:end]) {
			certain += end - start
		}
		start = end
	}
	return restored, certain, nil
}

func checkPairs(victim *imgio.Image, pairs []Pair) error {
	if len(pairs) == 0 {
		return errors.New("the attack needs at least one pair")
	}
	if len(victim.Frames) > 1 {
		return errors.New("each frame of an animation has a permutation of its own; attack one frame")
	}
	for i, pair := range pairs {
		for _, m := range []*imgio.Image{pair.Plain, pair.Scrambled} {
			if m.Width != victim.Width || m.Height != victim.Height {
				return fmt.Errorf("pair %d has an image of %d×%d, and the victim is %d×%d",
					i+1, m.Width, m.Height, victim.Width, victim.Height)
			}
		}
	}
	return nil
}

// pixel returns the bytes of pixel i, counted row by row.
func pixel(m *imgio.Image, i int32) []byte {
	size := m.PixelSize()
	return m.Pix()[int(i)*size:][:size]
}

// oneColour reports whether m has the same colour at all the given pixels.
func oneColour(m *imgio.Image, pixels []int32) bool {
	for _, i := range pixels[1:] {
		if !bytes.Equal(pixel(m, i), pixel(m, pixels[0])) {
			return false
		}
	}
	return true
}
