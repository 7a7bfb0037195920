// Package attack breaks permutation ciphers. It is given images, never a key.
//
// [Chosen] needs a few images of its own choosing scrambled, [Known] needs a few
// ordinary pairs, and [Jigsaw] needs only the scrambled image.
package attack

import (
	"bytes"
	"errors"
	"fmt"

	"example.com/scramble/imgio"
)

// A Pair is an image before and after scrambling.
type Pair struct{ Plain, Scrambled *imgio.Image }

// Probes returns the fewest grey images that reveal any permutation of that
// size: ⌈log₂₅₆ pixels⌉, which hold the digits of each pixel's own index. One
// pixel needs none, and gets one.
func Probes(width, height int) (probes []*imgio.Image) {
	for shift := 0; shift == 0 || (width*height-1)>>shift > 0; shift += 8 {
		m := imgio.New(width, height, imgio.Layout{Color: imgio.Gray, Depth: 8})
		for i := range m.Pix() {
			m.Pix()[i] = byte(i >> shift)
		}
		probes = append(probes, m)
	}
	return probes
}

// Chosen restores victim exactly, given the images of [Probes], in order,
// scrambled as it was.
func Chosen(victim *imgio.Image, scrambled []*imgio.Image) (*imgio.Image, error) {
	probes := Probes(victim.Width, victim.Height)
	if len(scrambled) != len(probes) {
		return nil, fmt.Errorf("a %d×%d image takes %d scrambled probes, not %d", victim.Width, victim.Height, len(probes), len(scrambled))
	}
	pairs := make([]Pair, len(probes))
	for i := range pairs {
		pairs[i] = Pair{probes[i], scrambled[i]}
	}
	restored, _, err := Known(victim, pairs)
	return restored, err
}

// Known restores as much of victim as the pairs determine, in linear time, and
// returns how many pixels are certain. The others are guesses.
//
// A pixel's values in all the plain images are its signature, and it carries
// that signature to its place in the scrambled ones. Sorting both sides by
// signature lines them up. Where several pixels share one, they are certain
// only if the victim has one colour in all their places.
func Known(victim *imgio.Image, pairs []Pair) (restored *imgio.Image, certain int, err error) {
	if len(pairs) == 0 {
		return nil, 0, errors.New("the attack needs at least one pair")
	}
	if len(victim.Frames) > 1 {
		return nil, 0, errors.New("each frame of an animation has a permutation of its own; attack one frame")
	}
	var plain, scrambled signatures
	for i, p := range pairs {
		for _, m := range []*imgio.Image{p.Plain, p.Scrambled} {
			if m.Width != victim.Width || m.Height != victim.Height {
				return nil, 0, fmt.Errorf("pair %d has an image of %d×%d, and the victim is %d×%d", i+1, m.Width, m.Height, victim.Width, victim.Height)
			}
		}
		a, b := p.Plain.Expand(), p.Scrambled.Expand()
		both := imgio.Layout{Color: a.Color | b.Color, Depth: max(a.Depth, b.Depth)}
		a, _ = a.Convert(both)
		b, _ = b.Convert(both)
		plain, scrambled = append(plain, a), append(scrambled, b)
	}
	homes, places := plain.sorted(), scrambled.sorted()
	restored = victim.Clone()
	restored.Meta = nil
	for lo := 0; lo < len(homes); {
		hi, uniform := lo, true
		for ; hi < len(homes) && plain.same(homes[lo], plain, homes[hi]); hi++ {
			if !plain.same(homes[hi], scrambled, places[hi]) {
				return nil, 0, errors.New("no one permutation turns the plain images into the scrambled ones: they are out of order, have different seeds, or the scheme changes values")
			}
			copy(pixel(restored, homes[hi]), pixel(victim, places[hi]))
			uniform = uniform && bytes.Equal(pixel(victim, places[lo]), pixel(victim, places[hi]))
		}
		if uniform {
			certain += hi - lo
		}
		lo = hi
	}
	return restored, certain, nil
}

func pixel(m *imgio.Image, i int32) []byte {
	size := m.PixelSize()
	return m.Pix()[int(i)*size:][:size]
}

type signatures []*imgio.Image

func (s signatures) same(i int32, other signatures, j int32) bool {
	for k := range s {
		if !bytes.Equal(pixel(s[k], i), pixel(other[k], j)) {
			return false
		}
	}
	return true
}

// sorted returns the pixels' indexes in order of signature, by radix sort.
func (s signatures) sorted() []int32 {
	order, next := make([]int32, s[0].Width*s[0].Height), make([]int32, s[0].Width*s[0].Height)
	for i := range order {
		order[i] = int32(i)
	}
	for _, m := range s {
		size := m.PixelSize()
		for digit := range size {
			digits := m.Pix()[digit:]
			var start [257]int
			for i := range order {
				start[int(digits[i*size])+1]++
			}
			for v := range 256 {
				start[v+1] += start[v]
			}
			for _, i := range order {
				v := digits[int(i)*size]
				next[start[v]] = i
				start[v]++
			}
			order, next = next, order
		}
	}
	return order
}
