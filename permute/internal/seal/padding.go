// Frozen: this file defines the plaintext of "Sealed images" in docs/format.md.

package seal

import (
	"bytes"
	"io"
)

const (
	// namePrefix begins the plaintext of seal 2, and of no earlier one. Nothing vouches for
	// the version among the samples, and padding must never pass for a part of the file.
	namePrefix = "\n"

	// longestName counts the prefix, an extension, its line feed, and the first byte of padding.
	longestName = 13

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
func unpack(plain []byte, version int) (extension string, file []byte, ok bool) {
	plain, isPadded := bytes.CutPrefix(plain, []byte(namePrefix))
	if isPadded != (version >= 2) {
		return "", nil, false
	}
	name, file, ok := bytes.Cut(plain, []byte("\n"))
	if ok && isPadded {
		file, ok = bytes.CutSuffix(bytes.TrimRight(file, "\x00"), []byte{endMark})
	}
	return string(name), file, ok
}
