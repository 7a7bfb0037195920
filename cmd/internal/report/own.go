package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/lab"
)

// An OwnCipher is the user's, which may do anything, and may fail.
type OwnCipher struct {
	lab.Cipher
	Key      string // is empty if it takes none
	KeyParts []KeyPart
	OtherKey string         // is tried in place of those of the parts, unless it is empty
	Budget   time.Duration  // of the whole report
	Seeded   func() bool    // whether its random generators have had to be seeded
	Expect   func(runs int) // is told about how many runs lie ahead; it may be nil
}

// A KeyPart is one number or word of a key.
type KeyPart struct {
	Kind string  // such as "a decimal number"; it does not give the part away
	Bits float64 // of a part like it, at most

	NearKey    string // the whole key, with this part changed as little as its kind allows
	Difference string // follows "differs"
}

// otherKeys returns those with which sensitivity is tested.
func (own *OwnCipher) otherKeys() (others []otherKey) {
	if own.OtherKey != "" {
		return []otherKey{{key: own.OtherKey, difference: "as its user chose"}}
	}
	for _, part := range own.KeyParts {
		others = append(others, otherKey{key: part.NearKey, difference: part.Difference})
	}
	return others
}

var grey = imgio.Layout{Color: imgio.Gray, Depth: 8}

// tryOwn fits the study's image to the cipher, which may need another size, or be unable to keep colour.
func (st *study) tryOwn(ctx context.Context) (*lab.Trial, error) {
	st.cipher = &rationed{Cipher: st.own}

	// These runs count against the budget, but are not held to it: there is no report without them.
	defer st.cipher.limit(time.Now(), cmp.Or(st.own.Budget, attack.DefaultBudget))

	colour := st.plain.Layout
	trial, err := st.tryAtItsSize(ctx)
	switch {
	case colour.Color == imgio.Gray, ctx.Err() != nil, errors.Is(err, context.DeadlineExceeded):
		return trial, err
	case err != nil:
		st.makeGrey("the cipher failed on it in colour")
		if trial, greyErr := st.tryAtItsSize(ctx); greyErr == nil {
			return trial, nil
		}
		return nil, err
	case trial.Encrypted().Color&imgio.RGB == 0:
		st.makeGrey("the cipher image is grey")
		st.cipher.Cipher = takesColour{Cipher: st.own, layout: colour}
		return st.tryAtItsSize(ctx)
	}
	return trial, nil
}

// tryAtItsSize gives the image the size of the cipher's result, so that pixels can be compared.
func (st *study) tryAtItsSize(ctx context.Context) (*lab.Trial, error) {
	trial, err := lab.NewTrial(ctx, st.cipher, st.plain, st.own.Key)
	resized, isResized := errors.AsType[lab.SizeError](err)
	size := resized.To
	if !isResized || min(size.X, size.Y) < leastSide || max(size.X, size.Y) > 2*mostSide {
		return trial, err
	}

	// Whole blocks of up to so many pixels a side, or a square, are reached by padding.
	const mostPadding = 64
	added := size.Sub(st.plain.Size())
	if least, most := min(added.X, added.Y), max(added.X, added.Y); least == 0 || least > 0 && most < mostPadding {
		st.plain = padded(st.plain, size)
		st.description += fmt.Sprintf(", padded to %d×%d as the cipher pads it", size.X, size.Y)
	} else {
		scaled := imgio.FromStd(imaging.Resize(st.plain.Std(0), size.X, size.Y, imaging.Lanczos))
		st.plain, _ = scaled.Convert(st.plain.Layout)
		st.description += fmt.Sprintf(", scaled to the cipher's own size of %d×%d", size.X, size.Y)
	}
	trial, againErr := lab.NewTrial(ctx, st.cipher, st.plain, st.own.Key)
	if errors.As(againErr, new(lab.SizeError)) {
		return nil, err // That tells of the size that the user gave.
	}
	return trial, againErr
}

// padded repeats the last column and the last row.
func padded(m *imgio.Image, size image.Point) *imgio.Image {
	larger, pixelSize := imgio.New(size.X, size.Y, m.Layout), m.PixelSize()
	for y := range size.Y {
		from, to := m.Row(min(y, m.Height-1)), larger.Row(y)
		for x := range size.X {
			copy(to[x*pixelSize:][:pixelSize], from[min(x, m.Width-1)*pixelSize:])
		}
	}
	return larger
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
	for _, k := range append(own.otherKeys(), otherKey{key: own.Key}) {
		if len(k.key) >= leastLength {
			text = strings.ReplaceAll(text, k.key, "{key}")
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
