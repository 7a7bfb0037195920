// Package modeword lists the modes that a scheme may name in place of stages. Package
// envelope adds them from its table of modes, and package permute reads them when it
// parses a scheme. That lets permute know nothing else of files.
package modeword

// A Word is what a scheme must know of a mode. permute.StageInfo describes the fields.
type Word struct {
	Name         string
	Summary      string
	Version      int
	SurvivesJPEG bool
	HasCells     bool // the mode reads the option cells
}

// All is written only while packages are initialised.
var All []Word
