// Package otherkeys lets a picture open with a file of tours that an earlier release read as
// another key. That is no part of the library's API, so it passes between packages here: from
// knight, which finds the tours, through the command and the page, to envelope, which tries them.
package otherkeys

import "context"

// Search is set by package knight. It is a func(knight.LogReader, []byte) [][]knight.Walk, which
// returns the few lists of tours that a text could stand for.
var Search any

type contextKey struct{}

// With returns a context in which envelope.Decrypt has some keys to try if the one that it was
// given is wrong, or if there is no header to tell. A Key is a permute.Key. others may be nil.
func With[Key any](ctx context.Context, others func() []Key) context.Context {
	return context.WithValue(ctx, contextKey{}, others)
}

// From returns the keys that [With] has put into a context.
func From[Key any](ctx context.Context) []Key {
	if others, _ := ctx.Value(contextKey{}).(func() []Key); others != nil {
		return others()
	}
	return nil
}
