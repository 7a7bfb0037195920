package main

import (
	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/permute"
)

// This file words the tables of stages and formats for help and errors, so that a new
// row shows in both by itself.

func stageNames(keep func(permute.StageInfo) bool) []string {
	var names []string
	for _, stage := range permute.Stages() {
		if keep(stage) {
			names = append(names, stage.Name)
		}
	}
	return names
}

func stagesThatChangeValues() string {
	return english.List(stageNames(func(s permute.StageInfo) bool { return s.ChangesValues && !s.Alone }), "and")
}

func stagesThatOnlyMovePixels() string {
	return english.List(stageNames(func(s permute.StageInfo) bool { return !s.ChangesValues && !s.Alone }), "and")
}

// stageTable has an indented line for each stage, with its summary.
func stageTable() string {
	var rows [][]string
	for _, stage := range permute.Stages() {
		if !stage.Alone {
			rows = append(rows, []string{"  " + stage.Name, stage.Summary})
		}
	}
	return console.Table(rows)
}

// formatsRead lists formats by name, as in "PNG and JPEG".
func formatsRead() string {
	var names []string
	for _, format := range imgio.Formats() {
		if format.Reads {
			names = append(names, format.Name)
		}
	}
	return english.List(names, "and")
}

// formatsWritten lists formats by extension, as in "png or jpg".
func formatsWritten() string {
	var extensions []string
	for _, format := range imgio.Formats() {
		for _, written := range format.Writes {
			extensions = append(extensions, string(written))
		}
	}
	return english.List(extensions, "or")
}
