// Frozen: these are the tours that file format 1 (docs/format.md) rests on.
// The digests come from the first release. If one fails, the code is wrong and
// would not restore existing files: never change a digest.

package knight_test

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"math/rand/v2"
	"testing"

	"example.com/scramble/knight"
)

// A transcript is a digest of what was written to it. As a [knight.Rand] it
// also records each draw, because the next user of a stream depends on how much
// was drawn before.
type transcript struct {
	hash hash.Hash
	rng  knight.Rand
}

func newTranscript() *transcript { return &transcript{hash: sha256.New()} }

func (t *transcript) seed(seed int) { t.rng = rand.New(rand.NewPCG(uint64(seed), 0)) }

func (t *transcript) IntN(n int) int {
	t.record("draw", n)
	return t.rng.IntN(n)
}

func (t *transcript) record(values ...any) {
	_, _ = fmt.Fprintln(t.hash, values...) // A hash never fails.
}

func (t *transcript) digest() string { return fmt.Sprintf("%.8x", t.hash.Sum(nil)) }

// recordTiled records the tour for a goal, or that there is none.
func (t *transcript) recordTiled(goal knight.Goal) {
	runs, err := knight.Tiled(goal, t)
	if err != nil {
		t.record("no tour")
		return
	}
	var tour []int32
	for run := range runs {
		tour = append(tour, run...)
	}
	t.record(tour)
}

func board(width, height int) knight.Board { return knight.Board{Width: width, Height: height} }

func TestTiledIsFrozen(t *testing.T) {
	const seeds = 8
	tests := []struct {
		name  string
		board knight.Board
		want  string
	}{
		{name: "one square", board: board(1, 1), want: "0d365855133182b4"},
		{name: "a core alone, open", board: board(3, 4), want: "7a96c17069b0f4af"},
		{name: "a core alone, closed", board: board(10, 3), want: "233046adb7c2dbfe"},
		{name: "a core with a dead start", board: board(7, 3), want: "2780ff44c45d5be6"},
		{name: "strips 3 wide, closed", board: board(100, 3), want: "361aac56569dc162"},
		{name: "strips 3 wide, open and upright", board: board(3, 101), want: "7d3589e8b1797627"},
		{name: "strips 4 wide", board: board(102, 4), want: "7e78ce5f23d372b0"},
		{name: "strips 4 wide, upright", board: board(4, 103), want: "456b8b5a88ad9b8d"},
		{name: "one odd tile", board: board(5, 5), want: "a4ef6b1c26a54238"},
		{name: "one even tile", board: board(8, 8), want: "91272dfcabc91e79"},
		{name: "one row of tiles", board: board(400, 5), want: "c58be6824afecd53"},
		{name: "one column of tiles", board: board(6, 401), want: "65fe367b5abff851"},
		{name: "even sides", board: board(32, 32), want: "de76a9515cc43299"},
		{name: "one odd side", board: board(45, 30), want: "9a69e778467ed7cb"},
		{name: "two odd sides", board: board(63, 47), want: "c2d50b90f5bacdc6"},
		{name: "full pools and several runs", board: board(301, 255), want: "7094aca14f6f04fd"},
	}
	for _, test := range tests {
		got := newTranscript()
		for seed := range seeds {
			got.seed(seed)
			got.recordTiled(knight.Goal{Board: test.board})
		}
		if got.digest() != test.want {
			t.Errorf("%s: got digest %s, want %s", test.name, got.digest(), test.want)
		}
	}
}

func TestTiledIsFrozenOnEverySmallBoard(t *testing.T) {
	const want = "abe7d47cec3da306"
	got := newTranscript()
	got.seed(1)
	for width := 1; width <= 24; width++ {
		for height := 1; height <= 24; height++ {
			got.recordTiled(knight.Goal{Board: board(width, height)})
			got.recordTiled(knight.Goal{Board: board(width, height), Closed: true})
		}
	}
	if got.digest() != want {
		t.Errorf("got digest %s, want %s", got.digest(), want)
	}
}

func TestTiledIsFrozenFromEveryStart(t *testing.T) {
	const want = "df3acd0563b25791"
	got := newTranscript()
	got.seed(1)
	for _, b := range []knight.Board{board(3, 7), board(8, 3), board(4, 21), board(23, 3), board(19, 17)} {
		for index := range int32(b.Area()) {
			start := b.Square(index)
			got.recordTiled(knight.Goal{Board: b, Start: &start})
		}
	}
	if got.digest() != want {
		t.Errorf("got digest %s, want %s", got.digest(), want)
	}
}

// With these seeds no detour fits a strip, so the tour is laid a second time.
func TestTiledIsFrozenWhenLayingFails(t *testing.T) {
	const want = "38b1432da7c28648"
	got := newTranscript()
	for _, seed := range []int{888, 3424} {
		got.seed(seed)
		got.recordTiled(knight.Goal{Board: board(13, 4)})
	}
	if got.digest() != want {
		t.Errorf("got digest %s, want %s", got.digest(), want)
	}
}

func TestFamilyIsFrozen(t *testing.T) {
	tests := []struct {
		name  string
		board knight.Board
		tours int
		want  string
	}{
		{name: "no pivots", board: board(1, 1), tours: 3, want: "7d3a795956314bd5"},
		{name: "more tours than exist", board: board(3, 4), tours: 70, want: "a294be269cab87c8"},
		{name: "strips", board: board(16, 4), tours: 130, want: "cb43fb099ae6627d"},
		{name: "odd sides", board: board(7, 5), tours: 200, want: "8dd7dfe93436f1b5"},
		{name: "the default blocks", board: board(8, 8), tours: 1024, want: "a02f07b80b2c2c8a"},
		{name: "the largest board that is rotated", board: board(16, 16), tours: 70, want: "52b5dbe18e222e61"},
		{name: "a board that is not rotated", board: board(43, 6), tours: 5, want: "3643999b045543b3"},
	}
	for _, test := range tests {
		got := newTranscript()
		got.seed(1)
		tours, err := knight.Family(test.board, test.tours, got)
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		got.record(tours)
		if got.digest() != test.want {
			t.Errorf("%s: got digest %s, want %s", test.name, got.digest(), test.want)
		}
	}
}
