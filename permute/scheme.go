package permute

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// One tour hides little, because a knight stays near where it was. This list
	// leaves about as little correlation as a uniform shuffle.
	defaultStages = "queens,blocks,grid,queens"
	defaultBlock  = 8

	maxStages = 32
	maxBlock  = 4096
)

// A Scheme is a list of stages with their options. The zero Scheme is the
// default. Two schemes do the same if their strings are equal.
type Scheme struct {
	stages   string // empty if none was named
	block    int    // 0 if not given
	sameTour bool
}

// ParseScheme reads a comma-separated list of up to 32 stages, and options.
//
// The stages are blocks, grid, board, queens, tiles, xor and diffuse; "default"
// stands for queens,blocks,grid,queens. The options are block=N, the side of a
// block, and same-tour, which gives every block one tour. Options alone apply
// to the default stages.
func ParseScheme(text string) (Scheme, error) {
	var s Scheme
	var stages []string
	for item := range strings.SplitSeq(strings.ToLower(text), ",") {
		item = strings.TrimSpace(item)
		size, isBlock := strings.CutPrefix(item, "block=")
		switch {
		case isBlock:
			n, err := strconv.Atoi(size)
			if err != nil || n < 1 || n > maxBlock {
				return Scheme{}, fmt.Errorf("a block's side is from 1 to %d, not %.20q", maxBlock, size)
			}
			s.block = n
		case item == "same-tour":
			s.sameTour = true
		case item == "default":
			stages = append(stages, Scheme{}.Stages()...)
		case stageNamed(item) != nil:
			stages = append(stages, item)
		default:
			return Scheme{}, fmt.Errorf("unknown stage %.20q: the stages are blocks, grid, board, queens, tiles, xor and diffuse", item)
		}
		if len(stages) > maxStages {
			return Scheme{}, fmt.Errorf("a scheme has at most %d stages", maxStages)
		}
	}
	s.stages = strings.Join(stages, ",")
	return s, nil
}

// String returns the scheme in a form that [ParseScheme] reads.
func (s Scheme) String() string {
	text := cmp.Or(s.stages, defaultStages)
	if s.Block() != defaultBlock {
		text += fmt.Sprint(",block=", s.block)
	}
	if s.sameTour {
		text += ",same-tour"
	}
	return text
}

// Stages returns the names of the stages, in order.
func (s Scheme) Stages() []string { return strings.Split(cmp.Or(s.stages, defaultStages), ",") }

// Block returns the side of a block.
func (s Scheme) Block() int { return cmp.Or(s.block, defaultBlock) }

// Prefix returns the scheme that stops after n stages, where n is at least 1.
// It gives the picture as it is at that point of the whole scheme.
func (s Scheme) Prefix(n int) Scheme {
	stages := s.Stages()
	return Scheme{strings.Join(stages[:min(max(n, 1), len(stages))], ","), s.Block(), s.sameTour}
}

// ChangesValues reports whether a stage does more than move pixels. Such a
// scheme needs samples of 8 or 16 bits that are colours and not palette indexes.
func (s Scheme) ChangesValues() bool {
	return slices.ContainsFunc(s.Stages(), func(name string) bool { return name == "tiles" || name == "xor" || name == "diffuse" })
}

// SurvivesJPEG reports whether every stage keeps to JPEG's own blocks, so that
// the image can be restored, nearly, after lossy compression.
func (s Scheme) SurvivesJPEG() bool {
	return !slices.ContainsFunc(s.Stages(), func(name string) bool { return name != "tiles" })
}
