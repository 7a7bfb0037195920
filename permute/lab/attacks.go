package lab

import (
	"context"
	"image"
	"time"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/attack"
)

// ChosenPlaintext has the cipher encrypt [attack.Probes], and scores what those
// then make of the cipher image. For a cipher that does more than move whole
// pixels, the error is [attack.ErrNoPermutation].
func (t *Trial) ChosenPlaintext(ctx context.Context) (*Restoration, error) {
	probes, err := t.encryptProbes(ctx)
	if err != nil {
		return nil, err
	}
	restored, _, err := attack.Known(t.encrypted, probes)
	if err != nil {
		return nil, err
	}
	return Score(t.plain, restored)
}

// Break is [Trial.BreakWithin] the default budget.
func (t *Trial) Break(ctx context.Context) (attack.Finding, error) {
	return t.BreakWithin(ctx, attack.DefaultBudget)
}

// BreakWithin has [attack.Cipher] find out what kind of cipher this is, and restore the cipher
// image. If it cannot, the error wraps [attack.ErrNotBroken].
func (t *Trial) BreakWithin(ctx context.Context, budget time.Duration) (attack.Finding, error) {
	target := t.Target()
	target.Budget = budget
	return attack.Cipher(ctx, t.encrypted, target)
}

// Target returns the cipher under the trial's key, for [attack.Cipher].
func (t *Trial) Target() attack.Target {
	decrypt := func(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
		return t.alone(ctx, t.cipher.Decrypt, m, t.key)
	}
	return attack.Target{Encrypt: t.encrypt, Decrypt: decrypt}
}

// encryptProbes gives the probes the image's own channels, since a cipher may take no others.
// The first holds the digits. The others differ from it, or a program might read them as grey.
func (t *Trial) encryptProbes(ctx context.Context) (pairs []attack.Pair, err error) {
	for _, digits := range attack.Probes(t.plain.Width, t.plain.Height) {
		probe := imgio.New(t.plain.Width, t.plain.Height, t.plain.Layout)
		for i, digit := range digits.Pix() {
			for k := range probe.PixelSize() {
				pixel(probe, i)[k] = digit + byte(85*k)
			}
		}
		encrypted, err := t.encrypt(ctx, probe)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, attack.Pair{Plain: probe, Scrambled: encrypted})
	}
	return pairs, nil
}

// KnownPlaintext gives [attack.Known] so many pairs, scores the result, and
// returns the percentage of pixels that the attack is certain of. Shifted copies
// of the image stand in for other pictures of its kind.
func (t *Trial) KnownPlaintext(ctx context.Context, pairs int) (r *Restoration, certain analysis.Value, err error) {
	width, height := t.plain.Width, t.plain.Height
	var known []attack.Pair
	for k := 1; k <= pairs; k++ {
		// Sevenths across and quarters down give 27 shifts before the image itself returns.
		plain := shifted(t.plain, k*width*2/7, k*height/4)
		encrypted, err := t.encrypt(ctx, plain)
		if err != nil {
			return nil, 0, err
		}
		known = append(known, attack.Pair{Plain: plain, Scrambled: encrypted})
	}

	restored, certainPixels, err := attack.Known(t.encrypted, known)
	if err != nil {
		return nil, 0, err
	}
	r, err = Score(t.plain, restored)
	return r, percent(certainPixels, width*height), err
}

// shifted returns m moved left by dx and up by dy, wrapping round its edges.
func shifted(m *imgio.Image, dx, dy int) *imgio.Image {
	sources := make([]int, 0, m.Width*m.Height)
	for y := range m.Height {
		rowStart := (y + dy) % m.Height * m.Width
		for x := range m.Width {
			sources = append(sources, rowStart+(x+dx)%m.Width)
		}
	}
	return gather(m, sources)
}

// Jigsaw has [attack.Jigsaw] reassemble the cipher image from pieces of
// block×block pixels. The score is the percentage of its seams that join pieces
// which were neighbours, that way round, in the original. That is fairer than
// counting pixels, of which a perfect picture one piece off centre has none right.
//
// The score means something only for a cipher that moves whole blocks.
func (t *Trial) Jigsaw(ctx context.Context, block int) (solved *imgio.Image, score analysis.Value, err error) {
	solved, order, err := attack.Jigsaw(ctx, t.encrypted, block)
	if err != nil {
		return nil, 0, err
	}

	// The probes tell where each piece came from. The solver has not seen them.
	probes, err := t.encryptProbes(ctx)
	if err != nil {
		return nil, 0, err
	}
	columns := t.plain.Width / block
	homes := make([]image.Point, len(order))
	for place, piece := range order {
		corner := image.Pt(int(piece)%columns, int(piece)/columns).Mul(block)
		homes[place] = home(probes, corner)
	}
	return solved, neighboursRight(homes, columns, block), nil
}

// home returns where a pixel of the cipher image lay in the original. Its values
// in the encrypted probes are the digits, to base 256, of the index of that place.
func home(probes []attack.Pair, at image.Point) image.Point {
	width := probes[0].Plain.Width
	index := 0
	for digit, probe := range probes {
		index |= int(pixel(probe.Scrambled, at.Y*width+at.X)[0]) << (8 * digit)
	}
	return image.Pt(index%width, index/width)
}

// neighboursRight scores a jigsaw. For each of its places, row by row, homes
// holds the pixel at which the piece there began in the original.
func neighboursRight(homes []image.Point, columns, block int) analysis.Value {
	var seams, right int
	check := func(first, second int, gap image.Point) {
		seams++
		if homes[second].Sub(homes[first]) == gap {
			right++
		}
	}
	for place := range homes {
		if (place+1)%columns != 0 {
			check(place, place+1, image.Pt(block, 0))
		}
		if place+columns < len(homes) {
			check(place, place+columns, image.Pt(0, block))
		}
	}
	return percent(right, seams)
}
