package permute

import (
	"context"
	"slices"

	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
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

// modeTable has a row for every mode of package envelope that a scheme may name in place of stages.
var modeTable = []stage{
	{StageInfo: StageInfo{
		Name:    "region",
		Summary: "really encrypts the regions given; the default for regions",
		Version: 3,
	}},
	{StageInfo: StageInfo{
		Name:    "dct",
		Summary: "moves a JPEG's own coefficients, and gives back the very file; the default for a JPEG",
		Version: 2,
	}},
	{StageInfo: StageInfo{
		Name:         "chat",
		Summary:      "really encrypts a picture or a small file, as grey squares that survive chat apps",
		Version:      4,
		SurvivesJPEG: true,
	}},
	{options: []string{cellsOption}, StageInfo: StageInfo{
		Name:         "mosaic",
		Summary:      "moves and turns large cells, which can be seen; survives being shrunk very small",
		Version:      2,
		SurvivesJPEG: true,
	}},
}

// allStages returns the stages, followed by the modes.
func allStages() []stage {
	all := slices.Clone(stageTable)
	for _, row := range modeTable {
		row.Alone, row.ChangesValues = true, true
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

// Stages describes every stage, and every mode that a scheme may name.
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
	for _, s := range stageTable {
		names = append(names, s.Name)
	}
	return english.List(names, "and")
}
