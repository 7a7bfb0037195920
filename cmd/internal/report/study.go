package report

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/lab"
)

const (
	alpha = 0.05 // the significance of the tests in the tables, as in papers

	// verdictAlpha is that of a verdict. At 0.05, marking a class would fail several sound ciphers.
	verdictAlpha = 0.001

	mapRounds = 10 // of the cat map and the baker's map
)

// A study is what the sections share: the image, and its trial by each cipher.
type study struct {
	plain       *imgio.Image
	description string // of plain, and of how it was prepared
	seed        string
	schemes     []*entry // the user's subject, with the default if that is a scheme; or else five of our own
	baselines   []*entry
	standards   []*entry // the baselines that are AES

	// The verdicts are about the focus: the user's subject, or else the default.
	focus       *entry
	hasSubject  bool
	recipe      *recipe    // if the focus is one of our schemes
	own         *OwnCipher // if it is the user's cipher
	cipher      *rationed  // runs that
	isImageOnly bool       // There is no cipher to run again.
	plotted     []*entry   // These get histograms, beside the original.
	damaged     []*entry   // These are cropped and made noisy.

	// roundTrip is the focus decrypted with the right key, or nil if it has no inverse or that failed.
	roundTrip    *lab.Restoration
	roundTripErr error
}

// An entry is a cipher's trial, under the name that the report gives it.
type entry struct {
	name     string
	fileName string // stands for it in the names of files, which no text of the user's enters
	*lab.Trial
	key       string // empty if the cipher takes none
	otherKeys []otherKey
}

// An otherKey is nearly the right one.
type otherKey struct {
	key        string
	difference string // follows "the other key differs"

	// The test of sensitivity sets these.
	isIgnored bool // by the encryption
	decrypts  bool // as well as the right one
}

func newStudy(ctx context.Context, request Request) (*study, error) {
	plain, description, err := prepare(request.Picture, request.Subject.needsFullSize(request.Picture))
	if err != nil {
		return nil, err
	}
	st := &study{plain: plain, description: description, seed: request.Seed, hasSubject: request.Subject != nil}
	if st.hasSubject {
		err = st.trySubject(ctx, request.Subject)
	} else {
		err = st.tryOurSchemes(ctx)
	}
	if err != nil {
		return nil, err
	}
	st.roundTrip, err = st.focus.Restore(ctx, st.focus.key)
	if !errors.Is(err, errors.ErrUnsupported) {
		st.roundTripErr = err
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
		{name: "AES-ECB", cipher: lab.AESECB()},
		{name: "AES-CTR", cipher: lab.AESCTR()},
	} {
		e, err := st.try(ctx, baseline.name, baseline.cipher)
		if err != nil {
			return nil, err
		}
		st.baselines = append(st.baselines, e)
		if strings.HasPrefix(e.name, "AES") {
			st.standards = append(st.standards, e)
		}
	}
	return st, nil
}

func (st *study) trySubject(ctx context.Context, subject *Subject) (err error) {
	if st.focus, err = subject.try(ctx, st); err != nil {
		return err
	}
	st.focus.fileName = subject.usualName
	st.focus.name = strings.ToValidUTF8(cmp.Or(subject.Name, subject.usualName), "?")
	st.schemes = []*entry{st.focus}
	if st.focusIsOurs() {
		standard, err := st.tryScheme(ctx, "default", "default")
		if err != nil {
			return err
		}
		st.schemes = append(st.schemes, standard)
	}
	st.plotted, st.damaged = st.schemes, st.schemes
	return nil
}

func (st *study) makeGrey(because string) {
	st.plain, _ = st.plain.Convert(grey)
	st.description += ", made grey because " + because
}

// notes lists what a reader must know before the verdicts.
func (st *study) notes() []string {
	notes := []string{}
	if st.isImageOnly {
		notes = append(notes, "The cipher image was made elsewhere. "+
			"This report cannot know whether it came from this picture.")
	}
	if st.isSeeded() {
		notes = append(notes, "The cipher draws a new key on each run, "+
			"so its random generators were seeded alike before each. "+
			"The results are those of one key, used again and again.")
	}
	if st.focus.Random() {
		notes = append(notes, "The cipher encrypts the same image differently each time, "+
			"so the tests that compare two cipher images are withheld.")
	}
	return notes
}

func (st *study) focusIsOurs() bool    { return st.recipe != nil }
func (st *study) focusIsForeign() bool { return st.recipe == nil }
func (st *study) isSeeded() bool       { return st.own != nil && st.own.Seeded() }

func (st *study) tryOurSchemes(ctx context.Context) error {
	for _, stages := range []string{"blocks", "board", "default", "default,xor", "default,diffuse"} {
		e, err := st.tryScheme(ctx, strings.ReplaceAll(stages, ",", " + "), stages)
		if err != nil {
			return err
		}
		st.schemes = append(st.schemes, e)
	}
	blocks, standard, diffuse := st.schemes[0], st.schemes[2], st.schemes[4]
	st.focus = standard
	st.recipe = &recipe{name: "The default scheme", key: permute.NewKey(st.seed)}
	st.plotted = []*entry{standard, diffuse}
	st.damaged = []*entry{blocks, standard, diffuse}
	return nil
}

func (st *study) tryScheme(ctx context.Context, name, stages string) (*entry, error) {
	scheme, err := permute.ParseScheme(stages)
	if err != nil {
		return nil, err
	}
	return st.try(ctx, name, lab.Scheme(scheme))
}

// try encrypts the study's image under its seed.
func (st *study) try(ctx context.Context, name string, c lab.Cipher) (*entry, error) {
	trial, err := lab.NewTrial(ctx, c, st.plain, st.seed)
	e := &entry{name: name, fileName: name, Trial: trial, key: st.seed}
	e.otherKeys = []otherKey{{key: nearSeed(st.seed), difference: "in one bit"}}
	return e, err
}

func (st *study) pixels() int { return st.plain.Width * st.plain.Height }

func (st *study) schemesAndBaselines() []*entry { return slices.Concat(st.schemes, st.baselines) }

// isGrey reports whether every pixel is grey, however the image stores it.
func isGrey(m *imgio.Image) bool {
	_, exact := m.Convert(imgio.Layout{Color: imgio.GrayAlpha, Depth: 16})
	return exact
}
