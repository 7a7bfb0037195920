package panel

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/scramble/imgio/raster"
)

// Shrinking mixes each cell with its neighbours, in a way that differs from app to app. An
// equaliser undoes that: it is the weighted sum of what lies around a cell that best gives the
// pilots their known greys.
const (
	reach  = 3 // in pixels, beyond the cell
	window = cellSide + 2*reach

	cellsInReach = 2
	margin       = cellsInReach * cellSide
	cellWindow   = 1 + 2*cellsInReach
)

// An equaliser has a weight for each pixel of the window, for what is known of each cell around, and
// then a constant.
type equaliser [constantAt + 1]float64

const (
	cellsAt    = window * window
	constantAt = cellsAt + cellWindow*cellWindow
)

// A reader has a panel's pixels at their own size, with a margin around them.
type reader struct {
	*layout
	pixels    *raster.Image
	isCovered func(cell int32) bool
	inView    []int32 // the pilots that are not covered

	// known has the grey that each cell is expected to have, from the middle, in a grid with a margin. It is
	// nil until the code has been tried.
	known []float32

	equaliser *equaliser
	noise     float64 // the mean squared error that it leaves in the pilots
}

func newReader(l *layout, pixels *raster.Image) *reader {
	r := &reader{layout: l, pixels: pixels}
	r.isCovered = r.covered()
	r.inView = slices.DeleteFunc(slices.Clone(r.pilots), r.isCovered)
	r.train()
	return r
}

// knownAround returns the rows of known cells around one, from the window's corner on.
func (r *reader) knownAround(cell int32) (known []float32, stride int) {
	stride = r.grid.X + 2*cellsInReach
	return r.known[int(cell)/r.grid.X*stride+int(cell)%r.grid.X:], stride
}

// around fills in what an equaliser weighs for a cell.
func (r *reader) around(cell int32, inputs *equaliser) {
	corner := r.corner(cell).Add(image.Pt(margin-reach, margin-reach))
	pix, stride := r.pixels.Pix(), r.pixels.Width
	for y := range window {
		row := (*[window]float64)(inputs[y*window:])
		for x, grey := range (*[window]byte)(pix[(corner.Y+y)*stride+corner.X:]) {
			row[x] = float64(grey) - midGrey
		}
	}
	inputs[constantAt] = 1
	if r.known == nil {
		return
	}
	known, stride := r.knownAround(cell)
	for y := range cellWindow {
		for x, grey := range known[y*stride:][:cellWindow] {
			inputs[cellsAt+y*cellWindow+x] = float64(grey)
		}
	}
	inputs[cellsAt+cellWindow*cellWindow/2] = 0 // The cell itself would only confirm what is believed of it.
}

// estimate returns the grey that a cell seems to have had. It takes working space.
func (r *reader) estimate(cell int32, inputs *equaliser) float64 {
	r.around(cell, inputs)
	return floats.Dot(r.equaliser[:], inputs[:])
}

// train finds the equaliser by least squares.
func (r *reader) train() {
	var products [len(equaliser{})]equaliser // the lower half of the normal equations
	var wanted, inputs equaliser
	for _, cell := range r.inView {
		r.around(cell, &inputs)
		floats.AddScaled(wanted[:], r.pilotGrey(cell), inputs[:])
		for i, input := range inputs {
			if input != 0 {
				floats.AddScaled(products[i][:i+1], input, inputs[:i+1])
			}
		}
	}
	// A shrunk panel lacks the finest detail, which leaves some weights open. This keeps them small.
	for i := range constantAt {
		products[i][i] += float64(len(r.inView)) + 1
	}
	products[constantAt][constantAt]++
	r.equaliser = solve(&products, wanted)

	r.noise = 0
	for _, cell := range r.inView {
		miss := r.estimate(cell, &inputs) - r.pilotGrey(cell)
		r.noise += miss * miss / float64(len(r.inView))
	}
}

// solve returns the x for which a·x = b, by Cholesky's method. gonum's would add much to the page.
// It overwrites a, whose lower half it reads.
func solve(a *[len(equaliser{})]equaliser, b equaliser) *equaliser {
	for i := range a {
		for j := range i + 1 {
			for k := range j {
				a[i][j] -= a[i][k] * a[j][k]
			}
			if j < i {
				a[i][j] /= a[j][j]
			}
		}
		a[i][i] = math.Sqrt(a[i][i])
		for k := range i {
			b[i] -= a[i][k] * b[k]
		}
		b[i] /= a[i][i]
	}
	for i := len(a) - 1; i >= 0; i-- {
		for k := i + 1; k < len(a); k++ {
			b[i] -= a[k][i] * b[k]
		}
		b[i] /= a[i][i]
	}
	return &b
}

// covered tells the cells that lie under a stamp. A panel changes from cell to cell all over, in
// both directions, and hardly anything else does.
func (r *reader) covered() func(cell int32) bool {
	const patchSide = 4 // cells
	columns := r.grid.X / patchSide
	patchOf := func(cell int32) int {
		return int(cell)/r.grid.X/patchSide*columns + int(cell)%r.grid.X/patchSide
	}

	across := make([]int, len(r.masks)/patchSide/patchSide)
	down := make([]int, len(across))
	for cell := range int32(len(r.masks)) {
		at := r.corner(cell).Add(image.Pt(margin, margin))
		row, next := r.pixels.Row(at.Y), r.pixels.Row(at.Y+cellSide)
		across[patchOf(cell)] += distance(row[at.X], row[at.X+cellSide])
		down[patchOf(cell)] += distance(row[at.X], next[at.X])
	}
	usual := slices.Sorted(slices.Values(across))[len(across)/2]
	return func(cell int32) bool { return min(across[patchOf(cell)], down[patchOf(cell)]) < usual/3 }
}

func distance(a, b byte) int { return int(max(a, b) - min(a, b)) }
