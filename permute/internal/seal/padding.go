// Frozen: this file defines the plaintext of "Sealed images" in docs/format.md.

package seal

import (
	"bytes"
	"io"

	"example.com/scramble/permute/internal/header"
)

const (
	// namePrefix begins the plaintext of seal 2, and of no earlier one. Nothing vouches for
	// the version among the samples, and padding must never pass for a part of the file.
	namePrefix = "\n"

	// originMark follows the extension if an origin follows its line.
	originMark = "+"

	// longestName counts the prefix, an extension, that mark, the line feed, and the first byte of padding.
	longestName = 14

	// endMark is that byte. Zeros follow it.
	endMark = 0x80
)

// classOf returns the length to which a plaintext is padded. Each class is a twelfth above the last.
func classOf(size int64) int64 {
	class := int64(4096)
	for class < size {
		class += class / 12
	}
	return class
}

// preamble returns what comes before the file.
func preamble(extension string, origin header.Origin) string {
	if !origin.IsKnown {
		return namePrefix + extension + "\n"
	}
	return namePrefix + extension + originMark + "\n" + string(origin.Pack())
}

// pad writes at least one byte.
func pad(w io.Writer, size int64) error {
	if _, err := w.Write([]byte{endMark}); err != nil {
		return err
	}
	zeros := make([]byte, 1<<16)
	for rest := size - 1; rest > 0; rest -= int64(len(zeros)) {
		if _, err := w.Write(zeros[:min(rest, int64(len(zeros)))]); err != nil {
			return err
		}
	}
	return nil
}

// unpack returns what the plaintext of a seal holds.
func unpack(plain []byte, version int) (extension string, origin header.Origin, file []byte, ok bool) {
	plain, isPadded := bytes.CutPrefix(plain, []byte(namePrefix))
	if isPadded != (version >= 2) {
		return "", header.Origin{}, nil, false
	}
	name, file, ok := bytes.Cut(plain, []byte("\n"))
	name, hasOrigin := bytes.CutSuffix(name, []byte(originMark))
	if ok && isPadded && hasOrigin {
		origin, file, ok = header.CutOrigin(file)
	}
	if ok && isPadded {
		file, ok = bytes.CutSuffix(bytes.TrimRight(file, "\x00"), []byte{endMark})
	}
	return string(name), origin, file, ok
}
