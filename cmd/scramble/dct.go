package main

import (
	"slices"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// dctStage moves a JPEG's own blocks, so its input and its output are always JPEGs.
const dctStage = "dct"

func isDCT(scheme permute.Scheme) bool { return slices.Contains(scheme.Stages(), dctStage) }

// checkDCT refuses the flags that dct can use in neither direction.
func (c *conversion) checkDCT() error {
	switch {
	case c.quality != 0:
		return failure.Usagef("--quality cannot go with --scheme dct, which keeps the JPEG's own quality")
	case c.image.frame != 0:
		return failure.Usagef("--frame cannot go with --scheme dct, which takes the whole file")
	case c.source.TourFile != "":
		return failure.Usagef("--tour cannot go with --scheme dct, which needs a seed")
	}
	return nil
}

// checkDCTOutput refuses to write a file that dct has scrambled as anything but a JPEG.
func checkDCTOutput(format imgio.Format) error {
	if format == imgio.JPEG {
		return nil
	}
	const message = "--scheme dct writes only JPEG, not %s; name the output .jpg, or leave out --format"
	return failure.Usagef(message, format)
}

// ignoredByDCT has a note for each flag given that had no effect on a file which
// decrypt found to be scrambled by dct.
func ignoredByDCT(result envelope.Result, opts envelope.Options) []string {
	var notes []string
	noteIf := func(given bool, flag string) {
		if given {
			notes = append(notes, flag+" is ignored: the scheme dct gives back the JPEG's own blocks")
		}
	}
	wroteJPEG := result.Extension == string(imgio.JPEG)
	noteIf(opts.Quality != 0, "--quality")
	noteIf(opts.Frame != 0 && wroteJPEG, "--frame")
	noteIf(opts.OriginalSize.X != 0, "--original-size")
	return notes
}

// isOriginalJPEG reports whether decrypt has written the very file that was scrambled.
// For the other schemes, Verified speaks only of the pixels.
func isOriginalJPEG(result envelope.Result) bool {
	return isDCT(result.Scheme) && result.Verified && result.Extension == string(imgio.JPEG)
}
