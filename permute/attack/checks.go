package attack

import (
	"errors"
	"fmt"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/picture"
)

// This file keeps an attack from claiming more than it can know. A header says which scheme
// made a picture, and is no secret.

// The kinds of reason why an attack does not suit a picture, each wrapped with its details.
var (
	ErrSealed        = errors.New("the picture is sealed, which no attack here undoes")
	ErrRegions       = errors.New("this attack takes a whole picture, and only regions of this one are scrambled")
	ErrOtherStages   = errors.New("the scheme has stages that the attack cannot undo")
	ErrChangesValues = errors.New("the scheme does more than move whole pixels")
	ErrSeveralWays   = errors.New("the pictures were scrambled in different ways")
	ErrOwnKey        = errors.New("each picture has a key of its own, which its histogram decides, " +
		"so other images show nothing of the victim's permutation")
	ErrNoEdges      = errors.New("the picture looks like noise, so its pieces have no edges to match")
	ErrGreyExamples = errors.New("the result looks like noise: the cipher may move each colour by itself, " +
		"which grey images cannot show, or the victim has another key")
)

// LooksLikeNoise reports whether any colour channel does, in an image large enough to tell. A
// cipher may have moved each by itself.
func LooksLikeNoise(m *imgio.Image) bool { return slices.Contains(verdictsOn(m), looks.Noise) }

// LooksPlain reports whether an image has no header, and is no noise in some colour.
func LooksPlain(m *imgio.Image) bool {
	_, hasHeader := headerOf(m)
	return !hasHeader && slices.Contains(verdictsOn(m), looks.Picture)
}

// verdictsOn judges each colour channel.
func verdictsOn(m *imgio.Image) (verdicts []looks.Verdict) {
	m = picture.First(m).Expand()
	colours := m.Color.Channels()
	if m.Color.HasAlpha() {
		colours--
	}
	channel := imgio.New(m.Width, m.Height, imgio.Layout{Color: imgio.Gray, Depth: m.Depth})
	sampleSize := channel.PixelSize()
	for colour := range colours {
		for i := range m.Width * m.Height {
			copy(channel.Pix()[i*sampleSize:][:sampleSize], m.Pix()[i*m.PixelSize()+colour*sampleSize:])
		}
		verdicts = append(verdicts, looks.Against(channel, looks.Shuffled).Verdict)
	}
	return verdicts
}

// RequirePieces is [RequireStage] for [Jigsaw]. With no header to go by, it refuses noise.
func RequirePieces(m *imgio.Image) (permute.Scheme, error) {
	if _, hasHeader := headerOf(m); !hasHeader && LooksLikeNoise(m) {
		return permute.Scheme{}, ErrNoEdges
	}
	return RequireStage(m, "grid")
}

// headerOf takes a header that cannot be read for none.
func headerOf(m *imgio.Image) (header envelope.Header, found bool) {
	header, err := envelope.HeaderOf(m)
	return header, err == nil
}

// RequireStage refuses a picture whose header shows more than the one stage that an attack
// undoes. It returns the header's scheme, or with no header the default.
func RequireStage(m *imgio.Image, stage string) (permute.Scheme, error) {
	header, found := headerOf(m)
	isOther := func(name string) bool { return name != stage }
	switch {
	case !found:
		return permute.Scheme{}, nil
	case header.Sealed, header.SealsRegions():
		return permute.Scheme{}, ErrSealed
	case header.Regions != "":
		return permute.Scheme{}, ErrRegions
	case header.Scheme.ChangesValues() || slices.ContainsFunc(header.Scheme.Stages(), isOther):
		const format = "this attack undoes only the stage %s, and cannot undo the scheme %v"
		return permute.Scheme{}, fault.New(ErrOtherStages, format, stage, header.Scheme)
	}
	return header.Scheme, nil
}

// RequireOnePermutation refuses scrambled pictures whose headers show that no one permutation of
// pixels made them all.
func RequireOnePermutation(scrambled ...*imgio.Image) error {
	var first, firstSalt string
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
		case header.Sealed, header.SealsRegions():
			return ErrSealed
		case header.Scheme.Alone() && header.Salt != "":
			return ErrOwnKey
		case header.Scheme.ChangesValues():
			const format = "this attack only moves whole pixels, and cannot undo the scheme %v"
			return fault.New(ErrChangesValues, format, header.Scheme)
		case first != "" && header.Salt != firstSalt:
			return ErrOwnKey
		case first != "" && how != first:
			return fmt.Errorf("%w: by %s, and by %s", ErrSeveralWays, first, how)
		}
		first, firstSalt = how, header.Salt
	}
	return nil
}

// A Verdict says how far a result can be trusted.
type Verdict int

// The verdicts of [Judge].
const (
	Exact   Verdict = iota
	Assumed         // exact if the victim was scrambled just as the examples were
	Noisy           // Assumed, and in doubt, since it looks like noise
)

// Judge looks at a result of [Chosen] or [Known] that should be exact. Grey examples show where
// grey pixels go, and not whether the cipher moves the channels of a colour pixel together.
func Judge(victim, restored *imgio.Image, examples []*imgio.Image) (Verdict, error) {
	_, vouched := headerOf(victim)
	assumed := !vouched && isColour(victim) && !slices.ContainsFunc(examples, isColour)
	noisy := LooksLikeNoise(restored)
	switch {
	case noisy && assumed:
		return Noisy, ErrGreyExamples
	case noisy:
		return Noisy, nil
	case assumed:
		return Assumed, nil
	}
	return Exact, nil
}

func isColour(m *imgio.Image) bool {
	_, exact := m.Convert(imgio.Layout{Color: imgio.GrayAlpha, Depth: 16})
	return !exact
}
