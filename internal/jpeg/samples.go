package jpeg

import "image"

// PlaneSize returns the width and height of a plane in samples.
func (f *Frame) PlaneSize(plane int) image.Point {
	return image.Pt(f.components[plane].width, f.components[plane].height)
}

// Samples returns an area of one plane, which must lie within it. It decodes only the blocks that
// the area touches.
func (c *Coefficients) Samples(plane int, area image.Rectangle) *image.Gray {
	first := area.Min.Div(blockSide)
	end := image.Pt(ceilDiv(area.Max.X, blockSide), ceilDiv(area.Max.Y, blockSide))
	samples := image.NewGray(image.Rectangle{Min: first.Mul(blockSide), Max: end.Mul(blockSide)})
	row := make([]denseBlock, end.X-first.X)
	for y := first.Y; y < end.Y; y++ {
		for i := range row {
			for k, value := range c.Planes[plane].Block(image.Pt(first.X+i, y)) {
				row[i][natural[k]] = value
			}
		}
		start := samples.PixOffset(samples.Rect.Min.X, y*blockSide)
		inverseDCT(samples.Pix[start:], samples.Stride, row, &c.components[plane].quant)
	}
	return samples.SubImage(area).(*image.Gray)
}
