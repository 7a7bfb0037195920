package page

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/scramble/cmd/internal/naming"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute/envelope"
)

// The library says what is wrong or worth knowing, to programmers. This file says it to someone with
// a phone, by the kind of each error and note: in three lines, and with the next step on the page.

// explained words a job's errors. Study looks at its files, and scrambles them, by the jobs that hide.
func explained(job Job, usual []advice) Job {
	return func(ctx context.Context, f Form) (Reply, error) {
		reply, err := job(ctx, f)
		if refused, ok := errors.AsType[*envelope.OptionError](err); ok && refused.Option == envelope.OptionTours {
			return Reply{}, refuse(remedySeed, "only “Exact” takes a tour as its key; use a seed")
		}
		advices := usual
		if f.isStudy() {
			advices = whenStudying
		}
		i := slices.IndexFunc(advices, func(a advice) bool { return errors.Is(err, a.cause) })
		if i < 0 {
			return reply, err
		}
		fitting := advices[i]
		reason := cmp.Or(fitting.reason, err.Error())
		return Reply{}, refuse(fitting.remedy, "%s; %s", reason, fitting.step)
	}
}

// threeLines is how many characters those hold on a phone.
const threeLines = 105

// briefly leaves out the explanation that follows an error's colon, if there is no room for it.
func briefly(err error, step string) error {
	reason := err.Error()
	if utf8.RuneCountInString(reason+"; "+step) > threeLines {
		reason, _, _ = strings.Cut(reason, ": ")
	}
	return fmt.Errorf("%s; %s", reason, step)
}

func (f Form) isStudy() bool { return f.Fields["study"] != "" }

// jargon is for Study alone.
var jargon = regexp.MustCompile(`(?i)header|scheme|\bstage`)

// inPlainWords stands in for a note that has jargon.
var inPlainWords = map[imgio.NoteKind]string{
	envelope.NoteUnverified:   "this copy cannot be checked, so see for yourself whether the picture is right",
	envelope.NoteHeaderNeeded: "only this very file can be restored; send it in a zip file, or draw a larger region",
	envelope.NoteIgnored:      "the file says how it was made, so “More settings” were not used",
	envelope.NoteLittleHidden: "little of this picture is hidden; choose “Really secret”",
	imgio.NoteInexact:         "an app has changed the picture, so some of it has not come back",
}

// stepAfter has the next step that follows each kind of note, where there is one.
var stepAfter = map[imgio.NoteKind]string{
	envelope.NoteSealedInside: "restore the result too",
	envelope.NoteHasLabel:     "to restore that mosaic, empty the fields " + moreSettings,
}

// notesOn words what the library has to say of a file.
func (f Form) notesOn(result envelope.Result) []string {
	var lines []string
	for _, note := range result.Notes {
		if !f.isStudy() && jargon.MatchString(note.Text) {
			note.Text = cmp.Or(inPlainWords[note.Kind], note.Text)
		}
		if step, known := stepAfter[note.Kind]; known {
			note.Text += "; " + step
		}
		lines = append(lines, note.Text)
	}
	for _, ignored := range result.Ignored {
		lines = append(lines, "a setting had no effect: "+ignored.Reason)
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
		mode = "Study (" + h.Scheme.String() + ")"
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
