// Package blind restores a file that says nothing of itself: it has neither a header nor the marks
// of a mode. It guesses how the file was scrambled, and only the looks of a result can vouch for that.
package blind

import (
	"context"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute/internal/dct"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/mosaic"
)

// A guess tries one way to restore a file.
type guess func(context.Context) (result, error)

// A result is what one guess has made of a file.
type result struct {
	looks.Judgement
	finish func() mode.Restored // is called only for the guess that wins
}

// A guess that is too small to judge may still lead all others by far.
const clearLead = 9 // as odds, some thousands to one

// Restore takes the first guess that brings out a picture. Of several keys it takes the first,
// unless another brings out far more of one.
func Restore(ctx context.Context, j mode.Job, keys []*mode.Key, f *mode.File) (mode.Restored, error) {
	guesses, err := guessesFor(j, likeliestKey(ctx, j, keys, f), f)
	if err != nil {
		return mode.Restored{}, err
	}

	var first, best result
	var runnerUp float64
	for i, try := range guesses {
		next, err := try(ctx)
		switch {
		case err != nil:
			return mode.Restored{}, err
		case next.Verdict == looks.Picture:
			return next.unverified(j, "it was judged by its looks"), nil
		case i == 0:
			first, best = next, next
		case next.Evidence > best.Evidence:
			best, runnerUp = next, best.Evidence
		default:
			runnerUp = max(runnerUp, next.Evidence)
		}
	}

	leads := len(guesses) > 1 && best.Evidence >= runnerUp+clearLead
	if !leads {
		best = first
	}
	isOnlyWay := len(guesses) == 1 || j.OldFormat
	cannotTell := best.Verdict == looks.CannotTell
	switch {
	case cannotTell && (leads || isOnlyWay && !j.Anyway):
		return best.unverified(j, "its looks cannot tell a wrong seed either"), nil
	case j.Anyway:
		restored := best.unverified(j, "nothing in its looks speaks for it")
		restored.LooksScrambled = true
		return restored, nil
	}
	return mode.Restored{}, likeliestCause(j, f, best.Verdict)
}

func likeliestKey(ctx context.Context, j mode.Job, keys []*mode.Key, f *mode.File) *mode.Key {
	likeliest := keys[0]
	if len(keys) == 1 {
		return likeliest
	}
	most := -1.0
	for _, key := range keys {
		guesses, err := guessesFor(j, key, f)
		if err != nil {
			continue // The key does not fit. If none does, Restore says so.
		}
		tried, err := guesses[0](ctx)
		if err == nil && (most < 0 || tried.Evidence > most+clearLead) {
			likeliest, most = key, tried.Evidence
		}
	}
	return likeliest
}

// guessesFor lists the ways in which a file may have been scrambled, the likeliest first.
func guessesFor(j mode.Job, key *mode.Key, f *mode.File) ([]guess, error) {
	isJPEG := f.Format == imgio.JPEG
	switch {
	case j.Names(&dct.Mode) && !isJPEG:
		return nil, fmt.Errorf("%w, and this file is none; get the JPEG as it was written", mode.ErrNotJPEG)
	case j.Names(&dct.Mode):
		return blockGuesses(j, key, f)
	case j.Names(&mosaic.Mode):
		return nil, fmt.Errorf("the image is no mosaic, or has %w: %s", mode.ErrEdited, mosaic.LabelLost)
	case j.Scheme.Alone():
		return nil, fault.New(mode.ErrEdited, "the image has neither a header nor the label of the scheme %v", j.Scheme)
	case !isJPEG || j.Study || j.OriginalSize != image.Point{}:
		return pixelGuesses(j, key, f)
	}
	ofBlocks, err := blockGuesses(j, key, f)
	if err != nil {
		return nil, err
	}
	ofPixels, err := pixelGuesses(j, key, f)
	return append(ofBlocks, ofPixels...), err
}

func (r result) unverified(j mode.Job, why string) mode.Restored {
	j.Note(mode.NoteUnverified, "the image has no header, so the result is unverified: %s", why)
	return r.finish()
}
