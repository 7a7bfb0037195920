package attack_test

import (
	"context"
	"fmt"
	"log"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/envelope"
)

func ExampleChosen() {
	// The owner scrambles whatever is handed over, with a key that we never see.
	owner := func(m *imgio.Image) *imgio.Image {
		m, _ = envelope.Apply(context.Background(), m, permute.NewKey("secret"), permute.Scheme{})
		return m
	}
	message := imgio.New(7, 2, imgio.Layout{Color: imgio.Gray, Depth: 8})
	copy(message.Pix(), "attack at dawn")

	restored, err := attack.Chosen(owner(message), []*imgio.Image{owner(attack.Probes(7, 2)[0])})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(restored.Pix()))
	// Output: attack at dawn
}
