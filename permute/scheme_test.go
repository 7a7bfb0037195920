package permute

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/permute/internal/fixture"
)

func TestSchemeText(t *testing.T) {
	for text, want := range map[string]string{
		"default":                  "queens,blocks,grid,queens",
		"default,xor":              "queens,blocks,grid,queens,xor",
		"block=010":                "queens,blocks,grid,queens,block=10",
		"tiles,cells=48":           "tiles",
		"Blocks , grid":            "blocks,grid",
		"same-tour,blocks,block=8": "blocks,same-tour",
	} {
		if s, err := ParseScheme(text); err != nil || s.String() != want {
			t.Errorf("%q: %v, %v", text, s, err)
		}
	}

	tooMany := strings.Repeat("xor,", 32) + "xor"
	for _, text := range []string{
		"", "blocks,,grid", "rook", "block=0", "block=4097", "cells=1", tooMany,
	} {
		if _, err := ParseScheme(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestAnUnknownStageListsAllTheOthers(t *testing.T) {
	_, err := ParseScheme("rook")
	for _, stage := range Stages() {
		if strings.Contains(err.Error(), " "+stage.Name) == stage.Alone {
			t.Errorf("%q is wrong about %s", err, stage.Name)
		}
	}
}

func TestASchemeNeedsTheVersionOfItsNewestStage(t *testing.T) {
	released := stageTable
	t.Cleanup(func() { stageTable = released })
	stageTable = append([]stage{{StageInfo: StageInfo{Name: "later", Version: 2}}}, released...)

	for text, want := range map[string]int{
		"blocks,grid,board,queens,tiles,xor,diffuse,block=5,same-tour": 1,
		"blocks,later,grid": 2,
		"per-channel":       2,
	} {
		if s, err := ParseScheme(text); err != nil || s.Version() != want {
			t.Errorf("%s needs version %d, want %d (%v)", text, s.Version(), want, err)
		}
	}
}

func TestSeedsAreNormalised(t *testing.T) {
	if NewKey("caf\u00e9").held().sum != NewKey("cafe\u0301").held().sum {
		t.Error("two Unicode spellings of a seed differ")
	}
	if NewKey("42").held().sum == NewKey("42 ").held().sum {
		t.Error("a space was ignored")
	}
}

// An option counts as ignored exactly if it changes no pixel.
func TestIgnoredOptions(t *testing.T) {
	scrambled := func(scheme string) []byte {
		r := Raster{Pix: noise(64 * 64), PixelSize: 1}
		fixture.Check(t, planFor(t, "42", scheme, 64, 64).Apply(t.Context(), &r, 0))
		return r.Pix
	}
	for _, stage := range pixelStages() {
		for _, option := range []string{"block=5", "same-tour"} {
			var want []string
			if bytes.Equal(scrambled(stage.Name), scrambled(stage.Name+","+option)) {
				want = []string{option}
			}
			s, err := ParseScheme(stage.Name + "," + option)
			fixture.Check(t, err)
			if got := s.IgnoredBy(s); !slices.Equal(got, want) {
				t.Errorf("%v ignores %q, want %q", s, got, want)
			}
		}
	}
}

// This package does not import envelope, and nothing has run before its variables are set.
var mosaicAtStart, errAtStart = ParseScheme("mosaic,cells=9")

func TestAModeParsesInAnyProgram(t *testing.T) {
	if errAtStart != nil || !mosaicAtStart.Alone() || mosaicAtStart.Cells() != 9 {
		t.Errorf("got %v, %v", mosaicAtStart, errAtStart)
	}
}
