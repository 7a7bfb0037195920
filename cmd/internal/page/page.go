// Package page does the work that the web page asks for. It knows nothing of
// HTTP or WebAssembly: a job takes a form and gives a reply, however they travel.
// The page itself only shows what these jobs compute and draw.
package page

import (
	"context"
	"errors"
	"fmt"
)

// A Form is what the page sends, held in memory only.
type Form struct {
	Fields   map[string]string
	FileName string
	File     []byte // nil if none was sent
	Tours    []byte // a file of tours, as the key; nil if none was sent
	Plain    []byte // the picture that File is a cipher image of; nil if none was sent

	// Progress, if set, is told now and then how far a long job has come.
	Progress func(text string)
}

// A Reply is a value to show, or else a file to download.
type Reply struct {
	Value any // to be sent as JSON

	File []byte
	About
}

// About is what the user should know of a file.
type About struct {
	FileName string   `json:"name"`
	Mode     string   `json:"mode"` // how it was made, in a sentence
	Notes    []string `json:"notes"`

	IsDoubtful bool `json:"doubtful,omitempty"` // it was to be restored, and is no picture

	Entries []entry `json:"entries,omitempty"` // The file is these, one after another.
}

// A Refusal is an error with something that the page can offer beside its words.
type Refusal struct {
	Message string `json:"error"`
	Remedy  string `json:"remedy,omitempty"` // the control that may help
	Film    *film  `json:"film,omitempty"`   // what a search found before it gave up
}

func (r *Refusal) Error() string { return r.Message }

// The controls that a refusal may point to.
const (
	remedySeal    = "seal"
	remedyExact   = "exact"
	remedyFrame   = "frame"
	remedySeed    = "seed"
	remedyTours   = "tours"
	remedyPlain   = "plain"
	remedyAnyway  = "anyway"
	remedyDetails = "details" // of a picture that has lost its header
)

func refuse(remedy, format string, args ...any) error {
	return &Refusal{Message: fmt.Sprintf(format, args...), Remedy: remedy}
}

// AsRefusal returns any error in the form in which it is sent to the page.
func AsRefusal(err error) *Refusal {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	return &Refusal{Message: err.Error()}
}

// A Job is one thing that the page can ask for. Its error is written for the user.
type Job func(context.Context, Form) (Reply, error)

// Jobs returns every job, under the name by which the page asks for it.
func Jobs() map[string]Job {
	return map[string]Job{
		"choices": listChoices,
		"seed":    makeSeed,

		"inspect": explained(inspect, whenHiding),
		"encrypt": explained(encrypt, whenHiding),
		"decrypt": explained(decrypt, whenRestoring),
		"zip":     makeZip,
		"unzip":   openZip,

		"stages":  explained(showStages, whenStudying),
		"report":  explained(makeReport, whenStudying),
		"analyze": explained(analyze, whenStudying),

		"tour":         findTour,
		"queens":       solveQueens,
		"check-tour":   checkTour,
		"check-queens": checkQueens,
	}
}

const (
	maxPixels = 52_000_000 // A phone's "50 MP" are 8160×6144, or a few more.

	// A scrambled picture is noise, which takes up to 8 bytes a pixel. The page must take back
	// whatever it makes.
	maxPlainFile     = 64 << 20
	maxScrambledFile = 512 << 20
)

// MaxBytes returns the size of the largest file that a job takes.
func MaxBytes(job string) int64 {
	switch job {
	case "decrypt", "inspect", "zip", "unzip":
		return maxScrambledFile
	case "check-tour", "check-queens":
		return maxLogBytes
	}
	return maxPlainFile
}

// TooLarge words the refusal of a file that is over a job's limit.
func TooLarge(job string) string {
	step := "use the command on a computer"
	switch job {
	case "encrypt":
		step = "for a larger one, run scramble encrypt FILE on a computer"
	case "zip":
		step = "download the files one by one"
	case "unzip":
		step = "unzip it, and choose the files inside"
	}
	return fmt.Sprintf("the page takes up to %d MiB here; %s", MaxBytes(job)>>20, step)
}
