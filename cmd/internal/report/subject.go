package report

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/lab"
)

// A Subject is the cipher that a report is about, and sets beside the default.
type Subject struct {
	name string

	// One of these three says what it is.
	cipher   lab.Cipher
	ciphered *imgio.Image
	scheme   *permute.Scheme

	key, otherKey string        // of cipher; both are empty if it takes none
	tours         []knight.Walk // the key of scheme, in place of the seed
}

// OfCipher returns the subject for anyone's cipher. If otherKey is empty, it is key with one
// bit changed.
func OfCipher(c lab.Cipher, key, otherKey string) *Subject {
	if key != "" && otherKey == "" {
		otherKey = nearSeed(key)
	}
	return &Subject{name: "your cipher", cipher: c, key: key, otherKey: otherKey}
}

// OfCipherImage returns the subject for a cipher of which there is only one image.
func OfCipherImage(m *imgio.Image) *Subject { return &Subject{name: "your cipher", ciphered: m} }

// OfScheme returns the subject for a scheme, under the report's seed.
func OfScheme(scheme permute.Scheme) *Subject {
	return &Subject{name: scheme.String(), scheme: &scheme}
}

// OfTours returns the subject for tours as the key. The scheme may be zero.
func OfTours(tours []knight.Walk, scheme permute.Scheme) *Subject {
	return &Subject{name: "your tour", scheme: &scheme, tours: tours}
}

// needsFullSize reports whether the subject exists only at the size of m.
func (s *Subject) needsFullSize(m *imgio.Image) bool {
	if s == nil {
		return false
	}
	isTourOfImage := s.tours != nil && s.tours[0].Board == knight.Board{Width: m.Width, Height: m.Height}
	return s.ciphered != nil || isTourOfImage
}

// A recipe is one of our schemes with its key, whose stages and tours can be shown.
type recipe struct {
	name   string
	key    permute.Key
	scheme permute.Scheme
}

// try encrypts the study's image by the subject. It also returns the subject's recipe, if it has one.
func (s *Subject) try(ctx context.Context, st *study) (entry, *recipe, error) {
	switch {
	case s.ciphered != nil:
		if s.ciphered.Width != st.plain.Width || s.ciphered.Height != st.plain.Height {
			const format = "it has %d×%d pixels, and the cipher image %d×%d; give the very image that was encrypted"
			err := fmt.Errorf(format, st.plain.Width, st.plain.Height, s.ciphered.Width, s.ciphered.Height)
			return entry{}, nil, err
		}
		e, err := st.tryWithKeys(ctx, s.name, fixedImage{s.ciphered}, "", "")
		e.isImageOnly = true
		return e, nil, err
	case s.cipher != nil:
		e, err := st.tryWithKeys(ctx, s.name, s.cipher, s.key, s.otherKey)
		return e, nil, err
	case s.tours == nil:
		e, err := st.try(ctx, s.name, lab.Scheme(*s.scheme))
		return e, &recipe{name: "The scheme " + s.name, key: permute.NewKey(st.seed), scheme: *s.scheme}, err
	}

	c, err := newTourCipher(s.tours, *s.scheme)
	if err != nil {
		return entry{}, nil, err
	}
	key := c.keys[toursAsGiven]
	fitted, err := key.Fit(c.scheme, st.plain.Width, st.plain.Height)
	if err != nil {
		return entry{}, nil, err
	}
	e, err := st.tryWithKeys(ctx, s.name, c, toursAsGiven, toursBackwards)
	return e, &recipe{name: "With your tour, the scheme", key: key, scheme: fitted}, err
}

// A fixedImage is a cipher that is good for one trial, and for no experiment.
type fixedImage struct{ m *imgio.Image }

func (f fixedImage) Encrypt(context.Context, *imgio.Image, string) (*imgio.Image, error) {
	return f.m, nil
}

func (f fixedImage) Decrypt(context.Context, *imgio.Image, string) (*imgio.Image, error) {
	return nil, errors.ErrUnsupported
}

// These are the two keys of a tourCipher. No tour differs from another by one bit, so the other
// key is the same tours walked backwards.
const toursAsGiven, toursBackwards = "as given", "backwards"

type tourCipher struct {
	scheme permute.Scheme
	keys   map[string]permute.Key
}

func newTourCipher(tours []knight.Walk, scheme permute.Scheme) (tourCipher, error) {
	backwards := slices.Clone(tours)
	for i := range backwards {
		backwards[i].Squares = slices.Clone(tours[i].Squares)
		slices.Reverse(backwards[i].Squares)
	}
	c := tourCipher{scheme: scheme, keys: map[string]permute.Key{}}
	for name, tours := range map[string][]knight.Walk{toursAsGiven: tours, toursBackwards: backwards} {
		key, err := permute.NewTourKey(tours)
		if err != nil {
			return tourCipher{}, err
		}
		c.keys[name] = key
	}
	return c, nil
}

func (c tourCipher) Encrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return envelope.Apply(ctx, m, c.keys[key], c.scheme)
}

func (c tourCipher) Decrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return envelope.Invert(ctx, m, c.keys[key], c.scheme)
}
