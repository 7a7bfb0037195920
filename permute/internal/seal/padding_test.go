package seal

import (
	"bytes"
	"testing"

	"example.com/scramble/permute/internal/header"
)

// FuzzUnpack checks that whatever is taken for a padded file is one.
func FuzzUnpack(f *testing.F) {
	f.Add([]byte("\npng\nfile\x80\x00\x00"))
	f.Add([]byte(preamble("png", header.Origin{IsKnown: true, Name: "a.png"}) + "file\x80"))
	f.Add([]byte("png\nfile"))
	f.Fuzz(func(t *testing.T, plain []byte) {
		extension, _, file, ok := unpack(plain, newestSeal)
		if !ok {
			return
		}
		isFramed := bytes.HasPrefix(plain, []byte(namePrefix+extension))
		if !isFramed || !bytes.HasSuffix(bytes.TrimRight(plain, "\x00"), append(bytes.Clone(file), endMark)) {
			t.Fatalf("%q is read as %q and %q", plain, extension, file)
		}
	})
}
