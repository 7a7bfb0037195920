package main

import (
	"errors"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

// The library says what is wrong or worth knowing, and names no flag. This file adds the
// flags, by the kind of each error and note.

// flagOf has the flag that sets each option but the scheme.
var flagOf = map[envelope.Option]string{
	envelope.OptionRegions:      "--region",
	envelope.OptionFormat:       "--format",
	envelope.OptionQuality:      "--quality",
	envelope.OptionStrip:        "--strip",
	envelope.OptionFrame:        "--frame",
	envelope.OptionOriginalSize: "--original-size",
	envelope.OptionTours:        "--tour",
}

// stepAfter has the next step that follows each kind of note, where there is one.
var stepAfter = map[imgio.NoteKind]string{
	envelope.NoteReadable:      "leave out --scheme and its options to have them encrypted",
	envelope.NoteCellsShow:     "--chat hides them, and survives a chat app too",
	envelope.NoteDecoded:       "with no --scheme, --frame, --strip or --region, it comes back byte for byte",
	envelope.NoteHeaderNeeded:  "keep the file as it is, or give a larger region",
	envelope.NoteAnywayNeeded:  "decrypt will need --anyway",
	envelope.NoteRegionsNeeded: "decrypt needs each --region again, in the same order",
	envelope.NoteSealedInside:  "decrypt the result too",
	envelope.NoteHasLabel:      "to restore that mosaic, leave out --scheme and --region",
}

// checkOptions words the library's refusal as a mistake in the command line.
func (c *conversion) checkOptions(opts envelope.Options, action envelope.Action) error {
	err := opts.Check(action, c.source.TourFile != "")
	if errors.Is(err, envelope.ErrLossy) {
		return tooLossy(err)
	}
	refusal, ok := errors.AsType[*envelope.OptionError](err)
	if err == nil {
		return nil
	} else if !ok {
		return failure.Usagef("%v", err)
	}

	flag := c.flagsSetting(refusal.Option)[0]
	mode := "--scheme " + refusal.Mode
	if action == envelope.Sealing {
		mode = "--seal"
	} else if opts.Chat {
		mode = "--chat"
	}
	switch {
	case refusal.Mode == "":
		return failure.Usagef("%s %s", flag, refusal.Reason)
	case refusal.Option == envelope.OptionFormat:
		return failure.Usagef("%s %s; name the output accordingly, or leave out --format", mode, refusal.Reason)
	}
	return failure.Usagef("%s cannot go with %s, which %s", flag, mode, refusal.Reason)
}

func tooLossy(err error) error {
	const hint = "write a PNG; or use --chat, which survives a chat app, " +
		"or --scheme tiles, which survives JPEG at the same size\n" +
		"with no --scheme, an input that is a JPEG stays one and loses nothing"
	return failure.Error{Cause: err, Hint: hint, Status: failure.StatusUsage}
}

// flagsSetting returns the flags that have set an option. Several spell a scheme.
func (c *conversion) flagsSetting(option envelope.Option) []string {
	if option == envelope.OptionScheme {
		return c.scheme.given()
	}
	return []string{flagOf[option]}
}

// warnings words what the library has to say of a file.
func (c *conversion) warnings(result envelope.Result) []string {
	var lines []string
	for _, note := range result.Notes {
		if step, known := stepAfter[note.Kind]; known {
			note.Text += "; " + step
		}
		lines = append(lines, note.Text)
	}
	for _, ignored := range result.Ignored {
		if ignored.Option == envelope.OptionFormat && c.format == "" {
			continue // It came from the output's name, which has been obeyed.
		}
		for _, flag := range c.flagsSetting(ignored.Option) {
			lines = append(lines, flag+" is ignored: "+ignored.Reason)
		}
	}
	return lines
}
