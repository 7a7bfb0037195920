package memory

import (
	"bytes"
	"io"
)

// ReadAll is [io.ReadAll] for what may be a very large file. It releases each piece
// as it joins them, where io.ReadAll leaves the file in memory more than twice.
func ReadAll(r io.Reader) ([]byte, error) {
	const firstSize = 64 << 10
	var pieces [][]byte
	total := 0
	for size := firstSize; ; size = min(2*size, large) {
		// With the spare room, a full piece is not copied to a larger buffer.
		piece := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := piece.ReadFrom(io.LimitReader(r, int64(size))); err != nil {
			return nil, err
		}
		pieces = append(pieces, piece.Bytes())
		total += piece.Len()
		if piece.Len() < size {
			break
		}
	}

	all := make([]byte, 0, total)
	for _, piece := range pieces {
		all = append(all, piece...)
		Release(piece)
	}
	return all, nil
}
