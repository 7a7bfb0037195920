package mode

import (
	"bytes"
	"io"

	"example.com/scramble/imgio"
)

// Sniff tells a file's format by its first bytes. It returns a reader to use in
// place of src, which still has every byte.
func Sniff(src io.Reader) (format imgio.Format, again io.Reader, err error) {
	canSeek := Remaining(src) > 0
	head, err := io.ReadAll(io.LimitReader(src, imgio.HeadSize))
	if err != nil {
		return "", nil, err
	}
	format = imgio.FormatOf(head)

	// The decoders read a file in place only if they can seek in it.
	if canSeek {
		_, err := src.(io.Seeker).Seek(-int64(len(head)), io.SeekCurrent)
		return format, src, err
	}
	return format, io.MultiReader(bytes.NewReader(head), src), nil
}

// ReadAll is io.ReadAll, which allocates only once where the size is known.
func ReadAll(src io.Reader) ([]byte, error) {
	whole := bytes.NewBuffer(make([]byte, 0, Remaining(src)+bytes.MinRead))
	_, err := whole.ReadFrom(src)
	return whole.Bytes(), err
}

// Remaining returns the bytes left in r, or 0 if it cannot tell.
func Remaining(r io.Reader) int64 {
	seeker, ok := r.(io.Seeker)
	if !ok {
		return 0
	}
	at, err := seeker.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0
	}
	end, err := seeker.Seek(0, io.SeekEnd)
	if err != nil {
		return 0
	}
	if _, err := seeker.Seek(at, io.SeekStart); err != nil {
		return 0
	}
	return end - at
}
