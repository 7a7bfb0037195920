package jpeg

import "bytes"

// A bitWriter is the mirror image of a bitReader. It writes plain bits into a
// window, and stuffs the bytes 0xff as it moves them from there to the output.
type bitWriter struct {
	out    []byte
	window [windowSize + wordSize]byte
	cursor
}

// A cursor is where a writer is in its window. It is small, so that a tight loop
// can keep a copy in registers.
type cursor struct {
	at     uint   // the next bit
	latest uint64 // the last bits written, at its low end
}

// put writes the low n bits of a number, whose other bits must be 0. n is at most 56.
// It stores a whole word, from the byte in which the bits begin, and so needs no branch.
func (c cursor) put(w *bitWriter, number uint64, n uint) cursor {
	c.latest = c.latest<<(n%64) | number
	i := c.at / 8 % windowSize
	be.PutUint64(w.window[i:i+wordSize], c.latest<<((64-c.at%8-n)%64))
	c.at += n
	return c
}

func (w *bitWriter) write(number uint64, n uint) { w.cursor = w.put(w, number, n) }

func (w *bitWriter) writeCode(code codeword) { w.write(uint64(code.bits), uint(code.length)) }

// makeRoom readies the next block.
func (w *bitWriter) makeRoom() {
	if w.at > 8*(windowSize-blockRoom) {
		w.drain()
	}
}

// drain moves the window's whole bytes to the output. The bits that are left
// over are still in latest, and the next put stores them again.
func (w *bitWriter) drain() {
	whole := w.window[:w.at/8]
	for {
		prefixAt := bytes.IndexByte(whole, markerPrefix)
		if prefixAt < 0 {
			break
		}
		w.out = append(w.out, whole[:prefixAt+1]...)
		w.out = append(w.out, stuffed)
		whole = whole[prefixAt+1:]
	}
	w.out = append(w.out, whole...)
	w.at %= 8
}

// finish fills the last byte with ones (section F.1.2.3), and drains the window.
func (w *bitWriter) finish() {
	spare := -w.at % 8
	w.write(1<<spare-1, spare)
	w.drain()
}
