package page

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"example.com/scramble/cmd/internal/naming"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/envelope"
)

// The library says what is wrong or worth knowing. This file adds the next step on the page,
// by the kind of each error and note.

// nextSteps holds what to do about each cause that a job with a file may meet. The first match is taken.
var nextSteps = []struct {
	cause        error
	remedy, step string
}{
	{cause: envelope.ErrNotJPEG, remedy: remedyExact, step: "choose “Exact”, which takes any picture"},
	{cause: envelope.ErrVersion, step: "get a newer scramble"},
	{cause: envelope.ErrRegion, step: "remove that region, and draw it again on the picture"},
	{cause: envelope.ErrEdited, remedy: remedyAnyway, step: askAgain},
	{
		cause:  envelope.ErrProbablyWrongKey,
		remedy: remedyAnyway,
		step:   "check the seed, or " + askAgain + ". " + ownSettings,
	},
	{cause: envelope.ErrWhichKey, remedy: remedyAnyway, step: "if it was hidden as “Exact”, try anyway. " + ownSettings},
	{cause: envelope.ErrNotWhole, remedy: remedyDetails, step: askAgain + ". " + ownSettings},
	{
		cause:  envelope.ErrResized,
		remedy: remedyDetails,
		step:   askAgain + ", or for tiles give its size " + lostHeaderFields,
	},
	{cause: envelope.ErrNoPicture, remedy: remedyAnyway, step: askAgain},
	{cause: envelope.ErrUnreadable, step: "ask for it again, sent as a file or in high quality"},
	{cause: envelope.ErrNoRoom, remedy: remedySeal, step: "choose “Really secret”, and send that in a zip file"},
	{cause: envelope.ErrTooMuch, remedy: remedySeal, step: "“Really secret” keeps any file whole"},
	{cause: envelope.ErrRuinsInner, remedy: remedyExact, step: "choose “Exact”"},
	{cause: imgio.ErrFrame, remedy: remedyFrame, step: "pick a page"},
	{cause: imgio.ErrTooLarge, step: "the command takes more: scramble encrypt FILE, or scramble decrypt FILE"},
	{cause: imgio.ErrArchive, remedy: remedySeal, step: unzip + "; or “Really secret” hides the zip itself"},
	{cause: imgio.ErrUnsupported, remedy: remedySeal, step: "“Really secret” hides any file"},
	{cause: imgio.ErrMalformed, step: "get a whole copy of the file"}, // To save a scrambled one again would ruin it.
}

// explained adds the user's next step to a job's errors.
func explained(job Job) Job {
	return func(ctx context.Context, f Form) (Reply, error) {
		reply, err := job(ctx, f)
		if refused, ok := errors.AsType[*envelope.OptionError](err); ok && refused.Option == envelope.OptionTours {
			return Reply{}, refuse(remedySeed, "this mode cannot take a tour as its key; use a seed, or choose “Exact”")
		}
		for _, next := range nextSteps {
			if errors.Is(err, next.cause) {
				return Reply{}, &Refusal{Message: fmt.Sprintf("%v; %s", err, next.step), Remedy: next.remedy}
			}
		}
		return reply, err
	}
}

const (
	lostHeaderFields = "under “If it has lost its header”"
	ownSettings      = "If it was made with stages of its own, give those and its regions " + lostHeaderFields
	askAgain         = "ask for it again, in a zip file"
	unzip            = "unzip it, and choose the picture that is inside"
)

// stepAfter has the next step that follows each kind of note, where there is one.
var stepAfter = map[imgio.NoteKind]string{
	envelope.NoteHeaderNeeded: "keep the file as it is, or draw a larger region",
	envelope.NoteSealedInside: "restore the result too",
	envelope.NoteHasLabel:     "to restore that mosaic, empty the fields " + lostHeaderFields,
}

// notesOn words what the library has to say of a file.
func notesOn(result envelope.Result) []string {
	var lines []string
	for _, note := range result.Notes {
		if step, known := stepAfter[note.Kind]; known {
			note.Text += "; " + step
		}
		lines = append(lines, note.Text)
	}
	for _, ignored := range result.Ignored {
		lines = append(lines, fmt.Sprintf("the %s had no effect: %s", ignored.Option, ignored.Reason))
	}
	return lines
}

// modeNames has the page's own name for a mode, where it has one.
var modeNames = map[string]string{
	"seal":   "Really secret",
	"dct":    "Exact",
	"region": "Exact",
	"chat":   "Send by chat",
	"mosaic": "a mosaic",
}

// describeMode names the mode that a header stands for, as the page calls it.
func describeMode(h envelope.Header) string {
	mode, named := modeNames[h.Mode()]
	switch {
	case named:
	case h.Salt != "":
		mode = "Exact"
	default:
		mode = "the stages " + h.Scheme.String()
	}
	if h.Fitted != (image.Point{}) {
		mode += ", at " + naming.Arrival(h)
	}
	if h.Tours {
		mode += ", with a tour as the key"
	}
	if regions := strings.Count(h.Regions, ";") + 1; h.Whole && regions == 1 {
		mode += ", encrypted as a whole"
	} else if h.SealsRegions() || h.IsPanel() && h.Regions != "" {
		mode += ", with " + english.Count(regions, "encrypted region")
	} else if h.Regions != "" {
		mode += ", in " + english.Count(regions, "region")
	}
	return mode
}
