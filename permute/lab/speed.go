package lab

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/scramble/imgio"
)

// Speed returns the median times of three encryptions of the image, and of three decryptions.
// The second is 0 for a cipher with no inverse, and beside the error of a decryption.
func (t *Trial) Speed(ctx context.Context) (encrypting, decrypting time.Duration, err error) {
	t.running.Lock()
	defer t.running.Unlock()
	encrypted, encrypting, err := t.time(ctx, t.cipher.Encrypt, t.plain)
	if err != nil {
		return 0, 0, err
	}
	_, decrypting, err = t.time(ctx, t.cipher.Decrypt, encrypted)
	if errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	return encrypting, decrypting, err
}

func (t *Trial) time(ctx context.Context, call direction, m *imgio.Image) (*imgio.Image, time.Duration, error) {
	var last *imgio.Image
	durations := make([]time.Duration, 3)
	for i := range durations {
		start := time.Now()
		result, err := run(ctx, call, m, t.key)
		if err != nil {
			return nil, 0, err
		}
		last, durations[i] = result, time.Since(start)
	}
	slices.Sort(durations)
	return last, durations[1], nil
}
