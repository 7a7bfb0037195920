// Package tourfile makes a key of a file of tours, for the command and the page alike.
package tourfile

import (
	"bytes"
	"io"
	"sync"

	"example.com/scramble/internal/otherkeys"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
)

// mostSearched is the size of the largest text that is searched for other keys.
const mostSearched = 64 << 20

// ToRestore returns the key of a file that restores a picture, and the others that the file may
// once have given. If it is now refused as a key, one of those stands in for it.
func ToRestore(reader knight.LogReader, r io.Reader) (key permute.Key, others func() []permute.Key, err error) {
	text, err := io.ReadAll(io.LimitReader(r, mostSearched))
	if err != nil {
		return permute.Key{}, nil, err
	}
	others = sync.OnceValue(func() (keys []permute.Key) {
		search := otherkeys.Search.(func(knight.LogReader, []byte) [][]knight.Walk)
		for _, tours := range search(reader, text) {
			if key, err := permute.NewTourKey(tours); err == nil {
				keys = append(keys, key)
			}
		}
		return keys
	})

	var tours []knight.Walk
	log, err := reader.Read(io.MultiReader(bytes.NewReader(text), r))
	if err == nil {
		tours, err = log.Key()
	}
	switch {
	case err == nil:
		key, err = permute.NewTourKey(tours)
		return key, others, err
	case len(others()) > 0:
		return others()[0], others, nil
	}
	return permute.Key{}, nil, err
}
