// Package plans lets images of one size find their tours and queens only once.
package plans

import (
	"image"
	"sync"

	"example.com/scramble/permute"
)

// A Cache remembers the latest plan. The zero value is ready for use, and it is safe
// for concurrent use.
type Cache struct {
	shared *Cache // asked for a plan that this one lacks; may be nil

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

// Before returns a cache for one call, which keeps that call's plan while others
// replace it in the shared one. That may be nil.
func Before(shared *Cache) *Cache { return &Cache{shared: shared} }

// Find returns the latest plan if it is the one wanted, and otherwise a new one.
func (c *Cache) Find(key permute.Key, scheme permute.Scheme, size image.Point) (plan *permute.Plan, err error) {
	id := planID{key: key.Subkey("plan"), scheme: scheme.String(), size: size}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.latest != nil && c.id == id:
		return c.latest, nil
	case c.shared != nil:
		plan, err = c.shared.Find(key, scheme, size)
	default:
		plan, err = permute.NewPlan(key, scheme, size.X, size.Y)
	}
	c.id, c.latest = id, plan
	return plan, err
}
