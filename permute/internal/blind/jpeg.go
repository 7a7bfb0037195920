package blind

import (
	"context"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/dct"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
)

// A blocks is a JPEG whose coefficients may have been moved.
type blocks struct {
	job  mode.Job
	key  *mode.Key
	file jpegfile.File
}

// blockGuesses tries the picture's own key, and then format 2. Only that has regions with no marks.
func blockGuesses(j mode.Job, key *mode.Key, file *mode.File) ([]guess, error) {
	f, err := jpegfile.In(file)
	if err != nil {
		return nil, err
	}
	b := blocks{job: j, key: key, file: f}
	whole := b.inFormat2([]dct.Placing{{Orientation: f.Orientation()}})
	switch {
	case len(j.Regions) > 0:
		placings, err := likelyPlacings(j, f)
		return []guess{b.inFormat2(placings)}, err
	case j.OldFormat:
		return []guess{whole}, nil
	}
	return []guess{b.byOwnKey, whole}, nil
}

func (b blocks) byOwnKey(ctx context.Context) (result, error) {
	plain, h, err := dct.UndoByOwnKey(ctx, b.file, b.key, b.job.Jobs)
	if err != nil {
		return result{}, err
	}
	finish := func() mode.Restored { return b.file.PictureOnly(b.job, h, plain, b.file.Orientation()) }
	return result{dct.Placing{}.Judge(b.file, plain), finish}, nil
}

// inFormat2 returns the guess that takes the best of several placings of the regions.
func (b blocks) inFormat2(placings []dct.Placing) guess {
	return func(ctx context.Context) (best result, _ error) {
		tied := false
		for i, placing := range placings {
			plain, err := placing.UndoFormat2(ctx, b.file, b.key.Given, b.job.Jobs)
			if err != nil {
				return result{}, err
			}
			next := placing.Judge(b.file, plain)
			if i > 0 && !next.Beats(best.Judgement) {
				tied = tied || next == best.Judgement
				continue
			}
			best.Judgement, tied = next, false
			best.finish = func() mode.Restored {
				if tied {
					const doubt = "the regions fit more than one orientation, so the result may be turned"
					b.job.Note(mode.NoteUnverified, doubt)
				}
				// A picture's own key would not have fitted after that. This one does.
				b.job.Note(imgio.NoteInexact, "if the JPEG was compressed again, the result is not exact")
				h := b.file.Describe(mode.SchemeNamed(dct.Mode.Name), placing.Regions)
				return b.file.PictureOnly(b.job, h, plain, placing.Orientation)
			}
		}
		return best, nil
	}
}

// likelyPlacings returns where the given regions may lie in a JPEG. One that seems
// upright may have lost its orientation with its header, so then all eight are
// tried, the common ones first.
func likelyPlacings(j mode.Job, f jpegfile.File) ([]dct.Placing, error) {
	orientations := []jpegfile.Orientation{f.Orientation()}
	if f.Orientation() == jpegfile.Upright {
		orientations = append(orientations, jpegfile.TurnRight, jpegfile.TurnLeft, jpegfile.TurnHalf,
			jpegfile.MirrorAcross, jpegfile.MirrorDown, jpegfile.Transpose, jpegfile.Transverse)
	}
	var placings []dct.Placing
	for _, o := range orientations {
		if placing, err := dct.Place(j.Regions, f, o); err == nil {
			placings = append(placings, placing)
		}
	}
	if len(placings) == 0 {
		_, err := dct.Place(j.Regions, f, f.Orientation())
		return nil, err
	}
	return placings, nil
}
