package permute

import (
	"context"
	"slices"
	"strings"

	"example.com/scramble/knight"
	"example.com/scramble/permute/internal/modeword"
)

// stageTable has a row for every stage. Schemes, headers, help, errors and the
// page all read it. A released row is part of the format and never changes.
var stageTable = []stage{
	{build: blocksStage, options: []string{blockOption, sameTourOption}, StageInfo: StageInfo{
		Name:    "blocks",
		Summary: "reorders each block along a knight's tour",
		Version: 1,
	}},
	{build: gridStage, options: []string{blockOption}, StageInfo: StageInfo{
		Name:    "grid",
		Summary: "reorders whole blocks along a tour of their grid",
		Version: 1,
	}},
	{build: boardStage, StageInfo: StageInfo{
		Name:    "board",
		Summary: "reorders all pixels along one tour",
		Version: 1,
	}},
	{build: queensStage, StageInfo: StageInfo{
		Name:    "queens",
		Summary: "turns each row, and then each column, by the place of its queen",
		Version: 1,
	}},
	{build: tilesStage, StageInfo: StageInfo{
		Name:          "tiles",
		Summary:       "moves, turns and inverts 16×16 tiles; survives JPEG at the same size",
		Version:       1,
		ChangesValues: true,
		SurvivesJPEG:  true,
	}},
	{build: xorStage, StageInfo: StageInfo{
		Name:          "xor",
		Summary:       "adds a key stream; for study, and no secrecy",
		Version:       1,
		ChangesValues: true,
	}},
	{build: diffuseStage, StageInfo: StageInfo{
		Name:          "diffuse",
		Summary:       "chains every pixel to all the others; for study, and no secrecy",
		Version:       1,
		ChangesValues: true,
	}},
}

// allStages returns the table, followed by the modes that stand alone.
func allStages() []stage {
	all := slices.Clone(stageTable)
	for _, word := range modeword.All {
		row := stage{StageInfo: StageInfo{
			Name:          word.Name,
			Summary:       word.Summary,
			Version:       word.Version,
			ChangesValues: true,
			SurvivesJPEG:  word.SurvivesJPEG,
			Alone:         true,
		}}
		if word.HasCells {
			row.options = []string{cellsOption}
		}
		all = append(all, row)
	}
	return all
}

// A StageInfo describes a stage that a [Scheme] may name.
type StageInfo struct {
	Name    string
	Summary string // what it does, in words that can follow its name
	Version int    // the first file format that has it

	ChangesValues bool // it does more than move pixels
	SurvivesJPEG  bool // the picture can be restored, nearly, from a JPEG

	// Alone marks a whole mode, which package envelope carries out on files. It
	// cannot be joined with other stages, and has no [Plan] of its own.
	Alone bool
}

type stage struct {
	StageInfo

	// build works out the stage's moves. It also returns a tour or placement
	// that is worth showing, or the zero Part. It fails only when the context ends.
	build func(context.Context, setting) ([]move, Part, error)

	options []string // those of a scheme that it reads
}

// A setting is all that a stage's moves may depend on.
type setting struct {
	key    Key
	scheme Scheme
	size   knight.Board // of the image, in pixels
	name   string       // of the stage
	place  int          // of the stage in the scheme, from 0
}

// Stages describes every stage, and every mode of package envelope if the program imports that.
func Stages() []StageInfo {
	var infos []StageInfo
	for _, s := range allStages() {
		infos = append(infos, s.StageInfo)
	}
	return infos
}

// stageNamed returns nil for an unknown name.
func stageNamed(name string) *stage {
	for _, s := range allStages() {
		if s.Name == name {
			return &s
		}
	}
	return nil
}

// stageNames lists the stages as a sentence does: "a, b and c".
func stageNames() string {
	var names []string
	for _, s := range allStages() {
		names = append(names, s.Name)
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
