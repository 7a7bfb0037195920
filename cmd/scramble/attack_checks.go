package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/envelope"
)

// This file keeps an attack from claiming more than it can know. A header says which scheme
// made a picture, and is no secret.

// isPictureLike reports whether the neighbours in a channel are clearly alike. In noise r has
// a standard deviation of 1/√N. A flat channel has no r, and is no noise.
func isPictureLike(c analysis.Channel, pixels int) bool {
	beyondChance := max(0.2, 5/math.Sqrt(float64(pixels)))
	r := c.Correlation.Strongest()
	return !r.Defined() || float64(r) > beyondChance
}

// looksLikeNoise reports whether any channel does, in an image large enough to tell.
func looksLikeNoise(m *imgio.Image) bool {
	const leastPixels = 32 * 32
	pixels := m.Width * m.Height
	isNoise := func(c analysis.Channel) bool { return !isPictureLike(c, pixels) }
	return pixels >= leastPixels && slices.ContainsFunc(analysis.Describe(m), isNoise)
}

// headerOf takes a header that cannot be read for none.
func headerOf(m *imgio.Image) (header envelope.Header, found bool) {
	header, err := envelope.HeaderOf(m)
	return header, err == nil
}

func errSealed() error {
	err := errors.New("the picture is sealed, which no attack here undoes")
	return failure.WithHint(err, "decrypt it with its seed")
}

// checkOnlyStage refuses a picture whose header shows more than the one stage that an attack
// undoes. It returns the header's scheme, or with no header the default.
func checkOnlyStage(m *imgio.Image, stage string) (permute.Scheme, error) {
	header, found := headerOf(m)
	isOther := func(name string) bool { return name != stage }
	switch {
	case !found:
		return permute.Scheme{}, nil
	case header.Sealed:
		return permute.Scheme{}, errSealed()
	case header.Regions != "":
		err := errors.New("this attack takes a whole picture, and only regions of this one are scrambled")
		const hint = "crop out one of the regions that info lists, and give that with --block N"
		return permute.Scheme{}, failure.WithHint(err, hint)
	case header.Scheme.ChangesValues() || slices.ContainsFunc(header.Scheme.Stages(), isOther):
		err := fmt.Errorf("this attack undoes only the stage %s, and cannot undo the scheme %v", stage, header.Scheme)
		const hint = "try it on a picture scrambled with --scheme %s; another attack may undo this one"
		return permute.Scheme{}, failure.WithHint(err, hint, stage)
	}
	return header.Scheme, nil
}

// checkOnePermutation refuses scrambled pictures whose headers show that no one permutation of
// pixels made them all.
func checkOnePermutation(scrambled ...*imgio.Image) error {
	var first string
	for _, m := range scrambled {
		header, found := headerOf(m)
		if !found {
			continue
		}
		how := header.Scheme.String()
		if header.Regions != "" {
			how += " in " + header.Regions
		}
		switch {
		case header.Sealed:
			return errSealed()
		case header.Scheme.ChangesValues():
			err := fmt.Errorf("this attack only moves whole pixels, and cannot undo the scheme %v", header.Scheme)
			return failure.WithHint(err, "'scramble attack cipher' also undoes masks, and channels that move apart")
		case first != "" && how != first:
			err := fmt.Errorf("the pictures were scrambled in different ways: by %s, and by %s", first, how)
			return failure.WithHint(err, "give pictures that were scrambled just as the victim was")
		}
		first = how
	}
	return nil
}

// judgeRestored looks at a result that should be exact. Grey examples show where grey pixels go,
// and not whether the cipher moves the channels of a colour pixel together; assumed says that
// the result rests on that.
func judgeRestored(victim, restored *imgio.Image, examples []*imgio.Image) (assumed bool, err error) {
	isColour := func(m *imgio.Image) bool {
		_, exact := m.Convert(imgio.Layout{Color: imgio.GrayAlpha, Depth: 16})
		return !exact
	}
	_, vouched := headerOf(victim)
	assumed = !vouched && isColour(victim) && !slices.ContainsFunc(examples, isColour)
	if !looksLikeNoise(restored) {
		return assumed, nil
	}
	if assumed {
		err := errors.New("the result looks like noise: the cipher may move each colour by itself, " +
			"which grey images cannot show, or the victim has another key")
		return assumed, failure.WithHint(err, "nothing was written; 'scramble attack cipher' tries colour images too")
	}
	console.Warn("the result looks like noise; if the picture was none, it was scrambled with another key")
	return true, nil
}
