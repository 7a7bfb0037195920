// Frozen: these are the placements that file format 1 (docs/format.md) rests on.
// The digests come from the first release. If one fails, the code is wrong and
// would not restore existing files: never change a digest.

package queens_test

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"math/rand/v2"
	"testing"

	"example.com/scramble/queens"
)

// A transcript is a [queens.Rand] that keeps a digest of its draws and of the
// results recorded between them.
type transcript struct {
	rng *rand.Rand
	sum hash.Hash
}

func newTranscript() *transcript {
	return &transcript{rng: rand.New(rand.NewPCG(1, 0)), sum: sha256.New()}
}

func (t *transcript) IntN(n int) int {
	drawn := t.rng.IntN(n)
	t.record(drawn, "of", n)
	return drawn
}

func (t *transcript) record(values ...any) {
	_, _ = fmt.Fprintln(t.sum, values...) // A hash never fails.
}

func (t *transcript) digest() string { return fmt.Sprintf("%.8x", t.sum.Sum(nil)) }

func TestLayoutIsFrozen(t *testing.T) {
	tests := []struct {
		name     string
		from, to int // the sizes, both included
		repeats  int
		want     string
	}{
		{name: "one queen", from: 1, to: 1, repeats: 2, want: "dcef863d0870158d"},
		{name: "no gap, and many fresh starts", from: 4, to: 10, repeats: 30, want: "b0b541c46211e1f3"},
		{name: "every column is a candidate", from: 11, to: 256, repeats: 2, want: "eef569b4d14cd41a"},
		{name: "256 candidates", from: 257, to: 300, repeats: 1, want: "71a553d0b560dbfc"},
		{name: "the side of a photo", from: 6000, to: 6001, repeats: 1, want: "3bbc8e28cf50ba7d"},
		{name: "the most swaps", from: 100_001, to: 100_001, repeats: 1, want: "095e975b0ab200fe"},
	}
	for _, test := range tests {
		got := newTranscript()
		for n := test.from; n <= test.to; n++ {
			for range test.repeats {
				p, err := queens.Layout(n, got)
				if err != nil {
					t.Fatalf("size %d: %v", n, err)
				}
				got.record(p)
			}
		}
		if got.digest() != test.want {
			t.Errorf("%s: got digest %s, want %s", test.name, got.digest(), test.want)
		}
	}
}
