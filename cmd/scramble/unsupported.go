package main

import (
	"context"
	"errors"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/envelope"
)

// The usual hint for a format that is not read is meant for someone who holds a scrambled file.
// This file has those for someone who holds an original.

// withSealHints makes a step of encrypt name the ways to seal a file that it cannot read.
func (c *conversion) withSealHints(convert convertFunc) convertFunc {
	return func(ctx context.Context, t transfer) (envelope.Result, error) {
		result, err := convert(ctx, t)
		if !errors.Is(err, imgio.ErrUnsupported) {
			return result, err
		}
		hint := "to hide the file as it is, pass --seal and no options for a picture"
		if word, ok := files.ShellWord(t.srcName); ok {
			hint = "to hide the file as it is, run: scramble encrypt --seal " + word
		}
		mayBePicture := !errors.Is(err, imgio.ErrDocument) && !errors.Is(err, imgio.ErrArchive)
		if asking := c.flagsAskingForPixels(t.opts.Format); mayBePicture && len(asking) > 0 {
			hint = "if it is a picture, leave out " + english.List(asking, "and") + ", and it is sealed whole\n" + hint
		}
		return result, failure.WithHint(files.About(t.srcName, err), "%s", hint)
	}
}

// flagsAskingForPixels names what keeps encrypt from sealing a picture by itself.
func (c *conversion) flagsAskingForPixels(format imgio.Format) []string {
	names := c.scheme.given()
	add := func(name string, isGiven bool) {
		if isGiven {
			names = append(names, name)
		}
	}
	add("--tour", c.source.TourFile != "")
	add("--region", len(c.regions) > 0)
	add("--frame", c.image.frame > 0)
	add("--strip", c.strip)
	add("the output's format", format == imgio.JPEG || format == imgio.GIF)
	return names
}

// withStudyHint is for a picture that is to be measured or attacked, which only its pixels can be.
func withStudyHint(name string, err error) error {
	if !errors.Is(err, imgio.ErrUnsupported) || errors.Is(err, imgio.ErrArchive) {
		return err
	}
	const hint = "give a PNG; one that another program exports may lose pages, depth and metadata, so keep the original"
	return failure.WithHint(files.About(name, err), hint)
}
