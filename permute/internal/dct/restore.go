package dct

import (
	"context"
	"encoding/binary"
	"fmt"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/jpeg"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/jpegfile"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

type opened struct{ mode.Known }

func (o opened) Restore(ctx context.Context, key *mode.Key) (mode.Restored, error) {
	own, hidden, err := o.Unlock(key)
	if err != nil {
		return mode.Restored{}, err
	}
	h := o.Signed
	if o.File.Format != imgio.JPEG {
		return mode.Restored{}, mode.Edited("converted from JPEG, and no part of it can be restored")
	}
	f, err := jpegfile.In(o.File)
	if err != nil {
		return mode.Restored{}, err
	}
	if image.Pt(f.Width, f.Height) != h.Size() {
		return mode.Restored{}, mode.Edited(fmt.Sprintf("resized, cropped or turned from %d×%d to %d×%d, "+
			"and no part of it can be restored", h.Width, h.Height, f.Width, f.Height))
	}
	placing, err := placingIn(f, h.Rects, hidden)
	if err != nil {
		return mode.Restored{}, err
	}
	o.NoteOtherRegions(h.Header, placing.Orientation.UprightSize(f))

	intact := header.BlockChecksum(f.Blocks) == h.Checksum
	if !intact {
		if err := o.Accept("compressed again, edited or damaged"); err != nil {
			return mode.Restored{}, err
		}
	}
	var plain *jpeg.Coefficients
	if h.Salt != "" {
		plain, err = join(ctx, f.Blocks, own, o.Jobs)
	} else {
		plain, err = placing.UndoFormat2(ctx, f, own, o.Jobs)
	}
	if err != nil {
		return mode.Restored{}, err
	}
	if intact {
		return f.Original(o.Job, h.Header, plain, hidden)
	}
	restored := f.PictureOnly(o.Job, h.Header, plain, placing.Orientation)
	restored.LooksScrambled = placing.Judge(f, plain).Verdict != looks.Picture
	return restored, nil
}

// UndoByOwnKey restores the blocks of a file without a header, and returns the header that it has lost.
func UndoByOwnKey(
	ctx context.Context, f jpegfile.File, key *mode.Key, jobs int,
) (*jpeg.Coefficients, header.Header, error) {
	salt := saltOf(f.Blocks, jobs)
	plain, err := join(ctx, f.Blocks, key.Stretch(salt), jobs)
	return plain, f.Describe(mode.SchemeNamed(name), nil).Salted(salt), err
}

// Judge looks at the small picture that the means of the first component's restored blocks
// make: at its regions, or with none at all of it.
func (p Placing) Judge(f jpegfile.File, blocks *jpeg.Coefficients) (j looks.Judgement) {
	plane := blocks.Planes[0]
	means := imgio.New(plane.Columns, plane.Rows, header.LayoutNamed("gray16"))
	for i, dc := range plane.DC {
		binary.BigEndian.PutUint16(means.Pix()[2*i:], uint16(dc)+1<<15) // so that its sign is the highest bit
	}
	var list rects.List
	for _, grids := range p.grids(f) {
		list = append(list, grids[0])
	}
	for _, part := range list.Parts(means) {
		null := looks.NullOf(permute.Scheme{}, part.Size())
		null.MaskPitch = 1
		j = j.And(looks.Against(part, null))
	}
	return j
}
