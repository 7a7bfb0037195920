// Package queens places N queens on an N×N board so that none attacks another,
// by four Monte Carlo methods, and counts the ways to do so.
//
// A [Solver] runs a method and can report every step.
//
// # Frozen and free
//
// [Layout] keys the scramble file format: for the same draws from its [Rand] it
// gives the same placement in every release. It is frozen, and so is all that it
// rests on. That code is in the files named keyed_*.go, which compile without the
// others. It follows "Keyed queens" in docs/format.md draw for draw.
//
// The other files are free, since no scrambled file depends on what they compute.
// They share only keyed_placement.go with Layout. [Swap] is the same method as
// Layout's, and is written a second time on purpose, so that it can be tuned
// without a change to the format.
//
// # Where to read
//
// Solver.trial in solver.go is the loop of every method. The steps are in
// methods.go and swap.go.
package queens
