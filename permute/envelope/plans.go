package envelope

import (
	"image"
	"sync"

	"example.com/scramble/permute"
)

// Plans remembers the latest plan, so that a batch of images of one size finds
// its tours and queens only once. Pass it in [Options]. The zero value is ready
// for use, and it is safe for concurrent use.
type Plans struct {
	mu     sync.Mutex
	latest *lazyPlan
}

// A planID is all that a plan depends on.
type planID struct {
	key    [32]byte
	scheme string
	size   image.Point
}

// A lazyPlan is derived by the first call of get. Other calls wait for that one.
type lazyPlan struct {
	id  planID
	get func() (*permute.Plan, error)
}

func idOf(key permute.Key, scheme permute.Scheme, size image.Point) planID {
	return planID{key: key.Subkey("plan"), scheme: scheme.String(), size: size}
}

// find returns the latest plan if it is the one wanted, and otherwise a new one.
// A nil Plans remembers nothing.
func (p *Plans) find(key permute.Key, scheme permute.Scheme, size image.Point) *lazyPlan {
	fresh := &lazyPlan{
		id: idOf(key, scheme, size),
		get: sync.OnceValues(func() (*permute.Plan, error) {
			return permute.NewPlan(key, scheme, size.X, size.Y)
		}),
	}
	if p == nil {
		return fresh
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.latest == nil || p.latest.id != fresh.id {
		p.latest = fresh
	}
	return p.latest
}
