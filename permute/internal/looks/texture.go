package looks

import (
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// A Texture is what a file looks like as it arrived. It decides nothing but which cause
// to name when no guess restores the file.
type Texture int

// The textures.
const (
	Plain   Texture = iota // an ordinary picture, or too little to tell
	Grainy                 // pixels are strangers
	Blocky                 // blocks of 8×8 are, as in a JPEG whose coefficients were moved
	Tiled                  // tiles of 16×16 are
	Blurred                // only pixels that lie close together are alike, as in resized noise
)

// TextureOf looks at the first frame.
func TextureOf(m *imgio.Image) Texture {
	const jpegBlock = 8
	s := shadesOf(m)[0]
	strength := func(tables ...pairs) (strongest float64) {
		for _, table := range tables {
			strongest = max(strongest, math.Abs(table.dependence().correlation))
		}
		return strongest
	}
	near := strength(s.apart(right), s.apart(down))
	areSharp := func(pitch int) bool {
		seams := s.acrossSeams(pitch)
		return seams.total() >= convincing && strength(seams) < near/4
	}
	const far = 2 * permute.TileSide

	switch verdict := Against(m, Shuffled).Verdict; {
	case verdict == CannotTell:
		return Plain
	case verdict == Noise:
		return Grainy
	case areSharp(jpegBlock):
		return Blocky
	case areSharp(permute.TileSide):
		return Tiled
	case min(m.Width, m.Height) > 2*far && strength(s.apart(right.Mul(far)), s.apart(down.Mul(far))) < leastCorrelation:
		return Blurred
	}
	return Plain
}
