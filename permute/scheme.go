package permute

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// One tour hides little, because a knight stays near where it was. This list
	// leaves about as little correlation as a uniform shuffle. Files without a
	// header rely on it, so it never changes.
	defaultStages = "queens,blocks,grid,queens"
	defaultBlock  = 8
	defaultCells  = 32

	maxStages = 32
	maxBlock  = 4096
	minCells  = 2
	maxCells  = 256
)

// The options of a scheme.
const (
	blockOption      = "block=" // and a number
	cellsOption      = "cells=" // and a number
	sameTourOption   = "same-tour"
	perChannelOption = "per-channel"
)

// ErrUnknownStage is wrapped by the error of [ParseScheme] for a name that is
// neither a stage's nor an option's.
var ErrUnknownStage = errors.New("unknown stage")

// A Scheme is a list of stages with their options. The zero Scheme is the
// default. Two schemes do the same if their strings are equal.
type Scheme struct {
	stages     string // with commas between; empty if none was named
	block      int    // 0 if not given
	cells      int    // 0 if not given
	sameTour   bool
	perChannel bool
}

// ParseScheme reads a comma-separated list of up to 32 stages, and options.
//
// [Stages] lists the stages; "default" stands for queens,blocks,grid,queens.
// The options are block=N, the side of a block; same-tour, which gives every block
// one tour; per-channel, which gives each colour channel tours and queens of its own;
// and cells=N, the number of a mosaic's cells along its longer side.
// Options alone apply to the default stages.
func ParseScheme(text string) (Scheme, error) {
	var s Scheme
	var stages []string
	for item := range strings.SplitSeq(strings.ToLower(text), ",") {
		item = strings.TrimSpace(item)
		side, isBlock := strings.CutPrefix(item, blockOption)
		count, isCells := strings.CutPrefix(item, cellsOption)
		switch {
		case isCells:
			n, err := strconv.Atoi(count)
			if err != nil || n < minCells || n > maxCells {
				return Scheme{}, fmt.Errorf("a mosaic has %d to %d cells a side, not %.20q", minCells, maxCells, count)
			}
			s.cells = n
		case isBlock:
			n, err := strconv.Atoi(side)
			if err != nil || n < 1 || n > maxBlock {
				return Scheme{}, fmt.Errorf("a block's side is from 1 to %d, not %.20q", maxBlock, side)
			}
			s.block = n
		case item == sameTourOption:
			s.sameTour = true
		case item == perChannelOption:
			s.perChannel = true
		case item == "default":
			stages = append(stages, Scheme{}.Stages()...)
		case stageNamed(item) != nil:
			stages = append(stages, item)
		default:
			return Scheme{}, fmt.Errorf("%w %.20q: the stages are %s", ErrUnknownStage, item, stageNames())
		}
		if len(stages) > maxStages {
			return Scheme{}, fmt.Errorf("a scheme has at most %d stages", maxStages)
		}
	}
	s.stages = strings.Join(stages, ",")
	for _, row := range s.rows() {
		if row.Alone && len(stages) > 1 {
			return Scheme{}, fmt.Errorf("%s stands alone, and cannot be joined with other stages", row.Name)
		}
	}
	return s, nil
}

// String returns the scheme in a form that [ParseScheme] reads.
func (s Scheme) String() string {
	items := s.Stages()
	if s.Block() != defaultBlock {
		items = append(items, fmt.Sprint(blockOption, s.block))
	}
	if s.sameTour {
		items = append(items, sameTourOption)
	}
	if s.PerChannel() {
		items = append(items, perChannelOption)
	}
	// Format 1 has no such option, so it is left out where it means nothing.
	if s.Cells() != defaultCells && s.reads(cellsOption) {
		items = append(items, fmt.Sprint(cellsOption, s.cells))
	}
	return strings.Join(items, ",")
}

// Stages returns the names of the stages, in order.
func (s Scheme) Stages() []string {
	return strings.Split(cmp.Or(s.stages, defaultStages), ",")
}

// Named reports whether the scheme was spelt out, by a stage or by an option of stages.
// "default" is named, and the zero Scheme is not.
func (s Scheme) Named() bool {
	s.cells = 0 // only a mode reads it
	return s != Scheme{}
}

// Block returns the side of a block.
func (s Scheme) Block() int { return cmp.Or(s.block, defaultBlock) }

// Cells returns the number of a mosaic's cells along its longer side.
func (s Scheme) Cells() int { return cmp.Or(s.cells, defaultCells) }

// PerChannel reports whether each colour channel is scrambled by itself.
func (s Scheme) PerChannel() bool { return s.perChannel && !s.Alone() }

// Prefix returns the scheme that stops after n stages, where n is at least 1.
// It gives the picture as it is at that point of the whole scheme.
func (s Scheme) Prefix(n int) Scheme {
	stages := s.Stages()
	n = min(max(n, 1), len(stages))
	s.block = s.Block()
	s.stages = strings.Join(stages[:n], ",")
	return s
}

// ChangesValues reports whether the scheme does more than move whole pixels. Such a
// scheme needs samples of 8 or 16 bits that are colours and not palette indexes.
func (s Scheme) ChangesValues() bool {
	return s.PerChannel() || slices.ContainsFunc(s.rows(), func(row *stage) bool { return row.ChangesValues })
}

// SurvivesJPEG reports whether the image can be restored, nearly, after lossy
// compression.
func (s Scheme) SurvivesJPEG() bool {
	return !s.PerChannel() && !slices.ContainsFunc(s.rows(), func(row *stage) bool { return !row.SurvivesJPEG })
}

// Alone reports whether the scheme is a mode that stands alone: see [StageInfo].
func (s Scheme) Alone() bool { return s.rows()[0].Alone }

// Version returns the first file format that can express the scheme.
func (s Scheme) Version() int {
	version := 1
	if s.PerChannel() {
		version = 2
	}
	for _, row := range s.rows() {
		version = max(version, row.Version)
	}
	return version
}

// IgnoredBy returns the options named in s that no stage of used reads, as in
// "block=64". used is s itself, or what [Key.Fit] has made of it.
func (s Scheme) IgnoredBy(used Scheme) []string {
	var ignored []string
	if s.block != 0 && !used.reads(blockOption) {
		ignored = append(ignored, fmt.Sprint(blockOption, s.block))
	}
	if s.sameTour && !used.reads(sameTourOption) {
		ignored = append(ignored, sameTourOption)
	}
	if s.perChannel && !used.PerChannel() {
		ignored = append(ignored, perChannelOption)
	}
	if s.cells != 0 && !used.reads(cellsOption) {
		ignored = append(ignored, fmt.Sprint(cellsOption, s.cells))
	}
	return ignored
}

func (s Scheme) reads(option string) bool {
	return slices.ContainsFunc(s.rows(), func(row *stage) bool { return slices.Contains(row.options, option) })
}

func (s Scheme) has(name string) bool { return slices.Contains(s.Stages(), name) }

// rows returns the table's row for each of the scheme's stages.
func (s Scheme) rows() []*stage {
	var rows []*stage
	for _, name := range s.Stages() {
		rows = append(rows, stageNamed(name))
	}
	return rows
}
