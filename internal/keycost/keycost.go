// Package keycost lets tests make the derivation of keys cheap. Argon2id and scrypt are slow on
// purpose, and would take most of their time. What is written at the lower cost opens nowhere
// else, so the vectors, and tests that talk to another build, keep the real one.
package keycost

import "sync/atomic"

var lowered atomic.Bool

// Lower makes keys cheap for the whole process. Only tests call it.
func Lower() { lowered.Store(true) }

// Real brings the real cost back until a test ends. That test must not be parallel.
func Real(t interface{ Cleanup(func()) }) {
	was := lowered.Swap(false)
	t.Cleanup(func() { lowered.Store(was) })
}

// Of returns the real cost, or in a test that has called [Lower] the cheap one.
func Of[N int | uint32](realCost, cheapCost N) N {
	if lowered.Load() {
		return cheapCost
	}
	return realCost
}
