// Package mode says what a mode is, and has what every mode is given: the job, the key and the
// file. Each mode is a package beside this one, and a row of the table in package envelope.
package mode

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
)

// A Mode is one way to hide a file and bring it back.
type Mode struct {
	// Name is also the word by which a scheme names the mode, if package permute lists it.
	Name string

	// Writes has the formats to write unless another is asked for: the source's own if
	// that is among them, and otherwise the first.
	Writes []imgio.Format

	// Native is set if the mode works on the bytes of one format. It can write that
	// format only from a source in it.
	Native imgio.Format

	// TakesAnyFile says that the mode decodes nothing of its source.
	TakesAnyFile bool

	// Resizes says that the scrambled image has another size than the picture, and
	// can be restored after it has been scaled.
	Resizes bool

	// Shrinks says that the mode may scale a picture down, which would ruin one that is scrambled already.
	Shrinks bool

	// Refuses has, for each option that the mode cannot take, the reason, in words
	// that follow "which".
	Refuses map[Option]string

	// Scramble writes the scrambled file in the job's format, and returns its header.
	Scramble func(context.Context, Job, *Key, io.Writer, *File) (header.Header, error)

	// Open takes a file whose header is one of the mode's.
	Open func(Known) Opened

	// Find, if set, looks in a file without a header for the mode's own marks. If there
	// are none, its error wraps header.ErrNone.
	Find func(Job, *File) (Opened, error)

	// Prepare, if set, is run on another core while a picture of some size is being decoded.
	// The header is nil if that picture is yet to be scrambled.
	Prepare func(context.Context, Job, *Key, *header.Signed, image.Point)
}

// WritesOnlyNative reports whether the mode takes and writes no format but its native one.
func (m *Mode) WritesOnlyNative() bool { return m.Native != "" && len(m.Writes) == 1 }

// An Opened is a scrambled file, as the mode that wrote it sees it.
type Opened interface {
	// Header returns what the header says, or else the marks.
	Header() header.Header

	// Intact reports, with no key, whether the file is still as it was written.
	Intact() (bool, error)

	// Origin returns the one in the header, or else the zero Origin.
	Origin(*Key) (header.Origin, error)

	// Restore may overwrite the file's pixels. But if its error wraps header.ErrWrongKey, it
	// has changed and noted nothing, and another key may be tried.
	Restore(context.Context, *Key) (Restored, error)
}

// A Known is a file whose mode is known. Each mode's own value embeds one, and adds Restore.
type Known struct {
	Job
	File   *File
	Says   header.Header
	Signed *header.Signed // nil if it is known by its marks
}

// Header is that method of [Opened].
func (k Known) Header() header.Header { return k.Says }

// Intact is that method of [Opened]. A JPEG has a checksum only if its blocks were never pixels.
func (k Known) Intact() (bool, error) {
	if k.Says.Checksum == "" {
		return false, nil
	}
	if k.File.Format == imgio.JPEG {
		_, blocks, err := k.File.Blocks()
		return err == nil && header.BlockChecksum(blocks) == k.Says.Checksum, err
	}
	m, err := k.File.Image()
	return err == nil && k.Says.ChangeIn(m, k.Jobs) == "", err
}

// Unlock checks a key against the header. It returns the file's own key, and what the header hides.
func (k Known) Unlock(key *Key) (permute.Key, header.Records, error) {
	own := key.For(k.Says)
	hidden, err := k.Signed.Open(own)
	return own, hidden, err
}

// A Restored is what a mode gives back, before it is written: an image, or else a whole file.
type Restored struct {
	Header header.Header
	Image  *imgio.Image
	File   []byte

	// Format is the original's, if that is known. Extension is set instead for a File that
	// need be no picture.
	Format    imgio.Format
	Extension string

	Origin header.Origin // set by a mode that keeps it elsewhere than in a header

	Verified       bool
	Identical      bool // File is the original, byte for byte
	LooksScrambled bool
}

// The errors that several modes give. Package envelope describes them.
var (
	ErrEdited  = errors.New("changed since it was written")
	ErrNotJPEG = errors.New("the scheme dct takes only a JPEG")
)

// Edited returns the error for a change such as "cropped".
func Edited(change string) error {
	return fmt.Errorf("the scrambled image has %w: it was %s", ErrEdited, change)
}

// SchemeNamed returns the scheme of one stage or mode, which must exist.
func SchemeNamed(name string) permute.Scheme {
	s, _ := permute.ParseScheme(name)
	return s
}
