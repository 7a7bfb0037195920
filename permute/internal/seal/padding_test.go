package seal

import (
	"bytes"
	"testing"
)

// FuzzUnpack checks that whatever is taken for a padded file is one.
func FuzzUnpack(f *testing.F) {
	f.Add([]byte("\npng\nfile\x80\x00\x00"))
	f.Add([]byte("png\nfile"))
	f.Fuzz(func(t *testing.T, plain []byte) {
		extension, file, ok := unpack(plain, newestSeal)
		if !ok {
			return
		}
		again := bytes.NewBufferString(namePrefix + extension + "\n" + string(file))
		if err := pad(again, int64(len(plain)-again.Len())); err != nil || !bytes.Equal(again.Bytes(), plain) {
			t.Fatalf("%q is read as %q and %q", plain, extension, file)
		}
	})
}
