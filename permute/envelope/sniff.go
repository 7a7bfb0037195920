package envelope

import (
	"bytes"
	"errors"
	"io"
)

const jpegSignature = "\xff\xd8\xff"

// sniffJPEG reports whether a file is a JPEG. It returns a reader to use in place
// of src, which still has every byte.
func sniffJPEG(src io.Reader) (isJPEG bool, again io.Reader, err error) {
	canSeek := remaining(src) > 0
	head := make([]byte, len(jpegSignature))
	n, err := io.ReadFull(src, head)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return false, nil, err
	}
	isJPEG = string(head) == jpegSignature

	// The decoders read a file in place only if they can seek in it.
	if canSeek {
		_, err := src.(io.Seeker).Seek(-int64(n), io.SeekCurrent)
		return isJPEG, src, err
	}
	return isJPEG, io.MultiReader(bytes.NewReader(head[:n]), src), nil
}

// readIfJPEG is sniffJPEG, and returns the whole of a JPEG, or nil for any other file.
func readIfJPEG(src io.Reader) (file []byte, again io.Reader, err error) {
	isJPEG, src, err := sniffJPEG(src)
	if err != nil || !isJPEG {
		return nil, src, err
	}
	whole := bytes.NewBuffer(make([]byte, 0, remaining(src)+bytes.MinRead))
	_, err = whole.ReadFrom(src)
	return whole.Bytes(), bytes.NewReader(whole.Bytes()), err
}
