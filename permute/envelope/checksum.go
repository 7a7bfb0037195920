package envelope

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"runtime"
	"sync"

	"example.com/scramble/imgio"
)

// checksum identifies the picture and not the way it is stored, since editors
// change a file's colour type, palette and depth as they see fit. Each row is
// reduced to the fewest bytes that hold it; the rows' CRCs are then hashed.
// That finds accidents at the speed of memory. It is no defence against forgery.
func checksum(m *imgio.Image, jobs int) string {
	const entry = 5 // a row's form and CRC
	if jobs < 1 {
		jobs = runtime.GOMAXPROCS(0)
	}
	m = m.Expand()
	stride, share := m.Width*m.PixelSize(), max(m.Height/jobs+1, 256)
	hash, entries := sha256.New(), make([]byte, entry*m.Height)
	for _, f := range m.Frames {
		var wg sync.WaitGroup
		for lo := 0; lo < m.Height; lo += share {
			wg.Go(func() {
				buf := make([]byte, stride)
				for y := lo; y < min(lo+share, m.Height); y++ {
					form, row := reduce(f.Pix[y*stride:][:stride], m.Layout, buf)
					entries[entry*y] = form
					binary.BigEndian.PutUint32(entries[entry*y+1:], crc32.ChecksumIEEE(row))
				}
			})
		}
		wg.Wait()
		hash.Write(entries)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// reduce drops from a row the low bytes if they repeat the high ones, alpha if
// it is opaque, and green and blue if they repeat red. The form is 16 times the
// bytes in a sample plus the number of channels.
func reduce(row []byte, l imgio.Layout, buf []byte) (form byte, reduced []byte) {
	sample, channels := l.Depth/8, l.Color.Channels()
	size := sample * channels
	// every reports whether byte a of each group equals byte b, or 0xff if b is negative.
	every := func(group, a, b int) bool {
		for i := 0; i < len(row); i += group {
			if b < 0 && row[i+a] != 0xff || b >= 0 && row[i+a] != row[i+b] {
				return false
			}
		}
		return true
	}
	keptSample := sample
	if sample == 2 && every(2, 0, 1) {
		keptSample = 1
	}
	low, kept := sample-1, []int{0} // a sample's last byte, and the channels to keep
	gray := channels < 3 || every(size, 0, sample) && every(size, 0, 2*sample) && every(size, low, sample+low) && every(size, low, 2*sample+low)
	opaque := !l.Color.HasAlpha() || every(size, size-sample, -1) && every(size, size-1, -1)
	if !gray {
		kept = append(kept, 1, 2)
	}
	if !opaque {
		kept = append(kept, channels-1)
	}
	form = byte(16*keptSample + len(kept))
	if keptSample == sample && len(kept) == channels {
		return form, row
	}
	n, step := 0, keptSample*len(kept)
	for _, c := range kept {
		for k := range keptSample {
			for from, to := c*sample+k, n; from < len(row); from, to = from+size, to+step {
				buf[to] = row[from]
			}
			n++
		}
	}
	return form, buf[:len(row)/size*step]
}
