package region

import (
	"fmt"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// A tally counts what has become of a picture's boxes, so that none stays noise unnoticed.
type tally struct {
	expected int // that the picture must have had
	opened   int
	locked   int // under another seed

	lacksSpill bool
}

// newTally expects every box that can be seen, and every one that the others tell of. Each says how
// many its picture has, and a sheet may hold several copies of that picture.
func newTally(found scan) tally {
	type id struct {
		salt   header.Salt
		number uint8
	}
	var t tally
	copies := map[id]int{}
	inPictures := map[header.Salt]int{}
	for _, b := range found.boxes {
		copies[id{b.Salt, b.Number}]++
		inPictures[b.Salt] = max(inPictures[b.Salt], copies[id{b.Salt, b.Number}]*(int(b.Last)+1))
		t.lacksSpill = t.lacksSpill || int64(b.Spill) > int64(len(b.spill))
	}
	for _, count := range inPictures {
		t.expected += count
	}
	t.expected = max(t.expected, len(found.boxes)+len(found.broken))
	return t
}

func (t tally) isComplete() bool { return t.opened == t.expected }

// accept returns an error if a box has stayed shut, unless the job allows that and another has opened.
func (t tally) accept(j mode.Job) error {
	shut := t.expected - t.opened
	change := fmt.Sprintf("changed or cropped in %d of its %d sealed regions", shut, t.expected)
	switch {
	case t.isComplete():
		return nil
	case shut == t.locked:
		change = fmt.Sprintf("sealed under another seed in %d of its %d regions", shut, t.expected)
	case t.lacksSpill:
		change = "stripped of its header, which held a part of a region"
	case t.expected == 1:
		change = "changed inside its sealed region, or resized or compressed again"
	}
	switch {
	case t.opened == 0:
		return mode.Edited(change + ", and no part of it can be restored")
	case !j.Anyway:
		return mode.Edited(change)
	}
	j.Note(imgio.NoteInexact, "the picture was %s, so some noise is left", change)
	return nil
}
