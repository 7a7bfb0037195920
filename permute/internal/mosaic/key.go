// Frozen: this file defines what the key decides in "mosaic" of docs/format.md.

package mosaic

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"math/rand/v2"

	"example.com/scramble/permute"
)

// labelCheck returns the keyed check by which a label names a wrong seed.
func labelCheck(key permute.Key, label Label) string {
	secret := key.Subkey("label")
	mac := hmac.New(sha256.New, secret[:])
	mac.Write(label.Fields())
	return string(mac.Sum(nil)[:label.checkSize()])
}

// dealPieces returns, for each frame, what lies at each place of a mosaic. The
// cells move as the default scheme would move the pixels of an image of their grid's size.
func dealPieces(ctx context.Context, key permute.Key, label Label, frames int) ([][]Piece, error) {
	poses := mirrorX | mirrorY | transpose
	if label.Short {
		poses |= invert
	}
	places := label.Layout().places
	var all [][]Piece
	for frame := range frames {
		frameKey := key.Child("mosaic", frame)
		plan, err := permute.NewPlan(frameKey, permute.Scheme{}, places.X, places.Y)
		if err != nil {
			return nil, err
		}
		if err := plan.Prepare(ctx); err != nil {
			return nil, err
		}
		cells, err := plan.Indexes()
		if err != nil {
			return nil, err
		}
		words := rand.NewChaCha8(frameKey.Subkey("poses"))
		pieces := make([]Piece, len(cells))
		for place, cell := range cells {
			pieces[place] = Piece{Cell: int(cell), Pose: Pose(words.Uint64()) & poses}
		}
		all = append(all, pieces)
	}
	return all, nil
}
