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

// An advice is what the page says of one cause.
type advice struct {
	cause        error
	reason       string // empty where the library's has figures that the user needs
	step, remedy string
}

const (
	askAgain     = "ask for it again, in a zip file"
	moreSettings = "under “More settings”"
)

// Each task has its own, since what helps to hide a file does not help to restore one. The first match is taken.
var (
	whenHiding = []advice{
		{envelope.ErrNotJPEG, "this takes only a JPEG", "choose “Exact”, which takes any picture", remedyExact},
		{envelope.ErrRegion, "", "change the regions", ""},
		{envelope.ErrNoRoom, "this file is too large for a chat", "choose “Really secret”, and zip the result", remedySeal},
		{envelope.ErrTooMuch, "this file holds much besides its picture", "“Really secret” keeps it whole", remedySeal},
		{envelope.ErrRuinsInner, "this file is scrambled already, and would be ruined", "choose “Exact”", remedyExact},
		{imgio.ErrFrame, "this file has several pages", "pick a page", remedyFrame},
		{imgio.ErrTooLarge, "this picture has too many pixels", "“Really secret” takes it whole", remedySeal},
		{imgio.ErrArchive, "this is a zip file", "open it under “Restore”, or hide it as “Really secret”", remedySeal},
		{imgio.ErrUnsupported, "this is no picture that can be read", "“Really secret” hides any file", remedySeal},
		{imgio.ErrMalformed, "this file is damaged", "get a whole copy, or hide it as “Really secret”", remedySeal},
	}
	whenRestoring = []advice{
		{envelope.ErrNeedsTours, "this picture's key is a tour, and no seed", "choose that tour's file", remedyTours},
		{envelope.ErrWrongTours, "this picture was scrambled with another tour", "choose that tour's file", remedyTours},
		{envelope.ErrProbablyWrongKey, "either the seed is wrong, or an app has changed the picture", askAgain, remedyAnyway},
		{envelope.ErrWrongKey, "wrong seed", "type the very seed that it was made with; case and spaces count", remedySeed},
		{envelope.ErrVersion, "a later version made this file", "get a newer scramble", ""},
		{envelope.ErrUnreadable, "", "ask for it again as a file", ""},
		{envelope.ErrRegion, "", "change the regions " + moreSettings, remedyDetails},
		{envelope.ErrNotJPEG, "this is no longer a JPEG", askAgain, ""},
		{envelope.ErrEdited, "the picture has been changed since it was hidden", askAgain, remedyAnyway},
		{envelope.ErrWhichKey, "this picture is too small or too plain to check", "try anyway", remedyAnyway},
		{envelope.ErrNotWhole, "this may never have been scrambled", "if it was, " + askAgain, remedyDetails},
		{envelope.ErrResized, "it was resized", "ask for it in a zip file, or give its size " + moreSettings, remedyDetails},
		{envelope.ErrNoPicture, "an app has compressed or converted this picture", askAgain, remedyAnyway},
		{imgio.ErrFrame, "this file has several pages", "ask for the file as it was made", ""},
		{imgio.ErrTooLarge, "this picture has too many pixels", "run scramble decrypt FILE on a computer", ""},
		{imgio.ErrArchive, "this is a zip file", "choose it by itself, with a name that ends in .zip", ""},
		{imgio.ErrUnsupported, "this is no scrambled picture", "ask for the PNG or JPEG that was made", ""},
		{imgio.ErrMalformed, "this file is damaged or cut short", askAgain, ""},
	}
	whenStudying = []advice{
		{envelope.ErrNotJPEG, "", "choose other stages", ""},
		{imgio.ErrFrame, "this file has several pages", "pick a page", remedyFrame},
		{imgio.ErrTooLarge, "this picture has too many pixels", "choose a smaller one", ""},
		{imgio.ErrUnsupported, "this is no picture that can be read", "choose a PNG or a JPEG", ""},
		{imgio.ErrMalformed, "this file is damaged or cut short", "get a whole copy of it", ""},
	}
)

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
		return Reply{}, refuse(advices[i].remedy, "%s; %s", cmp.Or(advices[i].reason, err.Error()), advices[i].step)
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
