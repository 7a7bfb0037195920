package envelope

import (
	"context"
	"image"

	"example.com/scramble/internal/fault"
	"example.com/scramble/permute/internal/dct"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
)

// This file restores a file that says nothing of itself. Only the looks of a result can vouch for it.

// A result is what one guess has made of a file.
type result struct {
	looks.Judgement
	finish func() mode.Restored
}

// A guess that is too small to judge may still lead all others by far.
const clearLead = 9 // as odds, some thousands to one

// likeliestKey keeps the call's own key, unless another brings out far more of a picture.
func likeliestKey(ctx context.Context, c *mode.Call, f *mode.File) *mode.Call {
	others := c.WithOtherKeys()
	if others == nil {
		return c
	}
	most := -1.0
	for _, call := range append([]*mode.Call{c}, others...) {
		guesses, err := guessesFor(call, f)
		if err != nil {
			continue // The key does not fit. If none does, guess says so.
		}
		if judgement, _, err := guesses[0](ctx); err == nil && (most < 0 || judgement.Evidence > most+clearLead) {
			c, most = call, judgement.Evidence
		}
	}
	return c
}

// guess takes the first guess that brings out a picture.
func guess(ctx context.Context, c *mode.Call, f *mode.File) (mode.Restored, error) {
	guesses, err := guessesFor(c, f)
	if err != nil {
		return mode.Restored{}, err
	}

	var first, best result
	var runnerUp float64
	for i, try := range guesses {
		judgement, finish, err := try(ctx)
		if err != nil {
			return mode.Restored{}, err
		}
		next := result{judgement, finish}
		switch {
		case next.Verdict == looks.Picture:
			return next.unverified(c, "it was judged by its looks"), nil
		case i == 0:
			first, best = next, next
		case next.Evidence > best.Evidence:
			best, runnerUp = next, best.Evidence
		default:
			runnerUp = max(runnerUp, next.Evidence)
		}
	}

	leads := len(guesses) == 1 || best.Evidence >= runnerUp+clearLead
	if !leads {
		best = first
	}
	switch {
	case (leads || c.OldFormat) && best.Verdict == looks.CannotTell:
		return best.unverified(c, "its looks cannot tell a wrong seed either"), nil
	case c.Anyway:
		return best.unverified(c, "nothing in its looks speaks for it"), nil
	}
	return mode.Restored{}, likeliestCause(c, f, best.Verdict)
}

// guessesFor asks the mode that the options name, or else each in turn.
func guessesFor(c *mode.Call, f *mode.File) (all []mode.Guess, err error) {
	for _, m := range modes {
		if m.Guesses == nil || c.Scheme.Named() && m != modeOf(c.Scheme) {
			continue
		}
		guesses, err := m.Guesses(c, f)
		if err != nil {
			return nil, err
		}
		all = append(all, guesses...)
	}
	if len(all) == 0 {
		return nil, fault.New(ErrEdited, "the image has neither a header nor the label of the scheme %v", c.Scheme)
	}
	return all, nil
}

func (r result) unverified(c *mode.Call, why string) mode.Restored {
	c.Note(NoteUnverified, "the image has no header, so the result is unverified: %s", why)
	restored := r.finish()
	restored.LooksScrambled = r.Verdict == looks.Noise
	return restored
}

// likeliestCause returns the error for a file of which no guess made a picture.
func likeliestCause(c *mode.Call, f *mode.File, verdict looks.Verdict) error {
	m, err := f.TiledImage()
	if err != nil {
		return err
	}
	cause := func(kind error, text string) error {
		return fault.New(kind, "the image has no header, and no picture comes of it: %s", text)
	}
	texture := looks.TextureOf(m)
	if f.Suspicion != nil && texture != looks.Grainy {
		if err := f.Suspicion(); err != nil {
			return err
		}
	}
	keepsBlocks := f.Format == dct.Mode.Native && !c.IsStudy()
	switch {
	case len(c.Regions) > 0:
		return cause(ErrProbablyWrongKey, "the seed or the regions are probably wrong")
	case c.OriginalSize != image.Point{} && looks.WasCut(m, nil, c.OriginalSize):
		return cause(ErrRuined, "it looks cropped and not resized")
	case c.OriginalSize != image.Point{}:
		return cause(ErrRuined, "only tiles survives resizing, and only with the right seed and size")
	case texture == looks.Grainy && m.Lossy:
		return cause(ErrRuined, "it is noise that was saved in a lossy format, as chat apps do")
	case verdict == looks.CannotTell:
		return fault.New(ErrWhichKey, "the image has no header, and is too small or too plain to tell how it was scrambled")
	case texture == looks.Blocky && keepsBlocks:
		return cause(ErrProbablyWrongKey, "the seed is probably wrong, unless the JPEG was turned or compressed again")
	case texture == looks.Blocky && !c.IsStudy():
		return cause(ErrConverted, "it looks like a scrambled JPEG that was pasted or converted")
	case texture == looks.Blurred:
		return cause(ErrResized, "it looks resized")
	case texture == looks.Plain && !c.IsStudy():
		return cause(ErrNotWhole, "it may never have been scrambled, or only in parts, or by other stages")
	}
	return cause(ErrProbablyWrongKey, "the seed is probably wrong, or else the scheme")
}
