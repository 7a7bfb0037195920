// Package jpeg reads and writes the quantised coefficients of a JPEG, and turns
// them into pixels.
//
// A JPEG cuts each component of a picture into blocks of 8×8 samples, and stores
// each block as 64 coefficients of a cosine transform. The first, called DC, is
// the block's mean. The other 63, called AC, are its detail, and are mostly 0.
// The coefficients are Huffman coded in one scan of the picture or in several.
//
// [Parse] reads a file's markers. From there [File.Pixels] gives the picture, and
// [File.Coefficients] the blocks, which may be moved about with no loss.
// [Coefficients.Encode] writes them as a new JPEG. [File.Recipe] records all else
// about a file, so that [Coefficients.Rebuild] can write that very file again.
//
// It takes sequential and progressive Huffman-coded files of 8-bit samples, with
// one, three or four components. Like viewers, it does without Huffman tables
// and an end marker. Unlike them, it refuses a file that lacks any block.
//
// Section numbers in the source are those of ITU-T T.81.
package jpeg

import "example.com/scramble/internal/fault"

func malformed(format string, args ...any) error {
	return fault.New(fault.ErrMalformed, "the JPEG is damaged: "+format, args...)
}

func unsupported(format string, args ...any) error {
	return fault.New(fault.ErrUnsupported, format+" is not supported", args...)
}
