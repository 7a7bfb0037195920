package mode

import (
	"sync"

	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
)

// A Key is the one that the user gave, with those that salts have made of it. It is safe for
// concurrent use.
type Key struct {
	Given permute.Key

	stretching sync.Mutex
	stretched  map[header.Salt]permute.Key
}

// NewKey returns a key that has met no salt yet.
func NewKey(given permute.Key) *Key {
	return &Key{Given: given, stretched: map[header.Salt]permute.Key{}}
}

// Stretch returns the key that a salt makes. That is slow, so it is done once for each salt.
func (k *Key) Stretch(salt header.Salt) permute.Key {
	k.stretching.Lock()
	defer k.stretching.Unlock()
	key, known := k.stretched[salt]
	if !known {
		key = k.Given.Stretched(salt[:])
		k.stretched[salt] = key
	}
	return key
}

// For returns the key of a file with some header.
func (k *Key) For(h header.Header) permute.Key {
	if salt, found := h.OwnSalt(); found {
		return k.Stretch(salt)
	}
	return k.Given
}
