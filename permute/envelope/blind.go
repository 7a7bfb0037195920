package envelope

import (
	"cmp"
	"context"
	"image"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
)

// restoreBlind restores an image that has no header. Where it has to guess the
// scheme, it keeps the result that looks most like a picture.
func (r *restorer) restoreBlind(ctx context.Context, m *imgio.Image) (*imgio.Image, Result, error) {
	arrived := sizeOf(m)
	size := cmp.Or(r.OriginalSize, arrived)
	schemes, err := r.likelySchemes(m, size)
	if err != nil {
		return nil, Result{}, err
	}

	var best *imgio.Image
	var bestScheme permute.Scheme
	var bestTexture texture
	for i, scheme := range schemes {
		scrambled := m
		if i < len(schemes)-1 {
			scrambled = m.Clone() // the next guess needs the pixels too
		}
		candidate, err := r.invert(ctx, scrambled, scheme, size, imgio.Layout{})
		if err != nil {
			return nil, Result{}, err
		}
		t := measureTexture(candidate)
		if best == nil || t.order() > bestTexture.order() {
			best, bestScheme, bestTexture = candidate, scheme, t
		}
	}
	mendSeams(best, bestScheme, arrived)

	r.note("the image has no header, so the seed and the result are unverified; used the scheme %v", bestScheme)
	if size != arrived {
		r.note("scaled the image from %d×%d back to %d×%d", arrived.X, arrived.Y, size.X, size.Y)
	}
	if bestTexture.isNoise() {
		r.note("the result still looks like noise: the seed, the scheme or the size is probably wrong")
	} else if bestTexture.isPatchwork() {
		r.note("the result still looks scrambled: the seed, the scheme or the size is probably wrong")
	}
	return best, Result{Header: describe(best, r.key, bestScheme)}, nil
}

// likelySchemes returns the scheme that the options or the key call for. With
// none, it returns the default, and also tiles unless the image is plainly noise.
func (r *restorer) likelySchemes(m *imgio.Image, size image.Point) ([]permute.Scheme, error) {
	given, err := r.key.Fit(r.Scheme, size.X, size.Y)
	if err != nil {
		return nil, err
	}
	if given != (permute.Scheme{}) {
		return []permute.Scheme{given}, nil
	}

	// Resizing smooths noise, so the texture of a resized image tells nothing.
	resized := r.OriginalSize != image.Point{}
	if !resized && measureTexture(m).isNoise() {
		return []permute.Scheme{given}, nil
	}
	tiles, err := permute.ParseScheme("tiles")
	return []permute.Scheme{given, tiles}, err
}
