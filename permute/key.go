// Frozen: this file defines "Keys and streams" in docs/format.md. What it
// computes may never change.

package permute

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"example.com/scramble/internal/keycost"
	"example.com/scramble/knight"
)

// These labels keep the two kinds of key apart. They say "1" in every format,
// since key derivation is the same in all.
const (
	seedLabel  = "scramble/1 seed\x00"
	toursLabel = "scramble/1 tours\x00"
)

// A Key is what decides a permutation: a seed, or a list of knight's tours.
// It is safe for concurrent use, and printing it shows no secret. The zero Key is not valid.
type Key struct {
	// A function prints as its address, even where fmt cannot call a method, as in
	// an unexported field of another type.
	secret func() keySecret
	frame  uint32
}

type keySecret struct {
	sum   [sha256.Size]byte // of the seed or the tours
	seed  string
	tours []knight.Walk
}

// with returns a key for the same frame that holds another secret.
func (k Key) with(secret keySecret) Key {
	k.secret = func() keySecret { return secret }
	return k
}

// held returns the secret, which for the zero Key is empty.
func (k Key) held() keySecret {
	if k.secret == nil {
		return keySecret{}
	}
	return k.secret()
}

// Format prints the kind of key, whatever the verb.
func (k Key) Format(w fmt.State, _ rune) {
	kind := "seed"
	if _, seeded := k.Seed(); !seeded {
		kind = "tours"
	}
	_, _ = fmt.Fprintf(w, "permute.Key(%s)", kind)
}

// NewKey returns the key for a seed, which is any text. "42" and "042" differ;
// two Unicode spellings of one letter do not.
func NewKey(seed string) Key {
	seed = norm.NFC.String(seed)
	return Key{}.with(keySecret{sum: sha256.Sum256([]byte(seedLabel + seed)), seed: seed})
}

// NewTourKey returns a key made of complete tours of one board. Blocks of that
// size take the tours in turn, and an image of that size takes the first.
// Whatever else a scheme needs is derived from all of them.
func NewTourKey(tours []knight.Walk) (Key, error) {
	if len(tours) == 0 {
		return Key{}, errors.New("a key needs at least one complete tour")
	}
	board := tours[0].Board
	hash := sha256.New()
	hash.Write([]byte(toursLabel))
	hash.Write(bigEndian(int32(board.Width), int32(board.Height)))

	for i, tour := range tours {
		if err := tour.Verify(); err != nil {
			return Key{}, fmt.Errorf("tour %d: %w", i+1, err)
		}
		if tour.Board != board || !tour.Complete() {
			return Key{}, fmt.Errorf("tour %d does not cover the %v board", i+1, board)
		}
		// A tour may have millions of squares, so it is hashed a piece at a time.
		for squares := range slices.Chunk(tour.Squares, 4096) {
			hash.Write(bigEndian(squares...))
		}
	}
	return Key{}.with(keySecret{sum: [sha256.Size]byte(hash.Sum(nil)), tours: tours}), nil
}

// Seed returns the seed in Unicode NFC, and false for a key made of tours.
func (k Key) Seed() (string, bool) { return k.held().seed, k.held().tours == nil }

// Frame returns the key for a frame of an animation. Frame 0 has the key itself.
func (k Key) Frame(n int) Key {
	k.frame = uint32(n)
	return k
}

// Child returns the key for one of several things that a mode scrambles apart,
// such as the components of a JPEG. The purpose is as for [Key.Subkey]. A child
// keeps the seed or the tours of its parent, and has streams of its own.
func (k Key) Child(purpose string, number int) Key {
	secret := k.held()
	secret.sum = k.derive(purpose, number, 0)
	return k.with(secret)
}

// Subkey derives a secret for a purpose, a name of up to 16 bytes that is not a
// stage's. It costs one hash, so it does nothing to slow a guess at the seed.
func (k Key) Subkey(purpose string) [32]byte { return k.derive(purpose, 0, 0) }

// Stretched returns the key that a salt makes of this one, by Argon2id. Each guess at
// the seed then costs 19 MiB and some tens of milliseconds. That cost is part of
// the format, so that no file can ask for more.
func (k Key) Stretched(salt []byte) Key {
	const passes, lanes = 2, 4
	kibibytes := keycost.Of[uint32](19*1024, 32)
	secret := k.held()
	secret.sum = [sha256.Size]byte(argon2.IDKey(secret.sum[:], salt, passes, kibibytes, lanes, sha256.Size))
	return k.with(secret)
}

// valid reports whether the key came from NewKey or NewTourKey.
func (k Key) valid() bool { return k.secret != nil }

// derive returns the secret for one part of the stage that has the given name
// and place in its scheme.
func (k Key) derive(name string, place, part int) [32]byte {
	var paddedName [16]byte
	copy(paddedName[:], name)
	numbers := bigEndian(int32(place), int32(k.frame), int32(part))
	sum := k.held().sum
	return sha256.Sum256(slices.Concat(sum[:], paddedName[:], numbers))
}

// toursOf returns the key's own tours if they are tours of board, or else nil.
// The caller must not change them.
func (k Key) toursOf(board knight.Board) [][]int32 {
	var tours [][]int32
	for _, tour := range k.held().tours {
		if tour.Board == board {
			tours = append(tours, tour.Squares)
		}
	}
	return tours
}

// bigEndian writes each value as four bytes, the highest first.
func bigEndian(values ...int32) []byte {
	encoded := make([]byte, 0, 4*len(values))
	for _, v := range values {
		encoded = binary.BigEndian.AppendUint32(encoded, uint32(v))
	}
	return encoded
}
