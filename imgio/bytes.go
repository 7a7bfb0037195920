package imgio

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"
)

var (
	be = binary.BigEndian
	le = binary.LittleEndian
)

// uint32s returns the values in four bytes each, high byte first.
func uint32s(values ...uint32) []byte {
	var out []byte
	for _, v := range values {
		out = be.AppendUint32(out, v)
	}
	return out
}

// resized returns n bytes of any value, in buf's memory if it has room.
func resized(buf []byte, n int) []byte {
	return slices.Grow(buf[:0], n)[:n]
}

// ceilDiv returns how many parts of a size it takes to cover n, which is positive.
func ceilDiv(n, size int) int { return (n-1)/size + 1 }

// inflate unpacks metadata. It fails if that is damaged or outgrows MaxMetadata.
func inflate(data []byte) ([]byte, bool) {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	out, err := io.ReadAll(io.LimitReader(r, MaxMetadata+1))
	if err != nil || len(out) > MaxMetadata {
		return nil, false
	}
	return out, true
}

func deflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data) // a Buffer takes everything
	_ = w.Close()
	return out.Bytes()
}
