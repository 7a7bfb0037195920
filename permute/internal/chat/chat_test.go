package chat

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/scramble/internal/keycost"
	"example.com/scramble/internal/panel"
	"example.com/scramble/internal/slow"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/rects"
)

func init() {
	keycost.Lower()
	slow.SetRapidDefaults()
}

var small = image.Pt(panel.LeastWidth, panel.LeastHeight)

func TestEachPanelHasASaltOfItsOwnAndNoByteOfItCanChange(t *testing.T) {
	key := mode.NewKey(permute.NewKey("42"))
	secret := contents{extension: "txt", file: []byte("meet at noon")}
	data, salt := secret.seal(key, small)
	if _, other := secret.seal(key, small); other == salt || bytes.Contains(data, secret.file) {
		t.Fatal("the salt repeats, or the file shows")
	}
	if got, err := unseal(key, salt, data); err != nil || !bytes.Equal(got.file, secret.file) {
		t.Fatalf("%q came back: %v", got.file, err)
	}
	if _, err := unseal(key, header.Salt{}, data); !errors.Is(err, header.ErrWrongKey) {
		t.Errorf("the key does not depend on the salt: %v", err)
	}
	for i := range data {
		data[i] ^= 1
		if _, err := unseal(key, salt, data); err == nil {
			t.Fatalf("byte %d can be changed", i)
		}
		data[i] ^= 1
	}
	data[0]++
	if _, err := saltIn(data); !errors.Is(err, header.ErrVersion) {
		t.Errorf("a later version gives %v", err)
	}
}

func TestAnyPictureAndItsPanelFitTheSquare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 40), rapid.IntRange(1, 9000))
		a, b := side.Draw(t, "a"), side.Draw(t, "b")
		whole := contents{kind: thePatches, original: image.Pt(max(a, b), min(a, b))}
		for range rapid.SampledFrom([]int{1, 3, rects.Most}).Draw(t, "regions") {
			corner := image.Pt(side.Draw(t, "x")%whole.original.X, side.Draw(t, "y")%whole.original.Y)
			region := image.Rectangle{Max: image.Pt(side.Draw(t, "width"), side.Draw(t, "height"))}.Add(corner)
			whole.covers = append(whole.covers, region.Intersect(image.Rectangle{Max: whole.original}))
		}
		c, size := arrange(whole)
		fits := c.fitted.X <= size.X && size.X <= panel.MostSide && panelTop(c.fitted.Y)+size.Y <= panel.MostSide
		if !fits || !c.covers.Within(c.fitted) || c.fitted.X < min(whole.original.X, 600) {
			t.Fatalf("the picture is %v, and the panel %v", c.fitted, size)
		}
	})
}

// FuzzContents is for a panel that was made with the seed, but not by us.
func FuzzContents(f *testing.F) {
	patches, _ := binary.Append(nil, binary.BigEndian, preamble{Kind: thePatches, Fitted: [2]uint16{40, 30}, Covers: 1})
	f.Add(append(slices.Clone(patches), 0, 1, 0, 2, 0, 30, 0, 20))
	f.Add(append(slices.Clone(patches), 0, 99, 0, 99, 0, 99, 0, 99))
	f.Add(make([]byte, 40))
	f.Fuzz(func(t *testing.T, plain []byte) {
		c, err := parse(plain)
		if err != nil || !c.hasPatches() {
			return
		}
		if len(patchesOf(c.covers, c.fitted)) == 0 {
			t.Errorf("the covers %v of %v have no patch", c.covers, c.fitted)
		}
	})
}
