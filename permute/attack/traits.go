package attack

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/scramble/internal/english"
)

// Traits are what a few runs show of any cipher. If it is Random, the others cannot be measured.
type Traits struct {
	Random       bool   `json:"random"`        // One image encrypts differently each time.
	AffineUnder  string `json:"affine_under"`  // "XOR", "addition", or empty for neither
	MovesSamples bool   `json:"moves_samples"` // It changes no value.

	// One changed pixel changes between so many of the cipher image's samples.
	LeastSpread int `json:"least_spread"`
	MostSpread  int `json:"most_spread"`
	Samples     int `json:"samples"`

	// EqualBlocks is whether equal blocks give equal blocks, and nil for too small a picture.
	EqualBlocks *bool `json:"equal_blocks"`

	DrawsKey         bool `json:"draws_key"`         // It would be Random, but its generators have been seeded.
	LosesInformation bool `json:"loses_information"` // Two images encrypt alike.
	Crashes          int  `json:"crashes"`           // how many runs failed

	// KeyedBy is what a change must keep, so as not to change nearly every sample: the "sum" or the
	// "histogram". It is "whole picture" if neither helps, and empty if a change does not spread so far.
	KeyedBy string `json:"keyed_by"`
}

func (t *Traits) String() string {
	if t.Random {
		return "it encrypts one image differently each time, as with a fresh key or a random nonce"
	}
	clauses := []string{"it is not random", "it is not affine under XOR or addition"}
	if t.DrawsKey {
		clauses[0] = "it draws a new key on each run, and these findings are for one such key"
	}
	if t.AffineUnder != "" {
		clauses[1] = "it is affine under " + t.AffineUnder
	}
	if t.MovesSamples {
		clauses = append(clauses, "it only moves samples")
	}
	if t.LosesInformation {
		clauses = append(clauses, "it loses information, since different pictures encrypt alike")
	}
	switch t.KeyedBy {
	case "":
	case wholePicture:
		clauses = append(clauses, "it is keyed by the picture's hash, or spreads each change as if it were")
	default:
		clauses = append(clauses, "it is keyed by the picture's "+t.KeyedBy)
	}
	spread := fmt.Sprint(t.MostSpread)
	if t.LeastSpread != t.MostSpread {
		spread = fmt.Sprintf("%d to %d", t.LeastSpread, t.MostSpread)
	}
	clauses = append(clauses, fmt.Sprintf("one changed pixel changes %s of %d samples", spread, t.Samples))
	switch {
	case t.EqualBlocks == nil:
	case *t.EqualBlocks:
		clauses = append(clauses, "equal blocks give equal blocks, as in ECB mode")
	default:
		clauses = append(clauses, "equal blocks give different blocks")
	}
	if t.Crashes > 0 {
		clauses = append(clauses, "it failed in "+english.Count(t.Crashes, "run"))
	}
	return strings.Join(clauses, "; ")
}

func (a *attacker) learnTraits(ctx context.Context) (*Traits, error) {
	under, err := a.affineUnder(ctx)
	if err != nil {
		return nil, err
	}
	spreads, err := a.spreads(ctx)
	if err != nil {
		return nil, err
	}
	keyedBy := ""
	if under == 0 && a.isNearlyAll(slices.Min(spreads)) {
		keyedBy, err = a.keyedBy(ctx)
		if err != nil && !isCrash(err) {
			return nil, err
		}
	}
	equalBlocks, err := a.keepsBlocksEqual(ctx)
	if err != nil && !isCrash(err) {
		return nil, err
	}
	return &Traits{
		DrawsKey:         a.drawsKey(),
		LosesInformation: a.losesInformation || slices.Min(spreads) == 0,
		Crashes:          a.crashes,
		KeyedBy:          keyedBy,
		AffineUnder:      under.String(),
		MovesSamples:     histogram(a.base.plain) == histogram(a.base.encrypted),
		LeastSpread:      slices.Min(spreads),
		MostSpread:       slices.Max(spreads),
		Samples:          a.samples(),
		EqualBlocks:      equalBlocks,
	}, nil
}

func histogram(samples []byte) (counts [256]int) {
	for _, sample := range samples {
		counts[sample]++
	}
	return counts
}

// affineUnder returns the operation under which the cipher is affine, or none.
func (a *attacker) affineUnder(ctx context.Context) (operation, error) {
	if a.affinity != nil {
		return *a.affinity, nil
	}
	var under operation
	for _, op := range []operation{byXOR, byAddition} {
		is, err := a.isAffine(ctx, op)
		if err != nil {
			return 0, err
		}
		if is {
			under = op
			break
		}
	}
	a.affinity = &under
	return under, nil
}

// isAffine tests E(a + b − c) = E(a) + E(b) − E(c) on noise. A cipher that picks among a few
// affine maps, as by the parity of a sum, may pass once by chance, so there are several tests.
func (a *attacker) isAffine(ctx context.Context, op operation) (bool, error) {
	const tests = 8
	previous, err := a.askAny(ctx, a.noise)
	if err != nil {
		return false, err
	}
	for passed, crashes := 0, 0; passed < tests; {
		next, err := a.askAny(ctx, a.noise)
		if err != nil {
			return false, err
		}
		combined, err := a.encrypt(ctx, op.combine(previous.plain, next.plain, a.base.plain))
		if isCrash(err) && crashes < tests {
			crashes++
			continue
		}
		expected := op.combine(previous.encrypted, next.encrypted, a.base.encrypted)
		if err != nil || !bytes.Equal(combined.encrypted, expected) {
			return false, err
		}
		previous = next
		passed++
	}
	return true, nil
}

func countDifferences(a, b []byte) (count int) {
	for i := range a {
		if a[i] != b[i] {
			count++
		}
	}
	return count
}

// keepsBlocksEqual has images encrypted that repeat one block of noise, and looks for the same
// repetition in the results.
func (a *attacker) keepsBlocksEqual(ctx context.Context) (*bool, error) {
	// A run of 48 samples holds whole blocks of every usual size, and whole pixels.
	const run, tile = 48, 16
	if a.samples() < 4*run {
		return nil, nil
	}
	width, height, channels := a.victim.Width, a.victim.Height, a.victim.PixelSize()

	// Each cutting says where in its block a sample lies.
	for _, cutting := range []func(x, y, channel int) int{
		func(x, y, channel int) int { return ((y*width+x)*channels + channel) % run },  // as NumPy flattens
		func(x, y, channel int) int { return ((channel*width+x)*height + y) % run },    // as MATLAB does
		func(x, y, channel int) int { return (y*width+x)%run*channels + channel },      // each channel by itself
		func(x, y, channel int) int { return (y%tile*tile+x%tile)*channels + channel }, // in squares
	} {
		firsts := map[int]int{}
		twins := make([]int, a.samples()) // for each sample, the first that lies at its place in a block
		for i := range twins {
			place := cutting(i/channels%width, i/channels/width, i%channels)
			if _, seen := firsts[place]; !seen {
				firsts[place] = i
			}
			twins[i] = firsts[place]
		}
		repeating, err := a.askAny(ctx, func() []byte {
			noise := a.noise()
			return a.fill(func(i int) byte { return noise[twins[i]] })
		})
		if err != nil {
			return nil, err
		}

		// A last block that is cut short may differ.
		wholly := a.fill(func(i int) byte { return repeating.encrypted[twins[i]] })
		repeated := a.samples() - len(firsts)
		if 4*countDifferences(wholly, repeating.encrypted) < repeated {
			return new(true), nil
		}
	}
	return new(false), nil
}
