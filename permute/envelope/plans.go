package envelope

import (
	"context"
	"image"
	"sync"

	"example.com/scramble/permute"
)

// Plans remembers the latest plan, so that a batch of images of one size finds
// its tours and queens only once. Pass it in [Options]. The zero value is ready
// for use, and it is safe for concurrent use.
type Plans struct {
	mu     sync.Mutex
	latest *futurePlan
}

// A planID is all that a plan depends on.
type planID struct {
	key    [32]byte
	scheme string
	size   image.Point
}

// A futurePlan is a plan that is being derived on another goroutine.
type futurePlan struct {
	id   planID
	done chan struct{}

	// These are set before done is closed.
	plan      *permute.Plan
	err       error
	abandoned bool // the context of the call that began it ended first
}

func beginPlan(ctx context.Context, key permute.Key, scheme permute.Scheme, size image.Point) *futurePlan {
	f := &futurePlan{id: idOf(key, scheme, size), done: make(chan struct{})}
	go func() {
		defer close(f.done)
		f.plan, f.err = permute.NewPlanContext(ctx, key, scheme, size.X, size.Y)
		f.abandoned = f.err != nil && ctx.Err() != nil
	}()
	return f
}

// isAbandoned does not wait.
func (f *futurePlan) isAbandoned() bool {
	select {
	case <-f.done:
		return f.abandoned
	default:
		return false
	}
}

func idOf(key permute.Key, scheme permute.Scheme, size image.Point) planID {
	return planID{key: key.Subkey("plan"), scheme: scheme.String(), size: size}
}

// find returns the latest plan if it is the one wanted, and otherwise begins it.
// A nil Plans remembers nothing.
func (p *Plans) find(ctx context.Context, key permute.Key, scheme permute.Scheme, size image.Point) *futurePlan {
	if p == nil {
		return beginPlan(ctx, key, scheme, size)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.latest == nil || p.latest.id != idOf(key, scheme, size) || p.latest.isAbandoned() {
		p.latest = beginPlan(ctx, key, scheme, size)
	}
	return p.latest
}
