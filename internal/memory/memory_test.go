package memory

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"
	"testing/iotest"
)

func TestReleaseKeepsToItsBuffer(t *testing.T) {
	const margin = 100 // less than a page
	all := bytes.Repeat([]byte{1}, margin+large+margin)
	Release(all[margin : margin+large])

	before := all[:margin]
	after := all[margin+large:]
	if bytes.Contains(before, []byte{0}) || bytes.Contains(after, []byte{0}) {
		t.Error("bytes beside the buffer were lost")
	}
	if runtime.GOOS == "linux" && all[large/2] != 0 {
		t.Error("the buffer's pages were kept")
	}
}

func TestReadAll(t *testing.T) {
	data := make([]byte, 3*large+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it cannot fail
	for _, size := range []int{0, 1, 64 << 10, len(data)} {
		got, err := ReadAll(iotest.HalfReader(bytes.NewReader(data[:size])))
		if err != nil || !bytes.Equal(got, data[:size]) {
			t.Errorf("%d bytes come back as %d, with error %v", size, len(got), err)
		}
	}
	if _, err := ReadAll(iotest.ErrReader(io.ErrUnexpectedEOF)); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a reader's error comes back as %v", err)
	}
}

// Its twin in Go does nothing at all.
func TestPrefetchChangesNothing(t *testing.T) {
	Prefetch[byte](nil)
	want := bytes.Repeat([]byte{1, 2, 3}, 100)
	got := bytes.Clone(want)
	for length := range got {
		Prefetch(got[:length])
	}
	if !bytes.Equal(got, want) {
		t.Error("the bytes have changed")
	}
}
