package memory

import (
	"bytes"
	"errors"
	"io"
	"math"
)

// ReadAll is [io.ReadAll] for what may be a very large file. It allocates once if it can tell
// the size. Otherwise it releases each piece as it joins them, where io.ReadAll leaves the file
// in memory more than twice.
func ReadAll(r io.Reader) ([]byte, error) {
	const leastSize = 64 << 10
	firstSize := int(min(max(leastSize, Remaining(r)+1), math.MaxInt/4))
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
	if len(pieces) == 1 {
		return pieces[0], nil
	}

	all := make([]byte, 0, total)
	for _, piece := range pieces {
		all = append(all, piece...)
		Release(piece)
	}
	return all, nil
}

// Remaining returns the bytes left in r, or 0 if it cannot tell.
func Remaining(r io.Reader) int64 {
	seeker, ok := r.(io.Seeker)
	if !ok {
		return 0
	}
	at, atErr := seeker.Seek(0, io.SeekCurrent)
	end, endErr := seeker.Seek(0, io.SeekEnd)
	_, backErr := seeker.Seek(at, io.SeekStart)
	if errors.Join(atErr, endErr, backErr) != nil { // A pipe has the method, and it fails.
		return 0
	}
	return end - at
}
