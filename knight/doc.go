// Package knight finds, checks, counts and logs knight's tours on rectangular
// boards.
//
// [Tour] gives one tour of a board from a seed. [Reorder] puts a slice in the order
// of a tour, and [Restore] puts it back.
//
// A [Search] runs one of four methods and reports each [Walk] it finds.
// [AppendLine] writes a walk as a line of KnightsTour.txt. A [LogReader] reads such a
// file back, and tours in the other notations that people write.
//
// A walk lists squares by index, y*Width + x. Square a1 is index 0, at the top
// left, so that squares and pixels are numbered alike.
//
// # Frozen and free
//
// [Tiled] and [Family] key the scramble file format: for the same draws from
// their [Rand] they give the same tours in every release. They are frozen, and
// so is all that they rest on. That code is in the files named keyed_*.go, which
// compile without the others. It follows "Keyed tours" in docs/format.md draw
// for draw.
//
// A file of tours is a key too, so whatever the files named read*.go accept as
// tours must always be read as those tours.
//
// The other files are free, since no scrambled file depends on what they
// compute. They take the board, its moves and the goal from the frozen files.
// [MethodTiled] also lays a frozen tour, which Search.Mix then alters by way of
// its links and a union-find forest. Every other step of a search is the free
// files' own, so a search can be tuned without a change to the format.
//
// # Where to read
//
// The classic search is walker.walk in random.go, which bitboard.go makes fast.
// The other methods are in warnsdorff.go, backtrack.go and keyed_tiled.go, and
// mixing is in mix.go. Counting is plainCount in count_test.go, which count.go makes fast.
package knight
