package attack

import (
	"image"
	"math"
	"slices"
)

// An assembly is a jigsaw part way done. Its first piece lies at (0, 0), and it
// may grow in any direction, since nobody knows where that piece belongs.
type assembly struct {
	costs     *costs
	grid      grid
	laid      map[image.Point]int32
	bounds    image.Rectangle // of the pieces laid
	unused    []int32
	vacancies []vacancy
}

// A vacancy is a free place beside the pieces laid so far, with the two pieces
// that fit it best.
type vacancy struct {
	at              image.Point
	piece, runnerUp int32
	confidence      float32
}

// assemble grows a picture from one piece, always making the surest move that
// keeps it within the size of the grid. It returns the piece at each place.
func assemble(c *costs, g grid, first int32) []int32 {
	a := &assembly{costs: c, grid: g, laid: map[image.Point]int32{}}
	for piece := range int32(g.pieces()) {
		a.unused = append(a.unused, piece)
	}
	a.lay(first, image.Point{})
	for len(a.vacancies) > 0 {
		move := a.surest()
		a.lay(move.piece, move.at)
	}

	order := make([]int32, g.pieces())
	for at, piece := range a.laid {
		place := at.Sub(a.bounds.Min)
		order[place.Y*g.columns+place.X] = piece
	}
	return order
}

func (a *assembly) surest() vacancy {
	best := a.vacancies[0]
	for _, v := range a.vacancies {
		if v.confidence > best.confidence {
			best = v
		}
	}
	return best
}

// lay puts a piece down and brings the vacancies up to date.
func (a *assembly) lay(piece int32, at image.Point) {
	a.laid[at] = piece
	a.bounds = a.boundsWith(at)
	a.unused = slices.DeleteFunc(a.unused, func(p int32) bool { return p == piece })

	// This place is filled, those beside it are judged afresh below, and others
	// may have fallen outside the picture.
	a.vacancies = slices.DeleteFunc(a.vacancies, func(v vacancy) bool {
		gap := v.at.Sub(at)
		touches := gap.X*gap.X+gap.Y*gap.Y <= 1
		return touches || !a.hasRoomFor(v.at)
	})

	// A vacancy that counted on this piece must choose again.
	for i, v := range a.vacancies {
		if v.piece == piece || v.runnerUp == piece {
			a.vacancies[i] = a.judge(v.at)
		}
	}
	for _, step := range steps {
		beside := at.Add(step)
		if _, taken := a.laid[beside]; !taken && a.hasRoomFor(beside) {
			a.vacancies = append(a.vacancies, a.judge(beside))
		}
	}
}

// boundsWith returns the bounds that the picture would have with one more piece.
func (a *assembly) boundsWith(at image.Point) image.Rectangle {
	return a.bounds.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
}

func (a *assembly) hasRoomFor(at image.Point) bool {
	bounds := a.boundsWith(at)
	return bounds.Dx() <= a.grid.columns && bounds.Dy() <= a.grid.rows
}

// A contact is a laid piece, and the side of it on which a vacancy lies.
type contact struct {
	piece int32
	side  side
}

func (a *assembly) contacts(at image.Point) []contact {
	var list []contact
	for s := range sides {
		if piece, ok := a.laid[at.Sub(steps[s])]; ok {
			list = append(list, contact{piece: piece, side: s})
		}
	}
	return list
}

// judge finds the best piece for a free place, and how sure that choice is:
//
//	confidence = (1 − cost / alternative) · √neighbours
//
// The alternative is the cost of the next best piece in this place, or that of
// this piece beside its best other partners, whichever is lower. So a piece
// that has a better partner elsewhere waits for it.
func (a *assembly) judge(at image.Point) vacancy {
	contacts := a.contacts(at)
	sums := make([]float32, len(a.unused))
	for _, c := range contacts {
		for i, piece := range a.unused {
			sums[i] += a.costs.of(c.piece, c.side, piece)
		}
	}
	best := noOffers
	for i, piece := range a.unused {
		best.offer(piece, sums[i])
	}

	var elsewhere float32
	for _, c := range contacts {
		elsewhere += a.costs.ofRival(best.piece, c.side.opposite(), c.piece)
	}
	alternative := min(best.runnerUpCost, elsewhere)
	support := float32(math.Sqrt(float64(len(contacts))))
	return vacancy{
		at:         at,
		piece:      best.piece,
		runnerUp:   best.runnerUp,
		confidence: (1 - best.cost/alternative) * support,
	}
}
