// Package envelope scrambles and restores image files.
//
// [Encrypt] reads an image, permutes its pixels, and writes them with a header
// that tells [Decrypt] the scheme and lets it name a wrong key or an edited
// file. [Seal] really encrypts a file, and Decrypt opens that too.
// [ScrambleImage] and [RestoreImage] do without files.
//
// A file written by a release opens in every later one. docs/format.md is the
// specification, and docs/library.md is the manual.
package envelope

import (
	"errors"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/blind"
	"example.com/scramble/permute/internal/chat"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// Errors that callers may want to tell apart, each wrapped with its details.
var (
	ErrWrongKey   = header.ErrWrongKey   // the seed or the tours do not open the file
	ErrNeedsTours = header.ErrNeedsTours // a kind of ErrWrongKey: a seed was given for a file of tours
	ErrWrongTours = header.ErrWrongTours // another: the tours given are not the file's
	ErrEdited     = mode.ErrEdited       // the file has changed since it was written
	ErrNoHeader   = header.ErrNone       // the image has neither a header nor the marks of a mode
	ErrVersion    = header.ErrVersion    // a later release wrote the file
	ErrNotJPEG    = mode.ErrNotJPEG      // the scheme dct was given another kind of file
	ErrRegion     = rects.ErrUnusable    // a region does not suit the picture or the mode
	ErrTooMuch    = header.ErrTooMuch    // the header has no room for all that the file holds

	ErrNoRoom     = chat.ErrNoRoom     // a file for Chat is over ChatRoom, and is no picture that can be made to fit
	ErrUnreadable = chat.ErrUnreadable // a panel arrived too small or too damaged

	// ErrLossy is a kind of imgio.ErrInexact: the scheme cannot be undone from a JPEG.
	ErrLossy = fault.New(imgio.ErrInexact, "the format is lossy")

	// ErrRuinsInner says that the source is a scrambled file, which these options would ruin.
	ErrRuinsInner = errors.New("the file is scrambled already")
)

// ErrNoPicture says that a file has no header, and that what came of it does not look like a
// picture. Options.Anyway writes that all the same. The other errors here are kinds of
// ErrNoPicture, by its likeliest cause.
var (
	ErrNoPicture        = blind.ErrNoPicture
	ErrProbablyWrongKey = blind.ErrProbablyWrongKey // a kind of ErrWrongKey too
	ErrWhichKey         = blind.ErrWhichKey         // the image is too small or too plain to tell
	ErrRuined           = blind.ErrRuined           // it was compressed or cropped
	ErrConverted        = blind.ErrConverted        // it is no longer a JPEG
	ErrResized          = blind.ErrResized          // it was resized
	ErrNotWhole         = blind.ErrNotWhole         // it was not scrambled as a whole
)

// The kinds of note that this package gives, besides those of package imgio.
const (
	NoteLittleHidden  = mode.NoteLittleHidden  // the picture can still be made out
	NoteCellsShow     = mode.NoteCellsShow     // each cell of a mosaic can be seen
	NoteReadable      = mode.NoteReadable      // a list of stages does not hide text in a region
	NoteLarger        = mode.NoteLarger        // the scrambled file is notably larger than the source
	NoteDecoded       = mode.NoteDecoded       // a JPEG will come back as its pixels, and not as the file
	NoteIgnored       = mode.NoteIgnored       // a part of the scheme, or the regions given, had no effect
	NoteUnverified    = mode.NoteUnverified    // nothing vouches for the result
	NoteHeaderNeeded  = mode.NoteHeaderNeeded  // a stripped copy could not be restored
	NoteRegionsNeeded = mode.NoteRegionsNeeded // Decrypt must be given the regions, in their order
	NoteAnywayNeeded  = mode.NoteAnywayNeeded  // Decrypt will need Anyway
	NoteSealedInside  = mode.NoteSealedInside  // the restored picture can itself be restored
	NoteHasLabel      = mode.NoteHasLabel      // without Scheme and Regions, a mosaic would be restored
)

// ChatRoom returns the length of the longest file that Options.Chat brings back byte for byte.
func ChatRoom() int { return chat.Room }

// FormatVersion returns the newest format of header that this package reads.
func FormatVersion() int { return header.NewestFormat }

// A Header describes a scrambled or sealed image. It never holds the seed.
type Header struct {
	Version       int  // of the format or, for a sealed image, of the seal
	Sealed        bool // the pixels hold an encrypted file, and have no scheme
	Scheme        permute.Scheme
	Width, Height int
	Frames        int
	Type          string // of the pixels, as in "rgb8"
	Tours         bool   // the key is a list of tours and not a seed
	Checksum      string // of the scrambled pixels or blocks; empty for tiles in a JPEG
	Metadata      bool   // encrypted metadata travels with the image
	Regions       string // those scrambled, each as "X,Y,WxH", joined by ";"; empty for the whole picture
	Salt          string // in hex, if the file has a key of its own; empty for a list of stages
	Whole         bool   // one sealed region holds all of the picture, which looked like a screenshot
	HasOrigin     bool   // the header holds an [Origin], or at least a hash of the source, encrypted

	// With Options.Chat, Width and Height are those of the panel. These are the sizes of the picture
	// that was given, and of the one that arrives. They are zero for a file that arrives byte for
	// byte, and they and Regions are known only with the seed.
	Original, Fitted image.Point
}

// A Result says what [Encrypt], [Seal] or [Decrypt] did.
type Result struct {
	Header // as written or read; for a file without one, as assumed

	// Verified says that the key and the pixels were checked against the header.
	Verified bool

	// Identical says more: what was written is the original file, byte for byte.
	Identical bool

	// LooksScrambled says that the result has passed no check, and was written only because of Anyway.
	LooksScrambled bool

	// Because says why Encrypt has encrypted a picture and not scrambled it, in words that
	// follow "because". It is empty for any other result.
	Because string

	// Extension, without a dot, suits the file that was written. From Seal, and from Decrypt of a
	// sealed file, it is that of the original name, which is up to 10 letters and digits, or "bin".
	Extension string

	// Origin is the source's, if the file that was restored says so. Its name suits the file that was
	// written, and is never a path.
	Origin Origin

	Notes   []imgio.Note // what a user should know
	Ignored []Ignored    // the options that had no effect on this file
}

// An Ignored has an Option, and the Reason why it had no effect.
type Ignored = mode.Ignored

// resultOf describes a job that has written a file with the given extension.
func resultOf(j mode.Job, h header.Header, extension string) Result {
	return Result{Header: Header(h), Extension: extension, Notes: j.Notes, Ignored: j.Ignored}
}
