package envelope

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A Standing is what an output that exists already is to a call that would write it.
type Standing int

// The standings.
const (
	OfOtherBytes   Standing = iota // it was made from another file, or from this one before it changed
	Lacking                        // it holds a part of this file, and does not say what it was made from
	OfOtherOptions                 // it was made from these bytes in another way
	Changed                        // it was made from them in this way, and has changed or cannot be checked
	Done                           // it is what the call would write
)

// An Earlier is an output that exists already, and that the key opens.
type Earlier struct {
	Standing Standing

	// Name is that of its source, and Extension suits that. Each is "" if it does not say.
	Name, Extension string
}

// Recall tells whether an output is what an action would make of a source with this key and these
// options. That takes the key and a hash of each file. An output that does not say what it was
// made from is restored and compared. The error is Decrypt's, if it cannot be opened.
func Recall(
	ctx context.Context, action Action, output, src io.ReadSeeker, key permute.Key, opts *Options,
) (Earlier, error) {
	asked := opts.orDefault()
	w := wish{action: action, src: src, key: key, Options: asked}
	reading := &Options{MaxPixels: asked.MaxPixels, Jobs: asked.Jobs, Plans: asked.Plans}
	j := reading.job(false)
	f, err := scrambledFile(j, output)
	if err != nil {
		return Earlier{}, err
	}
	opened, err := open(j, f)
	var earlier Earlier
	switch {
	case err == nil && opened.Header().HasOrigin:
		earlier, err = w.byHeader(opened, f)
	case errors.Is(err, ErrNoHeader):
		reading.Scheme, reading.Regions = asked.Scheme, asked.Regions
		fallthrough
	case err == nil:
		earlier, err = w.byRestoring(ctx, output, reading)
	}

	format := asked.job(false).Format
	isSealedOther := opened != nil && opened.Header().Sealed && asked.SealOthers // That is a PNG whatever was asked.
	if earlier.Standing == Done && format != "" && !isSameFormat(f.Format, format) && !isSealedOther {
		earlier.Standing = OfOtherOptions
	}
	return earlier, err
}

// A wish is a call that may not be needed.
type wish struct {
	action Action
	src    io.ReadSeeker
	key    permute.Key
	Options
}

func (w wish) byHeader(opened mode.Opened, f *mode.File) (Earlier, error) {
	origin, err := opened.Origin(mode.NewKey(w.key))
	if err != nil {
		return Earlier{}, err
	}
	earlier, err := w.byOrigin(origin)
	if earlier.Standing == Done && !isUnchanged(opened, f, origin) {
		earlier.Standing = Changed
	}
	return earlier, err
}

func (w wish) byRestoring(ctx context.Context, output io.ReadSeeker, reading *Options) (Earlier, error) {
	if _, err := output.Seek(0, io.SeekStart); err != nil {
		return Earlier{}, err
	}
	c, err := Verify(ctx, output, w.key, reading)
	if err != nil {
		return Earlier{}, err
	}
	if !c.origin.IsKnown {
		return w.byContents(ctx, c)
	}
	earlier, err := w.byOrigin(c.origin) // It is sealed, and so has been checked.
	earlier.Extension = c.Extension
	return earlier, err
}

func (w wish) byOrigin(origin header.Origin) (Earlier, error) {
	source, err := hashFromStart(w.src)
	earlier := Earlier{Name: origin.Name, Extension: string(origin.Format)}
	switch {
	case source != origin.Source:
		earlier.Standing = OfOtherBytes
	case w.digest(w.action) != origin.Options:
		earlier.Standing = OfOtherOptions
	default:
		earlier.Standing = Done
	}
	return earlier, err
}

// isUnchanged spares a JPEG its decoding if it still has its very bytes.
func isUnchanged(opened mode.Opened, f *mode.File, origin header.Origin) bool {
	if f.Format == imgio.JPEG {
		data, err := f.Bytes()
		if err == nil && jpegfile.HasDigest(data, origin.Written) {
			return true
		}
	}
	intact, err := opened.Intact()
	return intact && err == nil
}

// byContents is for an output of an earlier release, of a pipe, or for study or chat.
func (w wish) byContents(ctx context.Context, c Copy) (Earlier, error) {
	original, err := FingerprintOf(w.src, &w.Options, func(hash Hash) bool { return hash != c.Bytes })
	if err != nil {
		return Earlier{}, err
	}
	earlier := Earlier{Standing: OfOtherOptions}
	if c.Sealed || c.Salt != "" && !c.SurvivesResizing() { // Others come back as PNG, whatever they were.
		earlier.Extension = c.Extension
	}
	likeness := c.Holds(original)
	isMeantToLack := w.Strip || w.Frame != 0 || w.Format.Lossy() || w.Scheme.Named()
	switch {
	case likeness != Unlike && c.Checksum != "" && !c.Verified:
		earlier.Standing = Changed
	case likeness == Wholly && w.couldHaveMade(c):
		earlier.Standing = Done
	case isMeantToLack && w.action == Scrambling && w.givesTheSame(ctx, c):
		earlier.Standing = Done
	case likeness == Unlike:
		earlier.Standing = OfOtherBytes
	case likeness == Partly:
		earlier.Standing = Lacking
	}
	return earlier, nil
}

// givesTheSame scrambles the source again, to see whether that gives back just what the copy does.
func (w wish) givesTheSame(ctx context.Context, c Copy) bool {
	if _, err := w.src.Seek(0, io.SeekStart); err != nil {
		return false
	}
	var scrambled bytes.Buffer
	if _, err := Encrypt(ctx, &scrambled, w.src, w.key, &w.Options); err != nil {
		return false
	}
	reading := &Options{MaxPixels: w.MaxPixels, Jobs: w.Jobs, Scheme: w.Scheme, Regions: w.Regions}
	fresh, err := Verify(ctx, &scrambled, w.key, reading)
	isSameWay := fresh.Mode() == c.Mode() && fresh.Scheme.String() == c.Scheme.String() && fresh.Regions == c.Regions
	return err == nil && isSameWay && fresh.Bytes == c.Bytes
}

// couldHaveMade reports whether a copy that holds all of its original was made as it is asked for now.
func (w wish) couldHaveMade(c Copy) bool {
	_, seeded := w.key.Seed()
	var regions []string
	for _, r := range w.Regions {
		regions = append(regions, rects.Format(r))
	}
	hasRegions := c.Regions == strings.Join(regions, ";") || c.Whole && len(regions) == 0
	switch {
	case w.Strip || w.Frame != 0 || !hasRegions:
		return false
	case w.action == Sealing:
		return c.Sealed
	case w.Scheme.Named():
		return !c.Sealed && c.Scheme.String() == w.Scheme.String() && c.Scheme.Alone() == (c.Salt != "")
	}
	// The default of the first two formats cannot be told from a file for study, and is as weak.
	isStudy := !c.Sealed && c.Salt == "" && !c.Scheme.Alone()
	return isStudy != seeded && !c.SurvivesResizing()
}
