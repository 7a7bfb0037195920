package attack

import (
	"bytes"
	"errors"
	"image"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
	"example.com/scramble/permute/internal/fixture"
)

// withHeader returns a picture as encrypt writes it.
func withHeader(t *testing.T, stages string, regions ...image.Rectangle) *imgio.Image {
	scheme, err := permute.ParseScheme(stages)
	fixture.Check(t, err)
	var file bytes.Buffer
	plain := bytes.NewReader(fixture.PNG(t, noiseOf(32, 32, rgb8, 1)))
	options := &envelope.Options{Scheme: scheme, Regions: regions}
	_, err = envelope.Encrypt(t.Context(), &file, plain, permute.NewKey("42"), options)
	fixture.Check(t, err)
	return fixture.Decode(t, file.Bytes())
}

func TestAnAttackIsRefusedByWhatTheHeaderSays(t *testing.T) {
	piecesOf := func(m *imgio.Image) error {
		_, err := RequirePieces(m)
		return err
	}
	grid := withHeader(t, "grid")
	for what, c := range map[string]struct{ got, want error }{
		"grid":           {piecesOf(grid), nil},
		"more stages":    {piecesOf(withHeader(t, "grid,blocks")), ErrOtherStages},
		"a region":       {piecesOf(withHeader(t, "grid", image.Rect(0, 0, 16, 16))), ErrRegions},
		"stripped noise": {piecesOf(noiseOf(32, 32, rgb8, 1)), ErrNoEdges},
		"one scheme":     {RequireOnePermutation(grid, grid), nil},
		"two schemes":    {RequireOnePermutation(grid, withHeader(t, "board")), ErrSeveralWays},
		"xor":            {RequireOnePermutation(withHeader(t, "xor")), ErrChangesValues},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", what, c.got, c.want)
		}
	}
}
