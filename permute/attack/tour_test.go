package attack

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/fixture"
)

// checkTourAttack scrambles each block by one tour, and demands the image and the tour back.
func checkTourAttack(t *testing.T, plain *imgio.Image, side int, seed uint64) {
	tour, err := knight.Tour(knight.Board{Width: side, Height: side}, seed)
	fixture.Check(t, err)
	key, err := permute.NewTourKey([]knight.Walk{tour})
	fixture.Check(t, err)
	victim, err := envelope.Apply(t.Context(), plain, key, permute.Scheme{})
	fixture.Check(t, err)

	found, err := Tour(t.Context(), victim, side)
	fixture.Check(t, err)
	isExact := bytes.Equal(found.Restored.Pix(), plain.Pix()) && slices.Equal(found.Tour.Squares, tour.Squares)
	if !isExact || found.Doubt != "" {
		t.Errorf("exact: %v; doubt: %q", isExact, found.Doubt)
	}
}

func TestTourOfTheSample(t *testing.T) {
	sample := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	checkTourAttack(t, sample, 8, 1)
}

func TestTourOfEveryPhoto(t *testing.T) {
	for _, name := range fixture.Photos {
		photo := fixture.Photo(t, name).Std(0)
		for how, small := range map[string]image.Image{
			"resized": imaging.Resize(photo, 256, 256, imaging.Lanczos),
			"sampled": imaging.Resize(photo, 256, 256, imaging.NearestNeighbor),
			"centre":  imaging.CropCenter(photo, 256, 256),
			"corner":  imaging.Crop(photo, image.Rect(0, 0, 256, 256)),
		} {
			for i, layout := range []imgio.Layout{grey8, rgb8} {
				t.Run(fmt.Sprint(name, " ", how, " ", layout.Type()), func(t *testing.T) {
					plain, _ := imgio.FromStd(small).Convert(layout)
					checkTourAttack(t, plain, 8, uint64(i))
				})
			}
		}
	}
}

func TestAClearOrderThatIsNoTourIsInDoubt(t *testing.T) {
	sample := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	found, err := Tour(t.Context(), sample, 8)
	if err != nil || !strings.Contains(found.Doubt, "no knight's tour") {
		t.Errorf("the doubt is %q: %v", found.Doubt, err)
	}
}

func TestATourOfBlocksThatMeetInAnyPoseIsInDoubt(t *testing.T) {
	// The picture has a seam at the edge of every block, since its blocks have changed places.
	sample := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	found, err := Tour(t.Context(), scrambled(t, sample, "grid,blocks,same-tour"), 8)
	if err != nil || !strings.Contains(found.Doubt, "turned or mirrored") {
		t.Errorf("the doubt is %q: %v", found.Doubt, err)
	}
}

func TestTourDoubtsWhatItCannotKnow(t *testing.T) {
	sample := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	for name, victim := range map[string]*imgio.Image{
		"a tour for each block": scrambled(t, sample, "blocks"),
		"the default":           scrambled(t, sample, "default"),
		"a flat image":          imgio.New(64, 64, grey8),
	} {
		found, err := Tour(t.Context(), victim, 8)
		if err != nil || found.Doubt == "" {
			t.Errorf("%s leaves no doubt: %v", name, err)
		}
	}
}
