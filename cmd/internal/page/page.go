// Package page does the work that the web page asks for. It knows nothing of
// HTTP: a job takes a form and gives a reply, however they travel. The page
// itself only shows what these jobs compute and draw.
package page

import "context"

// A Form is what the page sends: its fields and its one file, held in memory only.
type Form struct {
	Fields   map[string]string
	FileName string
	File     []byte // nil if none was sent
}

// A Reply is a value to show, or else a file to download.
type Reply struct {
	Value any // to be sent as JSON

	FileName string
	File     []byte
	Notes    []string // what the user should know of the file
}

// A Job is one thing that the page can ask for. Its error is written for the user.
type Job func(context.Context, Form) (Reply, error)

// Jobs returns every job, under the name by which the page asks for it.
func Jobs() map[string]Job {
	return map[string]Job{
		"choices": listChoices,
		"stages":  showStages,
		"encrypt": encrypt,
		"decrypt": decrypt,
		"report":  makeReport,
		"tour":    findTour,
		"queens":  solveQueens,
	}
}
