package lab

import (
	"context"
	"crypto/aes"
	"crypto/cipher"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/picture"
)

// These baselines are AES-256 on an image's samples, as papers use it. They are for comparison
// alone, since neither has a nonce.

// AESECB returns AES in ECB mode, in which equal blocks stay equal. A last block that is short
// gets a mask.
func AESECB() Cipher {
	return aesMode(func(block cipher.Block, samples []byte, decrypts bool) {
		change := block.Encrypt
		if decrypts {
			change = block.Decrypt
		}
		for ; len(samples) >= aes.BlockSize; samples = samples[aes.BlockSize:] {
			change(samples, samples)
		}
		addKeyStream(block, samples, decrypts)
	})
}

// AESCTR returns AES in CTR mode, with a counter that starts at 0.
func AESCTR() Cipher { return aesMode(addKeyStream) }

func addKeyStream(block cipher.Block, samples []byte, _ bool) {
	cipher.NewCTR(block, make([]byte, aes.BlockSize)).XORKeyStream(samples, samples)
}

// An aesMode changes samples in place.
type aesMode func(block cipher.Block, samples []byte, decrypts bool)

func (mode aesMode) Encrypt(_ context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return mode.run(m, key, false)
}

func (mode aesMode) Decrypt(_ context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	return mode.run(m, key, true)
}

func (mode aesMode) run(m *imgio.Image, key string, decrypts bool) (*imgio.Image, error) {
	secret := permute.NewKey(key).Subkey("report aes")
	block, err := aes.NewCipher(secret[:])
	if err != nil {
		return nil, err
	}
	out := picture.First(m).Clone()
	mode(block, out.Pix(), decrypts)
	return out, nil
}
