package attack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// ErrNotBroken is wrapped by the error of [Cipher] for a cipher that fits none of its
// models. That says nothing of whether the cipher is secure.
var ErrNotBroken = errors.New("not broken by these attacks")

// An Oracle encrypts any image as the victim was encrypted. It may change its argument.
type Oracle func(context.Context, *imgio.Image) (*imgio.Image, error)

// A Finding is what [Cipher] has learnt.
type Finding struct {
	Restored *imgio.Image // nil unless the cipher is broken
	Kind     string       // such as "a permutation of pixels, then a mask by XOR"
	Queries  int          // how many images the oracle was given
}

// maxSamples bounds the table of where each bit comes from at 512 MiB.
const maxSamples = 1 << 24

// Cipher finds out what kind of cipher an oracle is, and restores a victim that it has
// encrypted. It knows a fixed permutation of pixels, samples or bits; then perhaps a fixed
// mask, by XOR or by addition; and perhaps a chain, in which each sample is joined to the
// cipher sample before it, along rows or along columns.
//
// An image of zeros gives the mask, and images of indexes give the permutation. A model
// counts only if it predicts a random image, and if what it restores encrypts to the victim.
// The Finding counts the queries even if there is an error.
func Cipher(ctx context.Context, victim *imgio.Image, oracle Oracle) (Finding, error) {
	if len(victim.Frames) > 1 {
		return Finding{}, fmt.Errorf("the image has %d frames; attack one", len(victim.Frames))
	}
	victim = picture.Bare(victim)
	if len(victim.Pix()) > maxSamples {
		return Finding{}, fmt.Errorf("the image has %d samples, over the limit of %d", len(victim.Pix()), maxSamples)
	}
	a := &attacker{oracle: oracle, victim: victim}
	found, err := a.run(ctx)
	found.Queries = a.queries
	return found, err
}

// An exchange is the bytes of a chosen image, and those of its cipher image.
type exchange struct{ plain, encrypted []byte }

// An attacker puts images to an oracle, and keeps the answers.
type attacker struct {
	oracle  Oracle
	victim  *imgio.Image
	queries int
	checks  []exchange // A model must predict all of these.
}

// image returns one of the victim's size and layout.
func (a *attacker) image(pix []byte) *imgio.Image {
	m := imgio.New(a.victim.Width, a.victim.Height, a.victim.Layout)
	copy(m.Pix(), pix)
	return m
}

// ask has the oracle encrypt the image whose byte i is byteAt(i).
func (a *attacker) ask(ctx context.Context, byteAt func(i int) byte) (exchange, error) {
	if err := ctx.Err(); err != nil {
		return exchange{}, err
	}
	plain := make([]byte, len(a.victim.Pix()))
	for i := range plain {
		plain[i] = byteAt(i)
	}
	a.queries++
	answer, err := a.oracle(ctx, a.image(plain))
	if err != nil {
		return exchange{}, err
	}
	if answer == nil || answer.Width != a.victim.Width || answer.Height != a.victim.Height {
		return exchange{}, fmt.Errorf("the cipher does not keep the size of %d×%d", a.victim.Width, a.victim.Height)
	}
	converted, exact := picture.First(answer).Convert(a.victim.Layout)
	if !exact {
		const format = "%w: the cipher writes %s, so it cannot have made a victim of %s"
		return exchange{}, fmt.Errorf(format, ErrNotBroken, answer.Type(), a.victim.Type())
	}
	return exchange{plain: plain, encrypted: converted.Pix()}, nil
}

func (a *attacker) run(ctx context.Context) (Finding, error) {
	// No permutation changes these two images, so they show the mask and the chain alone.
	zeros, err := a.ask(ctx, func(int) byte { return 0 })
	if err != nil {
		return Finding{}, err
	}
	ones, err := a.ask(ctx, func(int) byte { return 0xff })
	if err != nil {
		return Finding{}, err
	}
	maskings := maskingsThatFit(a.victim, zeros, ones)
	if len(maskings) == 0 {
		return Finding{}, a.explainFailure(ctx, zeros)
	}

	// One random image tells a wrong model. A few more single out the value that begins a chain.
	randomImages := 1
	if maskings[0].mask != maskings[0].link {
		randomImages = 5
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range randomImages {
		noise, err := a.ask(ctx, func(int) byte { return byte(rng.Uint32()) })
		if err != nil {
			return Finding{}, err
		}
		a.checks = append(a.checks, noise)
	}
	a.checks = append(a.checks, ones)

	for _, unit := range []unit{wholeBytes, singleBits} {
		probes, err := a.askIndexes(ctx, unit)
		if err != nil {
			return Finding{}, err
		}
		for _, masking := range maskings {
			found, err := a.try(ctx, &model{masking: masking, unit: unit, probes: probes})
			if err != nil || found.Restored != nil {
				return found, err
			}
		}
	}
	return Finding{}, fmt.Errorf("%w: no fixed permutation of samples or bits predicts its output", ErrNotBroken)
}

// askIndexes has the images encrypted in which each unit holds a digit of its own index.
func (a *attacker) askIndexes(ctx context.Context, u unit) (encrypted [][]byte, err error) {
	lastIndex := len(a.victim.Pix())*u.perByte() - 1
	for shift := 0; shift == 0 || lastIndex>>shift > 0; shift += u.bits() {
		probe, err := a.ask(ctx, func(i int) byte {
			var b byte
			for part := range u.perByte() {
				digit := (i*u.perByte() + part) >> shift
				b |= u.place(byte(digit), part)
			}
			return b
		})
		if err != nil {
			return nil, err
		}
		encrypted = append(encrypted, probe.encrypted)
	}
	return encrypted, nil
}

// try returns the zero Finding if the model does not hold.
func (a *attacker) try(ctx context.Context, m *model) (Finding, error) {
	// A few checks may leave the value that begins a chain in doubt. A restored image that
	// does not encrypt to the victim then serves as one check more.
	const mostTries = 4
	for range mostTries {
		if !m.fit(a.checks) {
			break
		}
		restored := m.decrypt(a.victim.Pix())
		again, err := a.ask(ctx, func(i int) byte { return restored[i] })
		if err != nil {
			return Finding{}, err
		}
		if bytes.Equal(again.encrypted, a.victim.Pix()) {
			kind := append([]string{m.describePermutation(a.victim.PixelSize())}, m.describe()...)
			return Finding{Restored: a.image(restored), Kind: strings.Join(kind, ", then ")}, nil
		}
		a.checks = append(a.checks, again)
	}
	return Finding{}, nil
}

// explainFailure spends one more query to tell the two usual reasons apart.
func (a *attacker) explainFailure(ctx context.Context, zeros exchange) error {
	again, err := a.ask(ctx, func(int) byte { return 0 })
	if err != nil {
		return err
	}
	if !bytes.Equal(again.encrypted, zeros.encrypted) {
		return fmt.Errorf("%w: it encrypts one image differently each time, as with a random nonce", ErrNotBroken)
	}
	return fmt.Errorf("%w: it changes values in another way than by a fixed mask and a simple chain", ErrNotBroken)
}
