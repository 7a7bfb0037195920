package report

import (
	"context"
	"errors"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/lab"
)

const (
	alpha     = 0.05 // the significance of every test
	mapRounds = 10   // of the cat map and the baker's map
)

// A study is what the sections share: the image, and its trial by each cipher.
type study struct {
	plain     *imgio.Image
	seed      string
	schemes   []entry // the user's subject and the default, or else five of our own
	baselines []entry

	// The verdicts are about the focus: the user's subject, or else the default.
	focus, standard entry
	hasSubject      bool
	focusIsOurs     bool    // It is one of our schemes.
	recipe          recipe  // of the focus if it has one, and otherwise of the default
	plotted         []entry // These get histograms, beside the original.
	damaged         []entry // These are cropped and made noisy.

	// roundTrip is the focus decrypted with the right key, or nil if it has no inverse.
	roundTrip *lab.Restoration
}

// An entry is a cipher's trial, under the name that the report gives it.
type entry struct {
	name string
	*lab.Trial
	key, otherKey string // empty if the cipher takes none
	isImageOnly   bool   // There is no cipher to run again.
}

func newStudy(ctx context.Context, plain *imgio.Image, seed string, subject *Subject) (*study, error) {
	st := &study{plain: plain, seed: seed, hasSubject: subject != nil, focusIsOurs: subject == nil}
	st.recipe = recipe{name: "The default scheme", key: permute.NewKey(seed)}
	var err error
	if st.hasSubject {
		err = st.trySubject(ctx, subject)
	} else {
		err = st.tryOurSchemes(ctx)
	}
	if err != nil {
		return nil, err
	}
	st.roundTrip, err = st.focus.Restore(ctx, st.focus.key)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}

	for _, baseline := range []struct {
		name   string
		cipher lab.Cipher
	}{
		{name: "Arnold's cat map", cipher: lab.CatMap(mapRounds)},
		{name: "baker's map", cipher: lab.BakersMap(mapRounds)},
		{name: "zigzag", cipher: lab.Zigzag()},
		{name: "logistic sort", cipher: lab.LogisticSort()},
		{name: "uniform shuffle", cipher: lab.Shuffle()},
	} {
		e, err := st.try(ctx, baseline.name, baseline.cipher)
		if err != nil {
			return nil, err
		}
		st.baselines = append(st.baselines, e)
	}
	return st, nil
}

func (st *study) trySubject(ctx context.Context, subject *Subject) error {
	own, recipe, err := subject.try(ctx, st)
	if err != nil {
		return err
	}
	// A cipher that makes grey images is measured on a grey one, where it loses nothing.
	if recipe == nil && isGrey(own.Encrypted()) && st.plain.Color != imgio.Gray {
		st.plain, _ = st.plain.Convert(imgio.Layout{Color: imgio.Gray, Depth: 8})
		return st.trySubject(ctx, subject)
	}
	if recipe != nil {
		st.recipe = *recipe
		st.focusIsOurs = true
	}
	st.focus = own
	st.standard, err = st.tryScheme(ctx, "default", "default")
	st.schemes = []entry{st.focus, st.standard}
	st.plotted, st.damaged = st.schemes, st.schemes
	return err
}

func (st *study) tryOurSchemes(ctx context.Context) error {
	for _, scheme := range []struct{ name, stages string }{
		{name: "blocks", stages: "blocks"},
		{name: "board", stages: "board"},
		{name: "default", stages: "default"},
		{name: "default + xor", stages: "default,xor"},
		{name: "default + diffuse", stages: "default,diffuse"},
	} {
		e, err := st.tryScheme(ctx, scheme.name, scheme.stages)
		if err != nil {
			return err
		}
		st.schemes = append(st.schemes, e)
	}
	blocks, standard, diffuse := st.schemes[0], st.schemes[2], st.schemes[4]
	st.focus, st.standard = standard, standard
	st.plotted = []entry{standard, diffuse}
	st.damaged = []entry{blocks, standard, diffuse}
	return nil
}

func (st *study) tryScheme(ctx context.Context, name, stages string) (entry, error) {
	scheme, err := permute.ParseScheme(stages)
	if err != nil {
		return entry{}, err
	}
	return st.try(ctx, name, lab.Scheme(scheme))
}

// try encrypts the study's image under its seed.
func (st *study) try(ctx context.Context, name string, c lab.Cipher) (entry, error) {
	return st.tryWithKeys(ctx, name, c, st.seed, nearSeed(st.seed))
}

func (st *study) tryWithKeys(ctx context.Context, name string, c lab.Cipher, key, otherKey string) (entry, error) {
	trial, err := lab.NewTrial(ctx, c, st.plain, key)
	return entry{name: name, Trial: trial, key: key, otherKey: otherKey}, err
}

func (st *study) pixels() int { return st.plain.Width * st.plain.Height }

func (st *study) schemesAndBaselines() []entry { return slices.Concat(st.schemes, st.baselines) }

// isGrey reports whether every pixel is grey, however the image stores it.
func isGrey(m *imgio.Image) bool {
	_, exact := m.Convert(imgio.Layout{Color: imgio.GrayAlpha, Depth: 16})
	return exact
}
