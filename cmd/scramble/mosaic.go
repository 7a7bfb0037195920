package main

import (
	"slices"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// mosaicStage survives a chat app. Unless a format is asked for, it scrambles a JPEG
// into a JPEG, and any other picture into a PNG.
const mosaicStage = "mosaic"

func isMosaic(scheme permute.Scheme) bool { return slices.Contains(scheme.Stages(), mosaicStage) }

// checkMosaic refuses the flags that mosaic can use in neither direction.
func (c *conversion) checkMosaic() error {
	switch {
	case len(c.regions) > 0:
		return failure.Usagef("--region cannot go with --scheme mosaic, which lays out the whole picture anew")
	case c.source.TourFile != "":
		return failure.Usagef("--tour cannot go with --scheme mosaic, which needs a seed")
	}
	return nil
}

// ignoredByMosaic has a note for a flag that had no effect on this input.
func ignoredByMosaic(result envelope.Result, opts envelope.Options) []string {
	wroteJPEG := opts.Format == imgio.JPEG || result.Extension == string(imgio.JPEG)
	if opts.Quality == 0 || wroteJPEG {
		return nil
	}
	return []string{"--quality is ignored: the output is no JPEG; --format jpg makes it one"}
}
