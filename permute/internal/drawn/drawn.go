// Package drawn tells text that a computer drew from a photograph.
package drawn

import "image"

// hasText reports whether a picture has strokes, and no grain over most of it.
func hasText(brightness plane, channels []plane, _ int) bool {
	if isMostlyGrain(brightness) {
		return false
	}
	for _, channel := range channels {
		if hasStrokes(channel) {
			return true
		}
	}
	return false
}

func isMostlyGrain(p plane) bool {
	const side, across = 8, 16
	grainy := 0
	for i := range across * across {
		corner := image.Pt(i%across*p.size.X/across, i/across*p.size.Y/across)
		patch := image.Rect(0, 0, side, side).Add(corner).Intersect(image.Rectangle{Max: p.size})
		tones := p.read(patch)
		var counts [256]int
		commonest := 0
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			for _, tone := range tones.Pix[tones.PixOffset(patch.Min.X, y):][:patch.Dx()] {
				counts[tone]++
				commonest = max(commonest, counts[tone])
			}
		}
		if commonest*5 < patch.Dx()*patch.Dy()*2 {
			grainy++
		}
	}
	return grainy*2 > across*across
}

func hasStrokes(p plane) bool {
	tones := p.read(image.Rectangle{Max: p.size})
	above, rows := 0, 0
	for y := range p.size.Y {
		row := tones.Pix[y*tones.Stride:][:p.size.X]
		edges := 0
		for x := 1; x < len(row); x++ {
			if max(row[x], row[x-1])-min(row[x], row[x-1]) > 16 {
				edges++
			}
		}
		if edges >= 8 && edges != above && above > 0 {
			rows++
		}
		above = edges
	}
	return rows >= 3
}
