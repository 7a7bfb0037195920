package permuter

import (
	"image"
	"sync"

	"example.com/scramble/permute"
)

// Plans remembers the latest plan, so that images of one size find their tours and queens only
// once. The zero value is ready for use, and it is safe for concurrent use.
type Plans struct {
	shared *Plans // asked for a plan that this one lacks; may be nil

	mu     sync.Mutex
	id     planID
	latest *permute.Plan
}

// A planID is all that a plan depends on.
type planID struct {
	key    [32]byte
	scheme string
	size   image.Point
}

// PlansBefore returns a cache for one call, which keeps that call's plan while others
// replace it in the shared one. That may be nil.
func PlansBefore(shared *Plans) *Plans { return &Plans{shared: shared} }

// find returns the latest plan if it is the one wanted, and otherwise a new one.
func (c *Plans) find(key permute.Key, scheme permute.Scheme, size image.Point) (plan *permute.Plan, err error) {
	id := planID{key: key.Subkey("plan"), scheme: scheme.String(), size: size}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.latest != nil && c.id == id:
		return c.latest, nil
	case c.shared != nil:
		plan, err = c.shared.find(key, scheme, size)
	default:
		plan, err = permute.NewPlan(key, scheme, size.X, size.Y)
	}
	c.id, c.latest = id, plan
	return plan, err
}
