package attack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/picture"
)

// ErrNotBroken is wrapped by the error of [Cipher] for a cipher that it has not broken. That
// says nothing of whether the cipher is secure.
var ErrNotBroken = errors.New("not broken by these attacks")

// These are reasons why a model that fits gave no result. Each comes with [ErrNotBroken].
var (
	ErrOverBudget = errors.New("more than the budget")
	ErrTooLarge   = errors.New("a smaller picture")
	ErrOtherKey   = errors.New("the result is no picture, so the victim was made under another key")
)

// DefaultBudget is the time that an attack may take, unless a [Target] says otherwise.
const DefaultBudget = 5 * time.Minute

// An Oracle runs a cipher, one way, on any image. It may change its argument.
type Oracle func(context.Context, *imgio.Image) (*imgio.Image, error)

// A Target is a cipher under attack.
type Target struct {
	Encrypt Oracle
	Decrypt Oracle        // may be nil, or return [errors.ErrUnsupported]. It is never given the victim.
	Budget  time.Duration // An attack that would take longer is not begun.

	// Foreign says that the victim was made elsewhere: perhaps under another key, or with its channels
	// in OpenCV's order. A result must then look like a picture.
	Foreign bool

	// These may be nil.
	DrawsKey  func() bool    // reports whether the cipher draws its own key, which has been held fixed
	ReadsFile func() bool    // reports whether it reads a picture itself, and so has chosen its order of channels
	Expect    func(runs int) // is told about how many runs lie ahead, as a long attack begins
}

func (t Target) drawsKey() bool { return t.DrawsKey != nil && t.DrawsKey() }

// A Finding is what [Cipher] has learnt.
type Finding struct {
	Restored *imgio.Image // nil unless the cipher is broken
	Kind     string       // such as "a permutation of pixels, then a mask by XOR"
	Queries  int          // how many images the oracles were given
	Traits   *Traits      // of a cipher that is not broken

	// A cipher that encrypts different pictures alike leaves so many samples in doubt, even to its
	// owner. Restored is then the nearest picture.
	LosesInformation bool
	InDoubt          int
}

// A model is one structure that a cipher may have. Each has a file, which calls [register].
type model struct {
	rank int // Models are tried from the lowest, which is the cheapest.

	// probe spends a few runs on telling whether the cipher has the structure. If not, it returns nil.
	probe func(context.Context, *attacker) (*plan, error)
}

var models []model

func register(m model) {
	models = append(models, m)
	slices.SortFunc(models, func(a, b model) int { return a.rank - b.rank })
}

// A plan is an attack that is ready to begin.
type plan struct {
	kind        string
	runs        int           // about how many it takes; 0 for so few that no budget applies
	work        time.Duration // about how long it computes besides
	mostSamples int           // that fit in memory; 0 is no limit

	// restore returns the victim's plain samples, or nil if the model turns out to be wrong.
	restore func(context.Context) ([]byte, error)

	// It may set these, for the Finding.
	losesInformation bool
	inDoubt          int
}

// maxSamples bounds the table of where each bit comes from at 512 MiB.
const maxSamples = 1 << 24

// Cipher finds out what kind of cipher a target is, and restores a victim that it has encrypted.
// A result counts only if it encrypts to the victim. If there is none, the error wraps
// [ErrNotBroken] and says what was learnt. The Finding counts the queries even then.
func Cipher(ctx context.Context, victim *imgio.Image, target Target) (Finding, error) {
	if len(victim.Frames) > 1 {
		return Finding{}, fmt.Errorf("the image has %d frames; attack one", len(victim.Frames))
	}
	victim = picture.Bare(victim)
	if len(victim.Pix()) > maxSamples {
		return Finding{}, fmt.Errorf("the image has %d samples, over the limit of %d", len(victim.Pix()), maxSamples)
	}
	a := newAttacker(victim, target)
	found, err := a.run(ctx)
	if err == nil && target.Foreign {
		found, err = a.requirePicture(ctx, found)
	}
	found.Queries = len(a.durations)
	return found, err
}

func (a *attacker) run(ctx context.Context) (Finding, error) {
	repeats, err := a.begin(ctx)
	if err != nil {
		return Finding{}, err
	}
	if !repeats {
		traits := &Traits{Random: true}
		return Finding{Traits: traits}, fmt.Errorf("%w: %v", ErrNotBroken, traits)
	}
	found, obstacle := a.tryModels(ctx)
	if found.Restored != nil || ctx.Err() != nil {
		return found, obstacle
	}

	traits, err := a.learnTraits(ctx)
	switch {
	case err != nil:
		return Finding{}, cmp.Or(obstacle, err)
	case obstacle != nil:
		return Finding{Traits: traits}, obstacle
	case a.firstCrash != nil:
		return Finding{Traits: traits}, fmt.Errorf("%w: %v, the first when %w", ErrNotBroken, traits, a.firstCrash)
	}
	return Finding{Traits: traits}, fmt.Errorf("%w: %v", ErrNotBroken, traits)
}

// tryModels lets no model that is too dear, or on whose images the cipher crashes, stop the others.
func (a *attacker) tryModels(ctx context.Context) (_ Finding, obstacle error) {
	for _, m := range models {
		found, err := a.try(ctx, m)
		switch {
		case ctx.Err() != nil:
			return Finding{}, ctx.Err()
		case found.Restored != nil:
			return found, nil
		case !isCrash(err):
			obstacle = cmp.Or(obstacle, err)
		}
	}
	return Finding{}, obstacle
}

// try returns the zero Finding if the model does not hold.
func (a *attacker) try(ctx context.Context, m model) (Finding, error) {
	p, err := m.probe(ctx, a)
	if p == nil || err != nil {
		return Finding{}, err
	}
	plain, err := a.carryOut(ctx, p)
	if plain == nil || err != nil {
		return Finding{}, err
	}
	if right, err := a.encryptsToVictim(ctx, plain); !right {
		return Finding{}, err
	}
	return Finding{Restored: a.image(plain), Kind: p.kind, LosesInformation: p.losesInformation, InDoubt: p.inDoubt}, nil
}

// carryOut runs a plan, if that fits in memory and in what is left of the budget.
func (a *attacker) carryOut(ctx context.Context, p *plan) ([]byte, error) {
	if p.runs == 0 {
		return p.restore(ctx)
	}
	if p.mostSamples > 0 && a.samples() > p.mostSamples {
		const format = "%w: it seems to be %s, and the attack on that needs %w, of at most %d samples"
		return nil, fmt.Errorf(format, ErrNotBroken, p.kind, ErrTooLarge, p.mostSamples)
	}
	overBudget := func() error {
		const format = "%w: it seems to be %s, and the attack on that needs about %d runs and %v, which is %w of %v"
		return fmt.Errorf(format, ErrNotBroken, p.kind, p.runs, a.estimate(p), ErrOverBudget, a.Budget)
	}
	left := a.Budget - time.Since(a.began)
	if a.estimate(p) > left {
		return nil, overBudget()
	}

	if a.Expect != nil {
		a.Expect(p.runs)
	}
	ctx, cancel := context.WithTimeout(ctx, left)
	defer cancel()
	plain, err := p.restore(ctx)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("%w: it seems to be %s, and the attack on that was stopped after %d runs, "+
			"since it took %w of %v", ErrNotBroken, p.kind, len(a.durations), ErrOverBudget, a.Budget)
	}
	return plain, err
}

// estimate goes by the median run, since the first may include starting an interpreter.
func (a *attacker) estimate(p *plan) time.Duration {
	median := slices.Sorted(slices.Values(a.durations))[len(a.durations)/2]
	total := time.Duration(p.runs)*median + p.work
	if total < time.Second {
		return total.Round(time.Millisecond)
	}
	return total.Round(time.Second)
}
