package audit

import (
	"path/filepath"
	"slices"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/permute/envelope"
)

// Against compares the copies with their originals, and returns those that have no verified copy.
//
// Only contents count, so either may have been moved or renamed. But each copy stands for one
// original, or a name would be lost with a duplicate. Places decide among equals.
func (a Audit) Against(tasks []batch.Task, copies []*Copy) []Missing {
	originals := a.read(tasks, copies)
	index := newIndex(copies)
	for _, likeness := range []envelope.Likeness{envelope.Wholly, envelope.Partly} {
		for _, candidates := range []func(*original) []*Copy{index.atPlaceOf, index.withContentsOf} {
			for _, o := range originals {
				if o.copy == nil && o.err == nil {
					o.pair(candidates(o), likeness)
				}
			}
		}
	}

	missing := []Missing{}
	for _, o := range originals {
		if o.copy == nil || o.copy.Status != Verified {
			missing = append(missing, Missing{File: o.Input, Reason: o.whyMissing(index)})
		}
	}
	return missing
}

// pair takes the first free copy that is so much like the original. That is better evidence
// than what the copy says of itself.
func (o *original) pair(candidates []*Copy, likeness envelope.Likeness) {
	for _, c := range candidates {
		if c.Original != "" || c.Status == Failed || c.restored.Holds(o.Fingerprint) != likeness {
			continue
		}
		o.copy, c.Original = c, o.Input
		c.Status, c.Reason = Verified, ""
		if likeness == envelope.Partly {
			c.Status, c.Reason = Partial, "it does not give back all of "+o.Input
		}
		return
	}
}

func (o *original) whyMissing(index index) string {
	switch {
	case o.err != nil:
		return o.err.Error()
	case o.copy != nil:
		return "its copy is partial"
	}
	for _, c := range index.atPlaceOf(o) {
		if c.Status == Failed {
			return c.File + " cannot be restored"
		}
		if c.Original == "" {
			return "it differs from what " + c.File + " holds"
		}
	}
	return "it has no copy"
}

// An index finds the few copies that may belong to an original.
type index struct {
	byPlace  map[string][]*Copy
	byHashes map[envelope.Hash][]*Copy
}

func newIndex(copies []*Copy) index {
	i := index{byPlace: map[string][]*Copy{}, byHashes: map[envelope.Hash][]*Copy{}}
	for _, c := range copies {
		place := c.place
		if name := c.restored.Origin.Name; name != "" {
			place = filepath.Join(filepath.Dir(place), name)
		}
		i.byPlace[place] = append(i.byPlace[place], c)

		hashes := []envelope.Hash{c.restored.Bytes, c.restored.Source}
		for _, hash := range append(hashes, c.restored.Frames[:min(len(c.restored.Frames), 1)]...) {
			i.byHashes[hash] = append(i.byHashes[hash], c)
		}
	}
	return i
}

func (i index) atPlaceOf(o *original) []*Copy {
	return slices.Concat(i.byPlace[o.Relative], i.byPlace[files.Stem(o.Relative)])
}

func (i index) withContentsOf(o *original) []*Copy {
	copies := slices.Clip(i.byHashes[o.Bytes])
	for _, frame := range o.Frames {
		copies = append(copies, i.byHashes[frame]...)
	}
	return copies
}
