package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/lab"
)

// A Subject is the cipher that a report is about.
type Subject struct {
	Name      string // may be empty
	usualName string

	// One of these three says what it is.
	own      *OwnCipher
	ciphered *imgio.Image
	scheme   *permute.Scheme

	tours []knight.Walk // the key of scheme, in place of the seed
}

// OfCipher returns the subject for anyone's cipher.
func OfCipher(own *OwnCipher) *Subject { return &Subject{usualName: "your cipher", own: own} }

// OfCipherImage returns the subject for a cipher of which there is only one image.
func OfCipherImage(m *imgio.Image) *Subject { return &Subject{usualName: "your cipher", ciphered: m} }

// OfScheme returns the subject for a scheme, under the report's seed.
func OfScheme(scheme permute.Scheme) *Subject {
	return &Subject{usualName: scheme.String(), scheme: &scheme}
}

// OfTours returns the subject for tours as the key. The scheme may be zero.
func OfTours(tours []knight.Walk, scheme permute.Scheme) *Subject {
	return &Subject{usualName: "your tour", scheme: &scheme, tours: tours}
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

// try encrypts the study's image by the subject, and tells the study what kind of subject it is.
func (s *Subject) try(ctx context.Context, st *study) (*entry, error) {
	switch {
	case s.ciphered != nil:
		return st.tryCipherImage(ctx, s.ciphered)
	case s.own != nil:
		st.own = s.own
		trial, err := st.tryOwn(ctx)
		return &entry{Trial: trial, key: s.own.Key, otherKeys: s.own.otherKeys()}, err
	case s.tours == nil:
		st.recipe = &recipe{name: "The scheme " + s.usualName, key: permute.NewKey(st.seed), scheme: *s.scheme}
		return st.try(ctx, s.usualName, lab.Scheme(*s.scheme))
	}

	key, err := permute.NewTourKey(s.tours)
	reversed, otherErr := permute.NewTourKey(backwards(s.tours))
	if err := cmp.Or(err, otherErr); err != nil {
		return nil, err
	}
	c := tourCipher{scheme: *s.scheme, keys: map[string]permute.Key{toursAsGiven: key, toursBackwards: reversed}}
	fitted, err := key.Fit(c.scheme, st.plain.Width, st.plain.Height)
	if err != nil {
		return nil, err
	}
	st.recipe = &recipe{name: "With your tour, the scheme", key: key, scheme: fitted}
	trial, err := lab.NewTrial(ctx, c, st.plain, toursAsGiven)
	e := &entry{Trial: trial, key: toursAsGiven}
	e.otherKeys = []otherKey{{key: toursBackwards, difference: "in being the same tour walked backwards"}}
	return e, err
}

func (st *study) tryCipherImage(ctx context.Context, m *imgio.Image) (*entry, error) {
	if m.Size() != st.plain.Size() {
		const format = "it has %d×%d pixels, and the cipher image %d×%d; give the very image that was encrypted"
		return nil, fmt.Errorf(format, st.plain.Width, st.plain.Height, m.Width, m.Height)
	}
	if isGrey(m) && st.plain.Color != imgio.Gray {
		st.makeGrey("the cipher image is grey")
	}
	st.isImageOnly = true
	trial, err := lab.NewTrial(ctx, fixedImage{m}, st.plain, "")
	return &entry{Trial: trial}, err
}

// These are the two keys of a tourCipher. No tour differs from another by one bit, so the other
// key is the same tours walked backwards.
const toursAsGiven, toursBackwards = "as given", "backwards"

type tourCipher struct {
	scheme permute.Scheme
	keys   map[string]permute.Key
}

func backwards(tours []knight.Walk) []knight.Walk {
	reversed := slices.Clone(tours)
	for i := range reversed {
		reversed[i].Squares = slices.Clone(tours[i].Squares)
		slices.Reverse(reversed[i].Squares)
	}
	return reversed
}

func (c tourCipher) Encrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return envelope.Apply(ctx, m, c.keys[key], c.scheme)
}

func (c tourCipher) Decrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return envelope.Invert(ctx, m, c.keys[key], c.scheme)
}
