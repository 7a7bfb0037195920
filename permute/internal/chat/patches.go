// Frozen: this file defines "Regions beside a panel" in docs/format.md.

package chat

import (
	"image"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/panel"
	"example.com/scramble/permute/internal/rects"
)

const (
	// A patch is a square of the picture, and one unit of a JPEG, which thus loses nothing by moving it.
	patchSide = 16

	// ringing is how far around a cover the patches reach at least. JPEG makes its edge ring.
	ringing = 4

	// sheetColumns is how many patches lie side by side in the panel's file, at most.
	sheetColumns = 16
)

// panelTop returns how far below a picture's top its panel begins. The gap keeps the panel from ringing into it.
func panelTop(height int) int { return roundUp(height+2*ringing, panel.Step) }

//nolint:unparam // The steps are separate facts, which happen to be equal.
func roundUp(n, step int) int { return (n + step - 1) / step * step }

// patchesOf returns the corners of the patches that some covers need, in reading order.
func patchesOf(covers rects.List, size image.Point) (corners []image.Point) {
	for y := 0; y < size.Y; y += patchSide {
		for x := 0; x < size.X; x += patchSide {
			near := patchAt(image.Pt(x, y)).Inset(-ringing)
			if slices.ContainsFunc(covers, near.Overlaps) {
				corners = append(corners, image.Pt(x, y))
			}
		}
	}
	return corners
}

func patchAt(corner image.Point) image.Rectangle {
	return image.Rectangle{Max: image.Pt(patchSide, patchSide)}.Add(corner)
}

// sheetSize returns the size of the picture that holds so many patches.
func sheetSize(patches int) image.Point {
	return image.Pt(min(patches, sheetColumns)*patchSide, roundUp(patches, sheetColumns)/sheetColumns*patchSide)
}

func inSheet(patch int) image.Rectangle {
	return patchAt(image.Pt(patch%sheetColumns, patch/sheetColumns).Mul(patchSide))
}

// gather returns the sheet of some patches. Both sides of m are multiples of patchSide.
func gather(m *imgio.Image, corners []image.Point) *imgio.Image {
	sheet := m.Blank(sheetSize(len(corners)))
	for i, corner := range corners {
		rects.Paste(sheet, rects.CutOut(m, patchAt(corner)), inSheet(i))
	}
	return sheet
}

// scatter undoes gather. The sheet has the layout of m.
func scatter(m, sheet *imgio.Image, corners []image.Point) {
	for i, corner := range corners {
		rects.Paste(m, rects.CutOut(sheet, inSheet(i)), patchAt(corner))
	}
}
