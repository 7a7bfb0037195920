package region

import (
	"context"
	"fmt"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// A scan is a file's surface, and the boxes whose labels can be read on it.
type scan struct {
	surface
	boxes []box
}

// scanOf searches a file once.
func scanOf(c *mode.Call, f *mode.File) (scan, error) {
	if found, ok := f.Mark.(scan); ok {
		return found, nil
	}
	s, err := surfaceOf(c, f)
	if err != nil {
		return scan{}, err
	}
	found := scan{surface: s, boxes: findBoxes(s)}
	f.Mark = found
	return found, nil
}

func surfaceOf(c *mode.Call, f *mode.File) (surface, error) {
	if f.Format == imgio.JPEG {
		blocks, err := f.Blocks()
		if err != nil {
			return nil, err
		}
		return newBlockSurface(c, blocks, jpegfile.Orientation(f.Meta.Orientation())), nil
	}
	m, err := f.Image()
	return &pixelSurface{Image: m, jobs: c.Jobs}, err
}

// recognise yields to a list of stages, since labels stay when another part is scrambled again.
func recognise(c *mode.Call, f *mode.File) (header.Header, error) {
	found, err := scanOf(c, f)
	if err != nil || len(found.boxes) == 0 || c.IsStudy() {
		return header.Header{}, header.ErrNone
	}
	var regions rects.List
	for _, b := range found.boxes {
		if b.Version > version {
			return header.Header{}, header.NeedsNewer("a region has format %d", b.Version)
		}
		regions = append(regions, b.shape.at(b.corner)...)
	}

	var h header.Header
	switch s := found.surface.(type) {
	case *pixelSurface:
		h = header.Describe(s.Image, c.Key, mode.SchemeNamed(name), regions)
	case *blockSurface:
		file, err := jpegfile.In(f)
		if err != nil {
			return header.Header{}, err
		}
		for i, cells := range regions {
			regions[i] = s.pixelsOf(cells)
		}
		h = file.Describe(mode.SchemeNamed(name), regions)
	}
	return h.Salted(found.boxes[0].Salt), nil
}

func intact(c *mode.Call, f *mode.File) (bool, error) {
	if f.Format == imgio.JPEG {
		return jpegfile.Intact(c, f)
	}
	m, err := f.Image()
	if err != nil {
		return false, err
	}
	return f.Header.Checksum != "" && f.Header.ChangeIn(m, c.Jobs) == "", nil
}

// unlock checks the key against the header, or with none against the labels.
func unlock(c *mode.Call, f *mode.File) (mode.Secrets, error) {
	if f.Signed != nil {
		return mode.OpenHeader(c, f)
	}
	found, err := scanOf(c, f)
	if err == nil && len(found.fitting(c)) == 0 {
		err = header.ErrWrongKey
	}
	return mode.Secrets{}, err
}

// fitting returns the boxes that were sealed under the call's seed, perhaps in several pictures.
func (found scan) fitting(c *mode.Call) (boxes []box) {
	const mostSalts = 16 // Each costs a slow derivation.
	salts := map[header.Salt]bool{}
	for _, b := range found.boxes {
		salts[b.Salt] = true
		if len(salts) <= mostSalts && b.Check == keyCheck(c.Stretch(b.Salt)) {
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

func restore(_ context.Context, c *mode.Call, f *mode.File, secrets mode.Secrets) (mode.Restored, error) {
	found, err := scanOf(c, f)
	if err != nil {
		return mode.Restored{}, err
	}
	outsideIsWhole, err := intact(c, f)
	if err != nil {
		return mode.Restored{}, err
	}
	boxes, hidden := cutBoxes(secrets.Hidden)
	if f.Signed != nil {
		boxes = found.placed(boxes)
	} else if boxes = found.fitting(c); len(boxes) < len(found.boxes) {
		c.Note(imgio.NoteInexact, "some regions were sealed under another seed, and stay hidden")
	}
	c.Ignore("sealed regions say where they lie", mode.OptionRegions, mode.OptionOriginalSize)

	allOpened, err := openAll(c, found, boxes)
	if err != nil {
		return mode.Restored{}, err
	}
	if allOpened && f.Signed != nil && !outsideIsWhole {
		c.Note(imgio.NoteInexact, "the regions are exact, but the rest of the picture was edited or cropped")
	}
	restored, err := finish(c, f, found, hidden, outsideIsWhole)
	restored.Verified = allOpened && (outsideIsWhole || f.Signed == nil)
	return restored, err
}

// openAll opens what it can. It is an error that a box is changed or missing, unless the options allow that.
func openAll(c *mode.Call, s surface, boxes []box) (all bool, err error) {
	type id struct {
		salt   header.Salt
		number int
	}
	expected, opened := map[id]bool{}, map[id]bool{}
	for _, b := range boxes {
		for number := range int(b.Last) + 1 {
			expected[id{b.Salt, number}] = true
		}
		if b.open(s, c.Stretch(b.Salt)) {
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
	return false, c.Accept(change)
}

// finish makes a result of a surface whose boxes have been opened.
func finish(c *mode.Call, f *mode.File, found scan, hidden header.Records, intact bool) (mode.Restored, error) {
	s, isJPEG := found.surface.(*blockSurface)
	if !isJPEG {
		m := found.surface.(*pixelSurface).Narrow()
		if f.Signed != nil {
			m = hidden.Restore(m)
		}
		return mode.Restored{Header: f.Header, Image: m, Format: hidden.Format()}, nil
	}
	file, err := jpegfile.In(f)
	switch {
	case err != nil:
		return mode.Restored{}, err
	case intact:
		return file.Original(c, f.Header, s.result(), hidden)
	}
	return file.PictureOnly(c, f.Header, s.result(), s.orientation), nil
}
