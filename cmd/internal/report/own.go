package report

import (
	"context"
	"errors"
	"strings"
	"time"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/lab"
)

// An OwnCipher is the user's, which may do anything, and may fail.
type OwnCipher struct {
	lab.Cipher
	Key, OtherKey string        // Both are empty if it takes none.
	KeyDifference string        // follows "the other key differs"
	Budget        time.Duration // of the attack that finds its kind
	Seeded        func() bool   // whether its random generators have had to be seeded
}

var grey = imgio.Layout{Color: imgio.Gray, Depth: 8}

// tryOwn makes the study's image grey if the cipher cannot keep colour.
func (st *study) tryOwn(ctx context.Context, own *OwnCipher) (*lab.Trial, error) {
	colour := st.plain
	trial, err := lab.NewTrial(ctx, own, colour, own.Key)
	switch {
	case colour.Color == imgio.Gray, ctx.Err() != nil:
		return trial, err
	case err != nil:
		st.makeGrey("the cipher failed on it in colour")
		if trial, greyErr := lab.NewTrial(ctx, own, st.plain, own.Key); greyErr == nil {
			return trial, nil
		}
		return nil, err
	case trial.Encrypted().Color&imgio.RGB == 0:
		st.makeGrey("the cipher image is grey")
		return lab.NewTrial(ctx, takesColour{Cipher: own, layout: colour.Layout}, st.plain, own.Key)
	}
	return trial, nil
}

// takesColour is a cipher that turns a colour image into a grey one, and so may refuse a grey one.
type takesColour struct {
	lab.Cipher
	layout imgio.Layout
}

func (c takesColour) Encrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	m, _ = m.Convert(c.layout)
	return c.Cipher.Encrypt(ctx, m, key)
}

// hideKeys keeps the keys out of an error's text. One of a few characters is no secret, and could
// not be told from the rest of the text.
func (own *OwnCipher) hideKeys(text string) string {
	const leastLength = 4
	for _, key := range []string{own.Key, own.OtherKey} {
		if len(key) >= leastLength {
			text = strings.ReplaceAll(text, key, "{key}")
		}
	}
	return text
}

// A fixedImage is a cipher that is good for one trial, and for no experiment.
type fixedImage struct{ m *imgio.Image }

func (f fixedImage) Encrypt(context.Context, *imgio.Image, string) (*imgio.Image, error) {
	return f.m, nil
}

func (f fixedImage) Decrypt(context.Context, *imgio.Image, string) (*imgio.Image, error) {
	return nil, errors.ErrUnsupported
}
