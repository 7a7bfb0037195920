// Package permute turns a key and a scheme into a permutation of pixels, and
// applies or inverts it. It knows nothing of files: package envelope does.
//
// A permutation keeps the histogram and falls to a chosen-plaintext attack. It
// hides a picture from a glance, and keeps no secret.
//
// # Stability
//
// What a key and a scheme do to pixels is the scramble file format, set out in
// docs/format.md, and is the same in every release and on every machine. The
// files key.go and stage_*.go define it. The files move_*.go carry it out, and
// are free to change for speed.
package permute
