package report

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/lab"
)

// rationed is the user's cipher, of which no run is begun that would end after the report's budget.
type rationed struct {
	lab.Cipher
	budget   time.Duration
	deadline time.Time     // zero while there is none
	latest   time.Duration // that an encryption took
}

func (r *rationed) limit(from time.Time, budget time.Duration) {
	r.budget, r.deadline = budget, from.Add(budget)
}

func (r *rationed) left() time.Duration { return time.Until(r.deadline) }

// runsLeft is about how many fit in the budget.
func (r *rationed) runsLeft() int { return int(min(r.left()/max(r.latest, 1), math.MaxInt32)) }

func (r *rationed) check() error {
	if r.deadline.IsZero() || r.runsLeft() > 0 {
		return nil
	}
	return fmt.Errorf("it would take %w of %v", attack.ErrOverBudget, r.budget)
}

func (r *rationed) Encrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	start := time.Now()
	encrypted, err := r.Cipher.Encrypt(ctx, m, key)
	if err == nil {
		r.latest = time.Since(start)
	}
	return encrypted, err
}

func (r *rationed) Decrypt(ctx context.Context, m *imgio.Image, key string) (*imgio.Image, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	return r.Cipher.Decrypt(ctx, m, key)
}

// isStopped tells a run that was not made, or not waited for, from one that the cipher failed.
func isStopped(err error) bool {
	return errors.Is(err, attack.ErrOverBudget) || errors.Is(err, context.Canceled)
}

// expect passes on how many runs of the user's cipher lie ahead.
func (st *study) expect(runs int) {
	if st.own != nil && st.own.Expect != nil {
		st.own.Expect(runs)
	}
}
