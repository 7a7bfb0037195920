package failure

import (
	"errors"
	"io/fs"
	"syscall"

	"example.com/scramble/cmd/internal/npy"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/envelope"
)

// usualHints holds the next step for causes that any command may meet. The first
// match is taken.
var usualHints = []struct {
	cause error
	hint  string
}{
	{
		cause: envelope.ErrProbablyWrongKey,
		hint: "nothing was written; check the seed, and give any --scheme and --region that it was made with\n" +
			"if those are right, ask for the file as it was written, zipped; " +
			"a picture that is itself noise needs --anyway",
	},
	{
		cause: envelope.ErrWhichKey,
		hint: "nothing was written; pass the --scheme that it was made with, or with none --anyway; " +
			"if an earlier release made it, pass --old-format",
	},
	{cause: envelope.ErrRuined, hint: "nothing was written; ask for the file again, zipped, or made with --chat"},
	{cause: envelope.ErrNoRoom, hint: "encrypt it with --seal, and send the result in a zip file"},
	{cause: envelope.ErrUnreadable, hint: "nothing was written; ask for it again, sent as a file or in high quality"},
	{cause: envelope.ErrConverted, hint: "nothing was written; get the JPEG itself"},
	{
		cause: envelope.ErrResized,
		hint:  "nothing was written; for --scheme tiles pass --original-size WxH, and otherwise ask for it again, zipped",
	},
	{
		cause: envelope.ErrNotWhole,
		hint: "nothing was written; give any --scheme and --region that it was made with\n" +
			"if it was made with --region alone, ask for the file as it was written, zipped",
	},
	{cause: envelope.ErrTooMuch, hint: "--seal keeps any file whole, and --strip keeps only the picture"},
	{cause: envelope.ErrRuinsInner, hint: "leave out --chat, --scheme, --frame and the output's format, or use --seal"},
	{
		cause: envelope.ErrWrongKey,
		hint: "nothing was written; give the very seed or --tour file that it was made with " +
			"(case and spaces count); an altered header looks the same",
	},
	{
		cause: envelope.ErrEdited,
		hint:  "use the file as it was written or, unless no part of it can be restored, pass --anyway",
	},
	{
		cause: envelope.ErrNotJPEG,
		hint:  "leave out --scheme dct: with no scheme any picture is restored exactly, and with --seal any file",
	},
	{
		cause: envelope.ErrRegion,
		hint:  "--region X,Y,WxH counts pixels from the top left corner of the picture, as a viewer shows it",
	},
	{cause: envelope.ErrVersion, hint: "install a newer scramble"},
	{
		cause: envelope.ErrNoHeader,
		hint:  "if it is scrambled, the header was stripped; decrypt can still restore it",
	},
	{cause: attack.ErrSealed, hint: "decrypt it with its seed"},
	{cause: attack.ErrRegions, hint: "crop out one of the regions that info lists, and give that with --block N"},
	{cause: attack.ErrOtherStages, hint: "try it on a picture scrambled with that --scheme, or try another attack"},
	{cause: attack.ErrOwnKey, hint: "to study this attack, scramble the victim and the others with --scheme default"},
	{cause: attack.ErrChangesValues, hint: "'scramble attack cipher' also undoes masks, and channels that move apart"},
	{cause: attack.ErrSeveralWays, hint: "give pictures that were scrambled just as the victim was"},
	{cause: attack.ErrNoEdges, hint: "this attack is for blocks that were moved whole; try 'scramble attack cipher'"},
	{cause: attack.ErrGreyExamples, hint: "nothing was written; 'scramble attack cipher' tries colour images too"},
	{cause: imgio.ErrTooLarge, hint: "raise the limit with --max-pixels if you trust the file and have the memory"},
	{cause: imgio.ErrFrame, hint: "choose one with --frame N, counting from 1"},
	{cause: imgio.ErrInexact, hint: "write a PNG, which holds every image"},

	// Any command may be given a scrambled file, which saving it again or converting it would ruin.
	{cause: imgio.ErrMalformed, hint: "get a whole copy of the file"},
	{cause: imgio.ErrArchive, hint: "unzip it, and give the picture that is inside"},
	{
		cause: imgio.ErrUnsupported,
		hint:  "scramble writes no such file; ask for the scrambled one as it was written, zipped",
	},

	{cause: npy.ErrNoImage, hint: "give an array of whole numbers, with the shape (H, W) or (H, W, 3)"},
	{cause: npy.ErrUnitFloats, hint: "scale and round them first, as by np.round(255 * a)"},
	{cause: npy.ErrFractions, hint: "round them first, as by np.round(a)"},
	{cause: npy.ErrRange, hint: "bring them into range first, as by a % 256"},
	{cause: attack.ErrOtherKey, hint: "give the victim's key, and have the cipher take it from --key"},
	{cause: attack.ErrTooLarge, hint: "give the decryption too, with which any size can be attacked"},
	{cause: attack.ErrOverBudget, hint: "raise --budget, or use a smaller picture"},
	{cause: fs.ErrNotExist, hint: "check the path"},
	{cause: fs.ErrPermission, hint: "check the permissions, or choose another place"},
	{cause: syscall.EROFS, hint: "choose a folder that can be written to"},
	{cause: syscall.ENOSPC, hint: "free some space, or write to another disk; no partial file was kept"},
	{cause: syscall.EFBIG, hint: "raise the limit on file size, or write elsewhere; no partial file was kept"},
	{cause: syscall.EPIPE, hint: "the program reading the output closed it early"},
}

// Hint returns the user's next step after an error, or "" if none is known. Several
// ways on have a line each.
func Hint(err error) string {
	if own, ok := errors.AsType[Error](err); ok && own.Hint != "" {
		return own.Hint
	}
	if usage, ok := errors.AsType[*usageError](err); ok {
		return usage.hint()
	}
	for _, usual := range usualHints {
		if errors.Is(err, usual.cause) {
			return usual.hint
		}
	}
	return ""
}
