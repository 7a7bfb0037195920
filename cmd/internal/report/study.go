package report

import (
	"context"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/lab"
)

const (
	alpha        = 0.05 // the significance of every test
	catMapRounds = 10
)

// A study is what the sections share: the image, and its trial by each cipher.
type study struct {
	plain     *imgio.Image
	seed      string
	schemes   []subject
	baselines []subject

	// These are the schemes that the text singles out.
	blocks, standard, diffuse subject
}

// A subject is a cipher's trial, under the name that the report gives it.
type subject struct {
	name string
	*lab.Trial
}

func newStudy(ctx context.Context, plain *imgio.Image, seed string) (*study, error) {
	st := &study{plain: plain, seed: seed}
	byStages := map[string]subject{}
	for _, scheme := range []struct{ name, stages string }{
		{name: "blocks", stages: "blocks"},
		{name: "board", stages: "board"},
		{name: "default", stages: "default"},
		{name: "default + xor", stages: "default,xor"},
		{name: "default + diffuse", stages: "default,diffuse"},
	} {
		parsed, err := permute.ParseScheme(scheme.stages)
		if err != nil {
			return nil, err
		}
		s, err := st.try(ctx, scheme.name, lab.Scheme(parsed))
		if err != nil {
			return nil, err
		}
		st.schemes = append(st.schemes, s)
		byStages[scheme.stages] = s
	}
	st.blocks = byStages["blocks"]
	st.standard = byStages["default"]
	st.diffuse = byStages["default,diffuse"]

	for _, baseline := range []struct {
		name   string
		cipher lab.Cipher
	}{
		{name: "Arnold's cat map", cipher: lab.CatMap(catMapRounds)},
		{name: "uniform shuffle", cipher: lab.Shuffle()},
	} {
		s, err := st.try(ctx, baseline.name, baseline.cipher)
		if err != nil {
			return nil, err
		}
		st.baselines = append(st.baselines, s)
	}
	return st, nil
}

// try encrypts the study's image under its seed.
func (st *study) try(ctx context.Context, name string, c lab.Cipher) (subject, error) {
	trial, err := lab.NewTrial(ctx, c, st.plain, st.seed)
	return subject{name: name, Trial: trial}, err
}

func (st *study) pixels() int { return st.plain.Width * st.plain.Height }
