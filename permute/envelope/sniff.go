package envelope

import (
	"bytes"
	"errors"
	"io"
)

const jpegSignature = "\xff\xd8\xff"

// readIfJPEG returns the whole of a JPEG, and nil for any other file. Either way
// it returns a reader to use in place of src, which still has every byte.
func readIfJPEG(src io.Reader) (file []byte, again io.Reader, err error) {
	size := remaining(src)
	head := make([]byte, len(jpegSignature))
	n, err := io.ReadFull(src, head)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, nil, err
	}
	again = io.MultiReader(bytes.NewReader(head[:n]), src)

	if string(head) == jpegSignature {
		whole := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err := whole.ReadFrom(again)
		return whole.Bytes(), bytes.NewReader(whole.Bytes()), err
	}
	// The decoders read a file in place only if they can seek in it.
	if size > 0 {
		_, err := src.(io.Seeker).Seek(-int64(n), io.SeekCurrent)
		return nil, src, err
	}
	return nil, again, nil
}
