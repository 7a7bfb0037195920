package pnm

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/internal/raw"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/fault"
)

// A reader reads a file from its start to its end.
type reader struct {
	*codec.Decoder
	input *bufio.Reader // of File

	plain, mayHaveGrown bool // of the latest page

	meta raster.Metadata // the comments on this page
	err  error           // the first from peek or number
}

// left returns how many bytes of the file are still to be read.
func (r *reader) left() int64 {
	offset, _ := r.File.Seek(0, io.SeekCurrent) // a section only counts, and cannot fail
	return r.File.Size() - offset + int64(r.input.Buffered())
}

// peek returns the next n bytes, or as many as the file has. If it cannot, it sets r.err.
func (r *reader) peek(n int) []byte {
	next, err := r.input.Peek(n)
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = cmp.Or(r.err, err)
	}
	return next
}

// skip passes over n bytes that the file is known to have.
func (r *reader) skip(n int) { _, _ = r.input.Discard(n) }

// atPage passes over a byte order mark, and reports whether a page begins there.
func (r *reader) atPage() bool {
	if raw.Matches(r.peek(codec.HeadSize), byteOrderMark) {
		r.skip(len(byteOrderMark))
	}
	head := r.peek(codec.HeadSize)
	return raw.Matches(head, "P") && Recognise(head)
}

// checkEnd refuses what follows the last page, if it looks like more of its samples.
func (r *reader) checkEnd() error {
	errSurplus := codec.Malformed("it holds more samples than its size calls for")
	if next := r.peek(1); r.plain && len(next) > 0 && '0' <= next[0] && next[0] <= '9' {
		return errSurplus
	}
	for r.mayHaveGrown && len(r.peek(1)) > 0 {
		piece := r.peek(raw.PieceSize)
		if !raw.IsPadding(piece) {
			return errSurplus
		}
		r.skip(len(piece))
	}
	return r.err
}

// skipSpace passes over white space, and keeps the comments in it.
func (r *reader) skipSpace() {
	for next := r.peek(1); len(next) > 0; next = r.peek(1) {
		switch {
		case isSpace(next[0]):
			r.skip(1)
		case next[0] == '#':
			r.skip(1)
			r.meta.AddText(meta.CommentKeyword, bytes.TrimSpace(r.restOfLine()))
		default:
			return
		}
	}
}

func (r *reader) restOfLine() []byte {
	var line []byte
	for next := r.peek(1); len(next) > 0 && next[0] != '\r' && next[0] != '\n'; next = r.peek(1) {
		line = append(line, next[0])
		r.skip(1)
	}
	return line
}

// number reads a decimal of up to maxDigits. If there is none, it sets r.err.
func (r *reader) number(maxDigits int) int64 {
	r.skipSpace()
	text := r.peek(maxDigits)
	var n int64
	digits := 0
	for _, c := range text {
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
