package lab_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/lab"
)

// reversal is a poor cipher for grey images: it lists the pixels backwards.
type reversal struct{}

func (reversal) Encrypt(_ context.Context, m *imgio.Image, _ string) (*imgio.Image, error) {
	slices.Reverse(m.Pix())
	return m, nil
}

func (reversal) Decrypt(context.Context, *imgio.Image, string) (*imgio.Image, error) {
	return nil, errors.ErrUnsupported
}

func Example() {
	ctx := context.Background()
	plain := imgio.New(10, 10, imgio.Layout{Color: imgio.Gray, Depth: 8})
	for i := range plain.Pix() {
		plain.Pix()[i] = byte(i)
	}
	trial, err := lab.NewTrial(ctx, reversal{}, plain, "my key")
	if err != nil {
		log.Fatal(err)
	}

	channels, err := trial.Differential(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("one changed pixel changes %v%% of the cipher image\n", channels[0].NPCR)

	attacked, err := trial.ChosenPlaintext(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("an attacker restores %v%% of the pixels\n", attacked.PixelsRight)
	// Output:
	// one changed pixel changes 1% of the cipher image
	// an attacker restores 100% of the pixels
}
