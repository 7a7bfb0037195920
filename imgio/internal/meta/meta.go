// Package meta reads and edits the bytes of EXIF and its directories, XMP, IPTC and colour
// profiles, and names the parts of a file. It knows nothing of images, so raster can use it.
package meta

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/klauspost/compress/zlib"
)

var (
	be = binary.BigEndian
	le = binary.LittleEndian
)

// MaxSize is the most metadata that a file may hold, in bytes.
const MaxSize = 64 << 20

// Inflate unpacks metadata. It fails if that is damaged or outgrows MaxSize.
func Inflate(data []byte) ([]byte, bool) {
	r, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	out, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil || len(out) > MaxSize {
		return nil, false
	}
	return out, true
}

// Deflate is the inverse of Inflate.
func Deflate(data []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(data) // a Buffer takes everything
	_ = w.Close()
	return out.Bytes()
}
