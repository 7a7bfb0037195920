package region

import (
	"context"
	"fmt"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A scan is a file's surface, and the boxes whose labels can be read on it.
type scan struct {
	surface
	boxes []box
	jpeg  jpegfile.File // if the surface is of blocks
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
	found.boxes = findBoxes(found.surface)
	return found, nil
}

// A headed is a picture whose header lists its boxes.
type headed struct{ mode.Known }

func (h headed) Restore(_ context.Context, key *mode.Key) (mode.Restored, error) {
	_, hidden, err := h.Unlock(key)
	if err != nil {
		return mode.Restored{}, err
	}
	outsideIsWhole, err := h.Intact()
	if err != nil {
		return mode.Restored{}, err
	}
	found, err := scanOf(h.Job, h.File)
	if err != nil {
		return mode.Restored{}, err
	}
	boxes, hidden := cutBoxes(hidden)
	allOpened, err := openAll(h.Job, key, found, found.placed(boxes))
	if err != nil {
		return mode.Restored{}, err
	}
	if allOpened && !outsideIsWhole {
		h.Note(imgio.NoteInexact, "the regions are exact, but the rest of the picture was edited or cropped")
	}
	verified := allOpened && outsideIsWhole
	if s, isJPEG := found.surface.(*blockSurface); isJPEG && verified {
		return found.jpeg.Original(h.Job, h.Says, s.result(), hidden)
	}
	return found.picture(h.Known, hidden, verified), nil
}

// A labelled is a picture without a header, in which the labels of boxes have been found.
type labelled struct {
	mode.Known
	found scan
}

// find yields to a list of stages, since labels stay when another part is scrambled again.
func find(j mode.Job, f *mode.File) (mode.Opened, error) {
	found, err := scanOf(j, f)
	if err != nil || len(found.boxes) == 0 || j.Study {
		return nil, header.ErrNone
	}
	var regions rects.List
	for _, b := range found.boxes {
		if b.Version > version {
			return nil, header.NeedsNewer("a region has format %d", b.Version)
		}
		regions = append(regions, b.shape.at(b.corner)...)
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
	return labelled{Known: mode.Known{Job: j, File: f, Says: h.Salted(found.boxes[0].Salt)}, found: found}, nil
}

func (l labelled) Restore(_ context.Context, key *mode.Key) (mode.Restored, error) {
	boxes := l.found.fitting(key)
	if len(boxes) == 0 {
		return mode.Restored{}, header.ErrWrongKey
	}
	if len(boxes) < len(l.found.boxes) {
		l.Note(imgio.NoteInexact, "some regions were sealed under another seed, and stay hidden")
	}
	allOpened, err := openAll(l.Job, key, l.found, boxes)
	if err != nil {
		return mode.Restored{}, err
	}
	return l.found.picture(l.Known, nil, allOpened), nil
}

// fitting returns the boxes that were sealed under a seed, perhaps in several pictures.
func (found scan) fitting(key *mode.Key) (boxes []box) {
	const mostSalts = 16 // Each costs a slow derivation.
	salts := map[header.Salt]bool{}
	for _, b := range found.boxes {
		salts[b.Salt] = true
		if len(salts) <= mostSalts && b.Check == keyCheck(key.Stretch(b.Salt)) {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

// placed returns the header's boxes, each where its label is, if the picture has been cropped or framed.
func (found scan) placed(boxes []box) []box {
	for i, b := range boxes {
		isInPlace := func(other box) bool { return b.isLabelledAs(other) && b.corner == other.corner }
		at := slices.IndexFunc(found.boxes, b.isLabelledAs)
		if at >= 0 && !slices.ContainsFunc(found.boxes, isInPlace) {
			boxes[i].corner = found.boxes[at].corner
		}
	}
	return boxes
}

// openAll opens what it can. It is an error that a box is changed or missing, unless the options allow that.
func openAll(j mode.Job, key *mode.Key, s surface, boxes []box) (all bool, err error) {
	j.Ignore("sealed regions say where they lie", mode.OptionRegions, mode.OptionOriginalSize)
	type id struct {
		salt   header.Salt
		number int
	}
	expected, opened := map[id]bool{}, map[id]bool{}
	for _, b := range boxes {
		for number := range int(b.Last) + 1 {
			expected[id{b.Salt, number}] = true
		}
		if b.open(s, key.Stretch(b.Salt)) {
			opened[id{b.Salt, int(b.Number)}] = true
		}
	}

	change := fmt.Sprintf("changed or cropped in %d of its %d sealed regions", len(expected)-len(opened), len(expected))
	lacksSpill := func(b box) bool { return int64(b.Spill) > int64(len(b.spill)) }
	if slices.ContainsFunc(boxes, lacksSpill) {
		change = "stripped of its header, which held a part of a region"
	} else if len(expected) == 1 {
		change = "changed inside its sealed region, or resized or compressed again"
	}
	switch len(opened) {
	case 0:
		return false, mode.Edited(change + ", and no part of it can be restored")
	case len(expected):
		return true, nil
	}
	return false, j.Accept(change)
}

// picture makes a result of a surface whose boxes have been opened.
func (found scan) picture(k mode.Known, hidden header.Records, verified bool) mode.Restored {
	if s, isJPEG := found.surface.(*blockSurface); isJPEG {
		restored := found.jpeg.PictureOnly(k.Job, k.Says, s.result(), s.orientation)
		restored.Verified = verified
		return restored
	}
	m := found.surface.(*pixelSurface).Narrow()
	if k.Signed != nil {
		m = hidden.Restore(m)
	}
	return mode.Restored{Header: k.Says, Image: m, Format: hidden.Format(), Verified: verified}
}
