package page

import (
	"example.com/scramble/imgio"
	"example.com/scramble/permute/envelope"
)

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
		{
			cause:  envelope.ErrNotJPEG,
			reason: "this takes only a JPEG",
			step:   "choose “Exact”, which takes any picture",
			remedy: remedyExact,
		},
		{
			cause: envelope.ErrRegion,
			step:  "change the regions",
		},
		{
			cause:  envelope.ErrNoRoom,
			reason: "this file is too large for a chat",
			step:   "choose “Really secret”, and zip the result",
			remedy: remedySeal,
		},
		{
			cause:  envelope.ErrTooMuch,
			reason: "this file holds much besides its picture",
			step:   "“Really secret” keeps it whole",
			remedy: remedySeal,
		},
		{
			cause:  envelope.ErrRuinsInner,
			reason: "this file is scrambled already, and would be ruined",
			step:   "choose “Exact”",
			remedy: remedyExact,
		},
		{
			cause:  imgio.ErrFrame,
			reason: "this file has several pages",
			step:   "pick a page",
			remedy: remedyFrame,
		},
		{
			cause:  imgio.ErrTooLarge,
			reason: "this picture has too many pixels",
			step:   "“Really secret” takes it whole",
			remedy: remedySeal,
		},
		{
			cause:  imgio.ErrArchive,
			reason: "this is a zip file",
			step:   "open it under “Restore”, or hide it as “Really secret”",
			remedy: remedySeal,
		},
		{
			cause:  imgio.ErrUnsupported,
			reason: "this is no picture that can be read",
			step:   "“Really secret” hides any file",
			remedy: remedySeal,
		},
		{
			cause:  imgio.ErrMalformed,
			reason: "this file is damaged",
			step:   "get a whole copy, or hide it as “Really secret”",
			remedy: remedySeal,
		},
	}
	whenRestoring = []advice{
		{
			cause:  envelope.ErrNeedsTours,
			reason: "this picture's key is a tour, and no seed",
			step:   "choose that tour's file",
			remedy: remedyTours,
		},
		{
			cause:  envelope.ErrWrongTours,
			reason: "this picture was scrambled with another tour",
			step:   "choose that tour's file",
			remedy: remedyTours,
		},
		{
			cause:  envelope.ErrProbablyWrongKey,
			reason: "either the seed is wrong, or an app has changed the picture",
			step:   askAgain,
			remedy: remedyAnyway,
		},
		{
			cause:  envelope.ErrWrongKey,
			reason: "wrong seed",
			step:   "type the very seed that it was made with; case and spaces count",
			remedy: remedySeed,
		},
		{
			cause:  envelope.ErrVersion,
			reason: "a later version made this file",
			step:   "get a newer scramble",
		},
		{
			cause: envelope.ErrUnreadable,
			step:  "ask for it again as a file",
		},
		{
			cause:  envelope.ErrRegion,
			step:   "change the regions " + moreSettings,
			remedy: remedyDetails,
		},
		{
			cause:  envelope.ErrNotJPEG,
			reason: "this is no longer a JPEG",
			step:   askAgain,
		},
		{
			cause:  envelope.ErrEdited,
			reason: "the picture has been changed since it was hidden",
			step:   askAgain,
			remedy: remedyAnyway,
		},
		{
			cause:  envelope.ErrWhichKey,
			reason: "this picture is too small or too plain to check",
			step:   "try anyway",
			remedy: remedyAnyway,
		},
		{
			cause:  envelope.ErrNotWhole,
			reason: "this may never have been scrambled",
			step:   "if it was, " + askAgain,
			remedy: remedyDetails,
		},
		{
			cause:  envelope.ErrResized,
			reason: "it was resized",
			step:   "ask for it in a zip file, or give its size " + moreSettings,
			remedy: remedyDetails,
		},
		{
			cause:  envelope.ErrNoPicture,
			reason: "an app has compressed or converted this picture",
			step:   askAgain,
			remedy: remedyAnyway,
		},
		{
			cause:  imgio.ErrFrame,
			reason: "this file has several pages",
			step:   "ask for the file as it was made",
		},
		{
			cause:  imgio.ErrTooLarge,
			reason: "this picture has too many pixels",
			step:   "run scramble decrypt FILE on a computer",
		},
		{
			cause:  imgio.ErrArchive,
			reason: "this is a zip file",
			step:   "choose it by itself, with a name that ends in .zip",
		},
		{
			cause:  imgio.ErrUnsupported,
			reason: "this is no scrambled picture",
			step:   "ask for the PNG or JPEG that was made",
		},
		{
			cause:  imgio.ErrMalformed,
			reason: "this file is damaged or cut short",
			step:   askAgain,
		},
	}
	whenStudying = []advice{
		{
			cause: envelope.ErrNotJPEG,
			step:  "choose other stages",
		},
		{
			cause:  imgio.ErrFrame,
			reason: "this file has several pages",
			step:   "pick a page",
			remedy: remedyFrame,
		},
		{
			cause:  imgio.ErrTooLarge,
			reason: "this picture has too many pixels",
			step:   "choose a smaller one",
		},
		{
			cause:  imgio.ErrUnsupported,
			reason: "this is no picture that can be read",
			step:   "choose a PNG or a JPEG",
		},
		{
			cause:  imgio.ErrMalformed,
			reason: "this file is damaged or cut short",
			step:   "get a whole copy of it",
		},
	}
)
