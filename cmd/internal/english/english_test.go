package english

import "testing"

func TestBytes(t *testing.T) {
	for size, want := range map[int64]string{
		1:                 "1 byte",
		999:               "999 bytes",
		1000:              "1.0 kB",
		999_700:           "1.0 MB",
		4_420_000:         "4.4 MB",
		61_200_000:        "61 MB",
		2_000_000_000_000: "2000 GB",
	} {
		if got := Bytes(size); got != want {
			t.Errorf("%d bytes are written as %q, want %q", size, got, want)
		}
	}
}
