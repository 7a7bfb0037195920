package attack

import (
	"bytes"
	"context"
	"errors"
	"slices"
)

// The decryption of an affine cipher is affine too, so for any r and s
//
//	D(c) = D(c + r − s) + D(s) − D(r).
//
// That restores a victim c of any size, without its being decrypted itself.

func init() { register(model{rank: 2, probe: probeCiphertexts}) }

func probeCiphertexts(ctx context.Context, a *attacker) (*plan, error) {
	if a.Decrypt == nil {
		return nil, nil
	}
	op, err := a.affineUnder(ctx)
	if op == 0 || err != nil {
		return nil, err
	}

	// With s a cipher image that is known, D(s) also shows whether the decryption works.
	r, s := a.noise(), a.base.encrypted
	chosen := [][]byte{op.combine(a.victim.Pix(), r, s), s, r}
	if slices.ContainsFunc(chosen, func(c []byte) bool { return bytes.Equal(c, a.victim.Pix()) }) {
		return nil, nil
	}
	restore := func(ctx context.Context) ([]byte, error) {
		var decrypted [][]byte
		for _, ciphertext := range chosen {
			plain, err := a.call(ctx, a.Decrypt, ciphertext)
			if errors.Is(err, errors.ErrUnsupported) {
				return nil, nil
			}
			if err != nil {
				return nil, err
			}
			decrypted = append(decrypted, plain)
		}
		if !bytes.Equal(decrypted[1], a.base.plain) {
			return nil, nil
		}
		return op.combine(decrypted[0], decrypted[1], decrypted[2]), nil
	}
	return &plan{kind: "affine under " + op.String() + ", so that three chosen ciphertexts undo it", restore: restore}, nil
}
