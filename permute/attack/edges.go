package attack

import (
	"context"
	"image"
	"math"

	"example.com/scramble/imgio"
)

// fits holds how badly each piece fits beside each other.
type fits struct {
	n      int
	table  [2][]float32   // [a*n+b]: b to the right of a, and b below a
	lowest [4][]twoLowest // by side and piece
}

type twoLowest struct {
	piece        int32
	best, second float32
}

// cost is that of putting b on the given side of a.
func (f *fits) cost(a int32, side int, b int32) float32 {
	if side >= 2 {
		a, b = b, a
	}
	return f.table[side&1][int(a)*f.n+int(b)]
}

// rival is the least cost of any piece but b on the given side of a.
func (f *fits) rival(a int32, side int, b int32) float32 {
	l := f.lowest[side][a]
	if l.piece == b {
		return l.second
	}
	return l.best
}

func (f *fits) total(order []int32, grid image.Point) (sum float64) {
	for place, piece := range order {
		if (place+1)%grid.X != 0 {
			sum += float64(f.cost(piece, 0, order[place+1]))
		}
		if place+grid.X < len(order) {
			sum += float64(f.cost(piece, 1, order[place+grid.X]))
		}
	}
	return sum
}

// An edge is the line of samples along one side of a piece, and the line that
// the piece's gradient predicts just beyond it. Colours are brightness and two
// differences, which count for more: they change less within a picture.
type edge struct{ line, beyond []float32 }

func readEdge(m *imgio.Image, corner image.Point, block, side int) (e edge) {
	colour := func(at image.Point) [3]float32 {
		p := m.Pix()[3*(at.Y*m.Width+at.X):]
		r, g, b := float32(p[0]), float32(p[1]), float32(p[2])
		return [3]float32{(r + 2*g + b) / 4, 1.5 * (r - g), 1.5 * (b - g)}
	}
	out, along := sides[side], sides[1-side&1]
	if side < 2 {
		corner = corner.Add(out.Mul(block - 1))
	}
	for i := range block {
		at := corner.Add(along.Mul(i))
		outer, inner := colour(at), colour(at.Sub(out))
		for c := range outer {
			e.line, e.beyond = append(e.line, outer[c]), append(e.beyond, outer[c]+(outer[c]-inner[c])/4)
		}
	}
	return e
}

// mismatch sums the roots of the two predictions' errors, so that one sharp
// line across the seam does not outweigh a match along the rest. It is never 0.
func mismatch(a, b edge) float32 {
	var sum float32
	for i := 0; i+3 <= len(a.line); i += 3 {
		var squares float32
		for c := i; c < i+3; c++ {
			there, back := a.beyond[c]-b.line[c], b.beyond[c]-a.line[c]
			squares += there*there + back*back
		}
		sum += float32(math.Sqrt(math.Sqrt(float64(squares + 0.25))))
	}
	return sum
}

func measureFits(ctx context.Context, m *imgio.Image, block int, grid image.Point) (*fits, error) {
	m, _ = m.Convert(imgio.Layout{Color: imgio.RGB, Depth: 8})
	f := &fits{n: grid.X * grid.Y}
	var edges [4][]edge
	for side := range edges {
		for piece := range f.n {
			edges[side] = append(edges[side], readEdge(m, image.Pt(piece%grid.X, piece/grid.X).Mul(block), block, side))
			f.lowest[side] = append(f.lowest[side], twoLowest{-1, math.MaxFloat32 / 8, math.MaxFloat32 / 8})
		}
	}
	for side := range f.table {
		f.table[side] = make([]float32, f.n*f.n)
		for a := range int32(f.n) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for b := range int32(f.n) {
				if a != b {
					cost := mismatch(edges[side][a], edges[side^2][b])
					f.table[side][int(a)*f.n+int(b)] = cost
					f.lowest[side][a].offer(b, cost)
					f.lowest[side^2][b].offer(a, cost)
				}
			}
		}
	}
	return f, nil
}

func (l *twoLowest) offer(piece int32, cost float32) {
	if cost < l.best {
		*l = twoLowest{piece, cost, l.best}
	} else {
		l.second = min(l.second, cost)
	}
}
