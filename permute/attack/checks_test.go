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
	return encrypted(t, noiseOf(32, 32, rgb8, 1), &envelope.Options{Scheme: scheme, Regions: regions})
}

func encrypted(t *testing.T, plain *imgio.Image, options *envelope.Options) *imgio.Image {
	var file bytes.Buffer
	source := bytes.NewReader(fixture.PNG(t, plain))
	_, err := envelope.Encrypt(t.Context(), &file, source, permute.NewKey("42"), options)
	fixture.Check(t, err)
	return fixture.Decode(t, file.Bytes())
}

func TestAnAttackIsRefusedByWhatTheHeaderSays(t *testing.T) {
	piecesOf := func(m *imgio.Image) error {
		_, err := RequirePieces(m)
		return err
	}
	grid := withHeader(t, "grid")
	sealed := withHeader(t, "region", image.Rect(0, 0, 32, 32))
	first, second := encrypted(t, noiseOf(32, 32, rgb8, 1), nil), encrypted(t, noiseOf(32, 32, rgb8, 2), nil)
	mosaic := withHeader(t, "mosaic")
	for what, c := range map[string]struct{ got, want error }{
		"grid":           {piecesOf(grid), nil},
		"more stages":    {piecesOf(withHeader(t, "grid,blocks")), ErrOtherStages},
		"a region":       {piecesOf(withHeader(t, "grid", image.Rect(0, 0, 16, 16))), ErrRegions},
		"stripped noise": {piecesOf(noiseOf(32, 32, rgb8, 1)), ErrNoEdges},
		"one scheme":     {RequireOnePermutation(grid, grid), nil},
		"two schemes":    {RequireOnePermutation(grid, withHeader(t, "board")), ErrSeveralWays},
		"xor":            {RequireOnePermutation(withHeader(t, "xor")), ErrChangesValues},
		"sealed pieces":  {piecesOf(sealed), ErrSealed},
		"sealed":         {RequireOnePermutation(sealed), ErrSealed},
		"two keys":       {RequireOnePermutation(first, second), ErrOwnKey},
		"a mosaic":       {RequireOnePermutation(mosaic), ErrOwnKey},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", what, c.got, c.want)
		}
	}
}

func TestOnlyWhatIsKnownIsCalledExact(t *testing.T) {
	picture := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	colour, grey := noiseOf(64, 64, rgb8, 1), noiseOf(64, 64, grey8, 1)
	for name, test := range map[string]struct {
		victim, example, restored *imgio.Image
		want                      Verdict
		wantErr                   error
	}{
		"a colour example": {victim: colour, example: colour, restored: picture, want: Exact},
		"a grey victim":    {victim: grey, example: grey, restored: picture, want: Exact},
		"a header":         {victim: withHeader(t, "grid"), example: grey, restored: picture, want: Exact},
		"a grey example":   {victim: colour, example: grey, restored: picture, want: Assumed},
		"noise":            {victim: colour, example: colour, restored: colour, want: Noisy},
		"noise, by grey":   {victim: colour, example: grey, restored: colour, want: Noisy, wantErr: ErrGreyExamples},
	} {
		got, err := Judge(test.victim, test.restored, []*imgio.Image{test.example})
		if got != test.want || !errors.Is(err, test.wantErr) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

// Both results are far smoother than their victims, and so fail only by their looks.
func TestASmoothResultUnderADrawnKeyMustStillBeAPicture(t *testing.T) {
	partlyNoise := fixture.Decode(t, fixture.Read(t, "../../testdata/sample.png"))
	noise := noiseOf(partlyNoise.Width, partlyNoise.Height, partlyNoise.Layout, 1)
	for i := 0; i < len(noise.Pix()); i += noise.PixelSize() {
		partlyNoise.Pix()[i] = noise.Pix()[i] / 8
	}
	cipher := studentCipher{moves: "pixels", mask: "XOR", seed: 1}
	for name, plain := range map[string]*imgio.Image{"noise in red": partlyNoise, "flat": imgio.New(64, 64, rgb8)} {
		victim, err := cipher.encrypt(t.Context(), plain.Clone())
		fixture.Check(t, err)
		target := Target{Encrypt: cipher.encrypt, Foreign: true, DrawsKey: func() bool { return true }}
		_, err = Cipher(t.Context(), victim, target)
		if !errors.Is(err, ErrOtherKey) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
