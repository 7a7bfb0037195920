package memory

import (
	"bytes"
	"runtime"
	"testing"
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
