package attack

import (
	"bytes"
	"crypto/subtle"
	"slices"
)

// This file solves A x = y modulo 2, by Gaussian elimination on the columns of A.

// mostUnknowns keeps a system within 256 MiB.
const mostUnknowns = 1 << 15

// eliminationNanoseconds is about how long n unknowns take. Each of n columns has n/4 others
// added to it, on average, of n/8 bytes each, and a core adds ten bytes in a nanosecond or more.
func eliminationNanoseconds(n int) float64 {
	return float64(n) * float64(n) / 4 * float64(n) / 8 / 10
}

// A vector holds eight bits in each byte.
type vector []byte

func newVector(bits int) vector { return make(vector, (bits+7)/8) }
func (v vector) has(j int) bool { return v[j/8]>>(j%8)&1 != 0 }
func (v vector) set(j int)      { v[j/8] |= 1 << (j % 8) }

// A system is the columns of a square matrix A, in echelon form. It works on pairs: a vector A x
// followed by its x. The sum of two pairs is a pair.
type system struct {
	n        int
	columns  int
	singular bool

	// pivots[j] is the pair whose lowest bit is j, from the byte with that bit to its last that is not 0.
	pivots  []vector
	waiting []vector
}

func newSystem(n int) *system { return &system{n: n, pivots: make([]vector, n)} }

// addColumn takes the next column of A. Columns are reduced in batches, so that each pivot is
// fetched from memory once for many.
func (s *system) addColumn(column vector) {
	const batch = 64
	unit := newVector(s.n)
	unit.set(s.columns)
	s.columns++
	s.waiting = append(s.waiting, slices.Concat(column, unit))
	if len(s.waiting) < batch && s.columns < s.n {
		return
	}

	for j := 0; j < s.n && len(s.waiting) > 0; j++ {
		if s.pivots[j] == nil {
			k := slices.IndexFunc(s.waiting, func(pair vector) bool { return pair.has(j) })
			if k < 0 {
				continue
			}
			s.pivots[j] = bytes.Clone(bytes.TrimRight(s.waiting[k][j/8:], "\x00"))
			s.waiting = slices.Delete(s.waiting, k, k+1)
		}
		for _, pair := range s.waiting {
			s.clearBit(pair, j)
		}
	}
	s.singular = len(s.waiting) > 0 // Those are sums of other columns.
}

func (s *system) clearBit(pair vector, j int) {
	if pair.has(j) {
		subtle.XORBytes(pair[j/8:], pair[j/8:], s.pivots[j])
	}
}

// solve needs all the columns, and a matrix that is not singular.
func (s *system) solve(y vector) (x vector) {
	pair := slices.Concat(y, newVector(s.n))
	for j := range s.n {
		s.clearBit(pair, j)
	}
	return pair[len(y):]
}
