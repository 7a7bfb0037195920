// Package permute turns a key and a scheme into a permutation of pixels, and
// applies or inverts it. It knows nothing of files: package envelope does.
//
// A permutation keeps the histogram and falls to a chosen-plaintext attack. It
// hides a picture from a glance, and keeps no secret.
//
// # How it is built
//
// A [Scheme] is a list of stages, each a row of the table in stages.go. A stage
// draws its tours and queens from the key's streams, and hands back moves. A
// move is one pass over the pixels. A [Plan] is the moves of all the stages.
//
// # Stability
//
// What a key and a scheme do to pixels is the scramble file format, set out in
// docs/format.md, and is the same in every release and on every machine. The
// files that define it begin with the word "Frozen". The files move*.go carry
// it out, and are free to change for speed.
package permute
