package attack

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// A matrix is a square table of numbers, row by row.
type matrix [][]float64

func newMatrix(size int) matrix {
	m := make(matrix, size)
	for i := range m {
		m[i] = make([]float64, size)
	}
	return m
}

// setBoth keeps the matrix symmetric.
func (m matrix) setBoth(i, j int, value float64) { m[i][j], m[j][i] = value, value }

// principalAxes is classical scaling: it returns the coordinates of points with the given
// distances, along their longest few axes. Each axis is scaled to length 1.
//
// If the points have their centre at 0, the table of their dot products is −D²/2 with the means
// of its rows and columns taken away. The axes are its leading eigenvectors. gonum's stat/mds
// finds them too, but would take the page in one file over its limit of size.
func principalAxes(distances matrix, count int) (axes [][]float64) {
	const rounds = 200
	size := len(distances)
	products := newMatrix(size)
	for i, row := range distances {
		for j, distance := range row {
			products[i][j] = -distance * distance / 2
		}
	}

	// Keeping each vector at right angles to the constant one takes the means away.
	constant := make([]float64, size)
	floats.AddConst(1/math.Sqrt(float64(size)), constant)
	found := [][]float64{constant}

	// Multiplying any vector again and again turns it towards the leading eigenvector that is left.
	rng := rand.New(rand.NewPCG(1, 1))
	for range count {
		axis, next := make([]float64, size), make([]float64, size)
		for i := range axis {
			axis[i] = rng.NormFloat64()
		}
		for range rounds {
			for i, row := range products {
				next[i] = floats.Dot(row, axis)
			}
			for _, earlier := range found {
				floats.AddScaled(next, -floats.Dot(next, earlier), earlier)
			}
			floats.ScaleTo(axis, 1/floats.Norm(next, 2), next)
		}
		found = append(found, axis)
	}
	return found[1:]
}
