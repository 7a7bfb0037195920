package chat

import (
	"context"
	"image"
	"io"
	"math"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/panel"
	"example.com/scramble/internal/resample"
	"example.com/scramble/permute/internal/fit"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

// coverGrey is the colour of every cover.
const coverGrey = 128

// sendRegions puts the panel under the picture. One that is taller than wide is transposed meanwhile.
func sendRegions(ctx context.Context, j mode.Job, key *mode.Key, dst io.Writer, f *mode.File) (header.Header, error) {
	m, err := stillOf(j, f)
	if err != nil {
		return header.Header{}, err
	}
	regions, err := rects.Clip(j.Regions, m.Size())
	if err != nil {
		return header.Header{}, err
	}
	for i, r := range regions {
		regions[i] = tainted(r, m)
	}
	m = flattened(j, inSRGB(j, m), regions) // An app drops a profile, and may or may not obey it first.

	c := contents{kind: thePatches, original: m.Size(), covers: regions}
	if m.Height > m.Width {
		c = c.transposed()
	}
	c, panelSize := arrange(c)
	picture := c.shrink(m, j.Jobs)

	budget := fit.Budget{Bytes: roomIn(panelSize, len(c.covers)), Jobs: j.Jobs}
	sheet, err := budget.AtItsSize(gather(picture, patchesOf(c.covers, c.fitted)))
	if err != nil {
		return header.Header{}, err
	}
	c.file, c.extension = sheet.Bytes, string(sheet.Format)
	data, salt := c.seal(key, panelSize)
	drawn, err := panel.Draw(ctx, panelSize, data)
	if err != nil {
		return header.Header{}, err
	}
	return c.describe(headerOf(panelSize).Salted(salt)), write(j, dst, c.compose(picture, drawn, j.Jobs))
}

// tainted returns the pixels that tell something of a region.
func tainted(r image.Rectangle, m *imgio.Image) image.Rectangle {
	if m.Block.Empty() {
		return r
	}
	const colourBleed = 2 // A JPEG's decoder smooths colour from one block into the next.
	return rects.GrownToBlocks(r, m).Inset(-colourBleed).Intersect(m.Bounds())
}

// transposed exchanges x and y, and the two kinds of patches.
func (c contents) transposed() contents {
	swapped := func(p image.Point) image.Point { return image.Pt(p.Y, p.X) }
	var covers rects.List
	for _, r := range c.covers {
		covers = append(covers, image.Rectangle{Min: swapped(r.Min), Max: swapped(r.Max)})
	}
	c.kind = thePatches + thePatchesTransposed - c.kind
	c.original, c.fitted, c.covers = swapped(c.original), swapped(c.fitted), covers
	return c
}

// The room for the patches depends on their number alone, so that it says nothing of what they show.
const (
	sheetOverhead = 1500 // bytes, for a file's tables, and a sharp picture of a small region

	// A patch gets the least, 1.25 bits a pixel, even if the picture has to shrink for that. It
	// gets up to the most where there is space anyway.
	leastPerPatch = 40
	mostPerPatch  = 128
)

// arrange takes contents whose covers are the regions of the original. It returns them for the
// largest picture that leaves room for its panel, and the size of that.
func arrange(whole contents) (_ contents, panelSize image.Point) {
	// This ends, since the patches of the least picture fit any panel.
	for width := min(whole.original.X, panel.MostSide); ; width = (width - 1) / panel.Step * panel.Step {
		c := whole.scaledTo(width)
		patches := len(patchesOf(c.covers, c.fitted))
		holds := func(size image.Point, perPatch int) bool {
			return roomIn(size, len(c.covers)) >= sheetOverhead+perPatch*patches
		}

		largest := image.Pt(max(roundUp(width, panel.Step), panel.LeastWidth), panel.MostSide-panelTop(c.fitted.Y))
		if largest.Y < panel.LeastHeight {
			continue
		}
		// A panel is wider than its picture only where the picture would otherwise be small.
		if !holds(largest, leastPerPatch) && width <= panel.MostSide*3/4 {
			largest.X = panel.MostSide
		}
		if !holds(largest, leastPerPatch) {
			continue
		}
		panelSize = image.Pt(largest.X, panel.LeastHeight)
		for panelSize != largest && !holds(panelSize, mostPerPatch) {
			panelSize.Y += panel.Step
		}
		return c, panelSize
	}
}

// scaledTo covers every pixel to which a region adds anything when the picture is shrunk to a width.
func (c contents) scaledTo(width int) contents {
	c.fitted = fit.Scaled(c.original, float64(width)/float64(c.original.X))
	if c.fitted == c.original {
		return c
	}
	scaled := func(p image.Point, round func(float64) float64) image.Point {
		x := float64(p.X) * float64(c.fitted.X) / float64(c.original.X)
		y := float64(p.Y) * float64(c.fitted.Y) / float64(c.original.Y)
		return image.Pt(int(round(x)), int(round(y)))
	}
	var covers rects.List
	for _, r := range c.covers {
		cover := image.Rectangle{Min: scaled(r.Min, math.Floor), Max: scaled(r.Max, math.Ceil)}
		covers = append(covers, cover.Inset(-resample.Lobes).Intersect(image.Rectangle{Max: c.fitted}))
	}
	c.covers = covers
	return c
}

// shrink returns the picture as it lies above the panel, extended down to that.
func (c contents) shrink(m *imgio.Image, jobs int) *imgio.Image {
	if c.kind == thePatches {
		return extended(resample.To(m, c.fitted, jobs), jobs)
	}
	return extended(resample.To(m, c.transposed().fitted, jobs).Turned(raster.Transposed, jobs), jobs)
}

// extended repeats a picture's last column up to a whole patch, and its last row down to the panel.
func extended(m *imgio.Image, jobs int) *imgio.Image {
	size := image.Pt(roundUp(m.Width, patchSide), panelTop(m.Height))
	return resample.Lanczos.Part(m, resample.Span{End: float64(size.X)}, resample.Span{End: float64(size.Y)}, size, jobs)
}

// compose returns what is sent: the picture with its covers, and the panel.
func (c contents) compose(picture, drawn *imgio.Image, jobs int) *imgio.Image {
	// The picture is extended anew, or its margin would repeat what a cover hides.
	picture = rects.CutOut(picture, image.Rectangle{Max: c.fitted})
	for _, cover := range c.covers {
		paint(picture, cover)
	}
	picture = extended(picture, jobs)

	sent := picture.Blank(image.Pt(drawn.Width, picture.Height+drawn.Height))
	paint(sent, sent.Bounds())
	rects.Paste(sent, picture, picture.Bounds())
	drawn, _ = drawn.Convert(sent.Layout)
	rects.Paste(sent, drawn, drawn.Bounds().Add(image.Pt(0, picture.Height)))
	if c.kind == thePatchesTransposed {
		return sent.Turned(raster.Transposed, jobs)
	}
	return sent
}

func paint(m *imgio.Image, r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		samples := m.Row(y)[r.Min.X*m.PixelSize() : r.Max.X*m.PixelSize()]
		for i := range samples {
			samples[i] = coverGrey
		}
	}
}
