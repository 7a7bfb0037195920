package jpeg

import "image"

// Samples decodes a rectangle of one plane's blocks, and no others. The samples of a block that
// reaches past the picture's edge are left out.
func (c *Coefficients) Samples(plane int, blocks image.Rectangle) *image.Gray {
	component := &c.components[plane]
	samples := image.NewGray(image.Rectangle{Min: blocks.Min.Mul(blockSide), Max: blocks.Max.Mul(blockSide)})
	row := make([]denseBlock, blocks.Dx())
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for i := range row {
			for k, value := range c.Planes[plane].Block(image.Pt(blocks.Min.X+i, y)) {
				row[i][natural[k]] = value
			}
		}
		start := samples.PixOffset(samples.Rect.Min.X, y*blockSide)
		inverseDCT(samples.Pix[start:], samples.Stride, row, &component.quant)
	}
	samples.Rect = samples.Rect.Intersect(image.Rectangle{Max: c.PlaneSize(plane)})
	return samples
}

// PlaneSize returns the width and height of a plane in samples.
func (f *Frame) PlaneSize(plane int) image.Point {
	return image.Pt(f.components[plane].width, f.components[plane].height)
}
