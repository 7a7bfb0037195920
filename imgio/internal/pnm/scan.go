package pnm

import (
	"bytes"
	"io"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// A reader moves a window over the file.
type reader struct {
	*codec.Decoder
	buffer []byte
	window []byte // the part of buffer that is still to be read
	end    int64  // where in the file the window ends

	plain, mayHaveGrown bool // of the latest page

	meta raster.Metadata // the comments on this page
	err  error           // the first from peek or number
}

// left returns how many bytes of the file are still to be read.
func (r *reader) left() int64 { return r.File.Size() - r.end + int64(len(r.window)) }

// peek returns the window, with at least n bytes in it unless the file ends first.
func (r *reader) peek(n int) []byte {
	if len(r.window) < n {
		r.slide()
	}
	return r.window
}

// slide reads as much of what is left as the buffer holds. If it cannot, it sets r.err.
func (r *reader) slide() {
	if r.end == r.File.Size() {
		return
	}
	start := r.end - int64(len(r.window))
	n, err := r.File.ReadAt(r.buffer[:min(raw.PieceSize, r.left())], start)
	r.window = r.buffer[:n]
	r.end = start + int64(n)
	if r.end < r.File.Size() && r.err == nil {
		r.err = err
	}
}

func (r *reader) skip(n int) { r.window = r.window[n:] }

// take fills dst with the next bytes.
func (r *reader) take(dst []byte) error {
	n := copy(dst, r.peek(len(dst)))
	r.skip(n)
	rest := dst[n:]
	if len(rest) == 0 {
		return nil
	}
	start := r.end
	r.end += int64(len(rest))
	return raw.Fill(rest, io.NewSectionReader(r.File, start, int64(len(rest))))
}

// atPage passes over a byte order mark, and reports whether a page begins there.
func (r *reader) atPage() bool {
	if raw.Matches(r.peek(codec.HeadSize), byteOrderMark) {
		r.skip(len(byteOrderMark))
	}
	return raw.Matches(r.window, "P") && Recognise(r.window)
}

// checkEnd refuses what follows the last page, if it looks like more of its samples.
func (r *reader) checkEnd() error {
	errSurplus := codec.Malformed("it holds more samples than its size calls for")
	if next := r.peek(1); r.plain && len(next) > 0 && '0' <= next[0] && next[0] <= '9' {
		return errSurplus
	}
	for r.mayHaveGrown && len(r.peek(1)) > 0 {
		if !raw.IsPadding(r.window) {
			return errSurplus
		}
		r.skip(len(r.window))
	}
	return r.err
}

// skipSpace passes over white space, and keeps the comments in it.
func (r *reader) skipSpace() {
	for len(r.peek(1)) > 0 {
		switch {
		case isSpace(r.window[0]):
			r.skip(1)
		case r.window[0] == '#':
			r.skip(1)
			r.meta.AddText(meta.CommentKeyword, bytes.TrimSpace(r.restOfLine()))
		default:
			return
		}
	}
}

// restOfLine reads up to the end of the line, which may lie many windows ahead.
func (r *reader) restOfLine() []byte {
	var line []byte
	for len(r.peek(1)) > 0 {
		end := bytes.IndexAny(r.window, "\r\n")
		if end == 0 {
			break
		}
		if end < 0 {
			end = len(r.window)
		}
		line = append(line, r.window[:end]...)
		r.skip(end)
	}
	return line
}

// number reads a decimal of up to maxDigits. If there is none, it sets r.err.
func (r *reader) number(maxDigits int) int64 {
	r.skipSpace()
	text := r.peek(maxDigits)
	var n int64
	digits := 0
	for _, c := range text[:min(maxDigits, len(text))] {
		if c < '0' || c > '9' {
			break
		}
		n = 10*n + int64(c-'0')
		digits++
	}
	if digits == 0 && r.err == nil {
		if len(text) == 0 {
			r.err = fault.ErrTruncated
		} else {
			r.err = codec.Malformed("%q stands where a number should", text[:1])
		}
	}
	r.skip(digits)
	return n
}
