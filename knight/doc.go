// Package knight finds, checks, counts and logs knight's tours on rectangular
// boards.
//
// A [Search] runs one of four methods and reports each [Walk] it finds.
// [AppendLine] writes a walk as a line of KnightsTour.txt, and [ReadLog] reads
// such a file back.
//
// A walk lists squares by index, y*Width + x. Square a1 is index 0, at the top
// left, so that squares and pixels are numbered alike.
//
// # Stability
//
// [Tiled] and [Family] key the scramble file format: for the same draws from
// their [Rand] they give the same tours in every release. The files that they
// rest on say so in their first comment. Everything else may find other tours
// in a later release.
package knight

// Rand is a source of randomness. A *rand.Rand from math/rand/v2 is one.
type Rand interface {
	// IntN returns a uniformly random integer from 0 to n-1.
	IntN(n int) int
}
