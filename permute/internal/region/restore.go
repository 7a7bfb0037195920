package region

import (
	"bytes"
	"context"
	"image"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A scan is a file's surface, and the boxes that can be seen on it.
type scan struct {
	surface
	jpeg   jpegfile.File // if the surface is of blocks
	boxes  []box
	broken []image.Point // the corners of boxes whose labels cannot be read

	// tooMany is set if the labels ask for too much work. There are then no boxes.
	tooMany error
}

func scanOf(j mode.Job, f *mode.File) (found scan, err error) {
	if f.Format == imgio.JPEG {
		found.jpeg, err = jpegfile.In(f)
		if err != nil {
			return scan{}, err
		}
		found.surface = newBlockSurface(j, found.jpeg.Blocks, found.jpeg.Orientation())
	} else {
		m, err := f.Image()
		if err != nil {
			return scan{}, err
		}
		found.surface = &pixelSurface{Image: m, jobs: j.Jobs}
	}
	found.boxes, found.broken, found.tooMany = findBoxes(found.surface)
	return found, nil
}

// describe returns the header that the labels amount to.
func (found scan) describe() header.Header {
	var regions rects.List
	for _, b := range found.boxes {
		regions = append(regions, b.group()...)
	}
	var h header.Header
	switch s := found.surface.(type) {
	case *pixelSurface:
		h = header.Describe(s.Image, permute.Key{}, mode.SchemeNamed(name), regions)
	case *blockSurface:
		for i, cells := range regions {
			regions[i] = s.pixelsOf(cells)
		}
		h = found.jpeg.Describe(mode.SchemeNamed(name), regions)
	}
	h.Whole = slices.ContainsFunc(found.boxes, box.isWhole)
	return h.Salted(found.boxes[0].Salt)
}

// A headed is a picture whose header lists its boxes.
type headed struct{ mode.Known }

func (h headed) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	_, hidden, err := h.Unlock(key)
	if err != nil {
		return mode.Restored{}, err
	}
	intact, err := h.Intact()
	if err != nil {
		return mode.Restored{}, err
	}
	found, err := scanOf(h.Job, h.File)
	if err != nil {
		return mode.Restored{}, err
	}
	listed, hidden := cutBoxes(hidden)
	if err := checkWork(found, listed); err != nil {
		return mode.Restored{}, err
	}
	isOther := func(b box) bool { return !slices.ContainsFunc(listed, b.isLabelledAs) }
	switch {
	case intact && slices.ContainsFunc(found.boxes, isOther): // They were part of the original.
		h.Note(mode.NoteSealedInside, "the original has sealed regions of its own")
		fallthrough
	case intact:
		found.boxes, found.broken = listed, nil
	case found.tooMany != nil:
		return mode.Restored{}, found.tooMany
	default:
		found.merge(listed)
	}
	if len(found.boxes) > len(listed) { // It was joined to other pictures.
		h.Says = found.describe()
	}
	return found.restore(ctx, h.Known, key, hidden, intact)
}

// merge gives the boxes that can be seen their spills from the header. A listed box that
// cannot be seen is taken to lie where it was. The listed ones come first, since they were
// sealed last.
func (found *scan) merge(listed []box) {
	var own []box
	for _, b := range listed {
		copies := 0
		for _, seen := range found.boxes {
			if seen.isLabelledAs(b) {
				seen.spill = b.spill
				own = append(own, seen)
				copies++
			}
		}
		if copies == 0 {
			own = append(own, b)
			found.broken = slices.DeleteFunc(found.broken, b.corner.Eq)
		}
	}
	others := slices.DeleteFunc(found.boxes, func(b box) bool { return slices.ContainsFunc(listed, b.isLabelledAs) })
	found.boxes = slices.Concat(own, others)
}

// A labelled is a picture without a header, in which the labels of boxes have been found.
type labelled struct {
	mode.Known
	found scan
}

// find yields to a list of stages, since labels stay when another part is scrambled again.
func find(j mode.Job, f *mode.File) (mode.Opened, error) {
	found, err := scanOf(j, f)
	isNewer := func(b box) bool { return b.Version > wholeVersion }
	switch {
	case err != nil || j.Study:
		return nil, header.ErrNone
	case found.tooMany != nil:
		return nil, found.tooMany
	case len(found.boxes) == 0:
		return nil, header.ErrNone
	case slices.ContainsFunc(found.boxes, isNewer):
		return nil, header.NeedsNewer("a region has a format above %d", wholeVersion)
	}
	return labelled{Known: mode.Known{Job: j, File: f, Says: found.describe()}, found: found}, nil
}

func (l labelled) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	return l.found.restore(ctx, l.Known, key, nil, false)
}

// restore opens every box. intact says that the header vouches for what lies around them.
func (found scan) restore(
	ctx context.Context, k mode.Known, key *mode.Key, hidden header.Records, intact bool,
) (mode.Restored, error) {
	// With nothing around it, a box vouches for the whole picture.
	coversAll := func(b box) bool { return b.isWhole() && b.group()[0] == image.Rectangle{Max: found.size()} }
	standsAlone := len(found.boxes) == 1 && coversAll(found.boxes[0])
	intact = intact || standsAlone && k.Signed != nil

	tally := newTally(found)
	var original []byte
	for _, b := range found.boxes {
		if err := ctx.Err(); err != nil {
			return mode.Restored{}, err
		}
		own := key.Stretch(b.Salt)
		if b.Check != keyCheck(own) {
			tally.locked++
			continue
		}
		content, ok := b.unseal(found, own)
		if file, isOriginal := bytes.CutPrefix(content, []byte{originalFile}); isOriginal && standsAlone {
			original = file
			tally.opened++
		} else if ok && b.paste(found, content) == nil {
			tally.opened++
		}
	}
	if k.Signed == nil && tally.locked == len(found.boxes) {
		return mode.Restored{}, header.ErrWrongKey
	}
	k.Ignore("sealed regions say where they lie", mode.OptionRegions, mode.OptionOriginalSize)
	if err := tally.accept(k.Job); err != nil {
		return mode.Restored{}, err
	}

	s, isJPEG := found.surface.(*blockSurface)
	switch {
	case original != nil && isJPEG:
		return jpegfile.Verified(k.Job, k.Says, original)
	case original != nil:
		return mode.Restored{Header: k.Says, File: original, Format: imgio.PNG, Verified: true, Identical: true}, nil
	case isJPEG && intact && tally.isComplete():
		return found.jpeg.Original(k.Job, k.Says, s.result(), hidden)
	case k.Signed != nil && !intact && tally.isComplete():
		k.Note(imgio.NoteInexact, "the regions are exact, but the rest of the picture was edited or cropped")
	}
	restored := found.picture(k, hidden)
	restored.Verified = tally.isComplete() && (intact || k.Signed == nil)
	restored.LooksScrambled = !tally.isComplete()
	return restored, nil
}

// picture makes a result of a surface whose boxes have been opened.
func (found scan) picture(k mode.Known, hidden header.Records) mode.Restored {
	if s, isJPEG := found.surface.(*blockSurface); isJPEG {
		return found.jpeg.PictureOnly(k.Job, k.Says, s.result(), s.orientation)
	}
	m := found.surface.(*pixelSurface).Narrow()
	if k.Signed != nil {
		m = hidden.Restore(m)
	}
	return mode.Restored{Header: k.Says, Image: m, Format: hidden.Format()}
}
