// Package lab runs the experiments by which image ciphers are judged, and
// returns their numbers.
//
// Any [Cipher] can be the subject: a [Scheme] of this module, a baseline such as
// [CatMap], [BakersMap], [Zigzag], [LogisticSort], [Shuffle], [AESECB] or [AESCTR], or one of your own.
// [NewTrial] encrypts an image with it, and each method of the [Trial] is one experiment.
// [Compare] and [Score] need only two images.
package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// A Cipher encrypts images under a key, which is text of any form that the
// cipher chooses. Both methods return an image of the size that they were given.
// A [Trial] hands them a copy of their own, which they may change and return.
type Cipher interface {
	Encrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error)

	// Decrypt undoes Encrypt. A cipher that has no inverse returns
	// [errors.ErrUnsupported], and so do the experiments that need one.
	Decrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error)
}

// A Trial is one image encrypted by one cipher under one key. It is safe for concurrent use, and
// runs its cipher once at a time.
type Trial struct {
	cipher    Cipher
	key       string
	plain     *imgio.Image
	encrypted *imgio.Image
	repeats   bool

	running sync.Mutex
}

// ErrRandom is the error of the experiments that compare two cipher images, for a cipher that
// encrypts one image differently each time. Those would differ as noise does, whatever the cipher.
var ErrRandom = errors.New("the cipher encrypts one image differently each time")

// A SizeError is wrapped by the error of a run whose result has another size than its input.
type SizeError struct{ From, To image.Point }

func (e SizeError) Error() string {
	return fmt.Sprintf("turned %d×%d pixels into %d×%d", e.From.X, e.From.Y, e.To.X, e.To.Y)
}

// NewTrial encrypts the first frame of plain, twice, to see whether the cipher is random. A palette
// is expanded first, and samples below 8 bits are widened to 8.
func NewTrial(ctx context.Context, c Cipher, plain *imgio.Image, key string) (*Trial, error) {
	t := &Trial{cipher: c, key: key, plain: picture.First(plain).Clone()}
	first, err := t.encrypt(ctx, t.plain)
	if err != nil {
		return nil, err
	}
	if t.encrypted, err = t.encrypt(ctx, t.plain); err != nil {
		return nil, err
	}
	first, second := picture.Alike(first, t.encrypted)
	t.repeats = bytes.Equal(first.Pix(), second.Pix())
	return t, nil
}

// Random reports whether the cipher has encrypted the image in two ways under one key.
func (t *Trial) Random() bool { return !t.repeats }

// Encrypted returns the cipher image. The caller must not change it.
func (t *Trial) Encrypted() *imgio.Image { return t.encrypted }

// encrypt encrypts another image under the trial's key.
func (t *Trial) encrypt(ctx context.Context, m *imgio.Image) (*imgio.Image, error) {
	return t.alone(ctx, t.cipher.Encrypt, m, t.key)
}

// alone keeps a run from coming between an encryption and its decryption.
func (t *Trial) alone(ctx context.Context, call direction, m *imgio.Image, key string) (*imgio.Image, error) {
	t.running.Lock()
	defer t.running.Unlock()
	return run(ctx, call, m, key)
}

// A direction is a cipher's Encrypt or Decrypt.
type direction func(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error)

// run calls a cipher, which may be anyone's, and checks what comes back.
func run(ctx context.Context, call direction, m *imgio.Image, key string) (*imgio.Image, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	out, err := call(ctx, m.Clone(), key)
	switch {
	case err != nil:
		return nil, err
	case out == nil || len(out.Frames) == 0:
		return nil, errors.New("the cipher returned no image")
	case out.Width != m.Width || out.Height != m.Height:
		return nil, fmt.Errorf("the cipher %w; it must keep the size", SizeError{From: m.Size(), To: out.Size()})
	case len(out.Pix()) != out.Width*out.Height*out.PixelSize():
		return nil, fmt.Errorf("the cipher returned %d bytes for %d×%d pixels of %s",
			len(out.Pix()), out.Width, out.Height, out.Type())
	}
	return picture.First(out), nil
}

// pixel returns the bytes of pixel i, counted row by row.
func pixel(m *imgio.Image, i int) []byte {
	size := m.PixelSize()
	return m.Pix()[i*size:][:size]
}
