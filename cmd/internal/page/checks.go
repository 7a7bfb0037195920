package page

// This file holds the jobs that check a student's own tour, queens or cipher image.

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/measure"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

var errNoText = errors.New("paste a text, or choose a file")

// canBeShown leaves out a lone square on a board too large for numbers, since that draws only moves.
func canBeShown(w knight.Walk) bool {
	const numberedSide = 32
	side := max(w.Board.Width, w.Board.Height)
	return len(w.Squares) > 1 && side <= maxTourSide || len(w.Squares) == 1 && side <= numberedSide
}

func checkTour(_ context.Context, f Form) (Reply, error) {
	if len(bytes.TrimSpace(f.File)) == 0 {
		return Reply{}, errNoText
	}
	log, err := knight.LogReader{Transpose: f.Fields["transpose"] != ""}.Read(bytes.NewReader(f.File))
	wrong, isWrongMove := errors.AsType[*knight.MoveError](err)
	switch {
	case isWrongMove && canBeShown(wrong.Walk):
		result := newFilm(draw.WrongMove(wrong.Walk, wrong.To), "", fmt.Sprintf("It is %v.", err))
		result.Failed = true
		return Reply{Value: result}, nil
	case err != nil:
		return Reply{}, err
	}

	walk := log.Longest
	summary := fmt.Sprintf("Read as %s. ", log.Reading)
	switch {
	case !walk.Complete():
		const format = "Every move is right, but the walk covers only %d of the %d squares."
		summary += fmt.Sprintf(format, len(walk.Squares), walk.Board.Area())
	case walk.Closed():
		summary += fmt.Sprintf("It is a closed tour of %v.", walk.Board)
	default:
		summary += fmt.Sprintf("It is an open tour of %v.", walk.Board)
	}
	if log.Walks > 1 {
		summary += fmt.Sprintf(" All %d walks are right, and %d complete.", log.Walks, len(log.Tours))
	}
	if !canBeShown(walk) {
		return Reply{}, fmt.Errorf("its moves are right, but the page draws boards of up to %d×%[1]d", maxTourSide)
	}
	return Reply{Value: tourFilm(walk, "", summary)}, nil
}

func checkQueens(_ context.Context, f Form) (Reply, error) {
	if len(bytes.TrimSpace(f.File)) == 0 {
		return Reply{}, errNoText
	}
	found, err := queens.Read(bytes.NewReader(f.File))
	if err != nil {
		return Reply{}, err
	}

	boards, shown := found.Placements, found.Chief()
	board := boards[shown]
	conflicts := english.Count(board.Conflicts(), "conflict")
	if len(board) > maxQueensSide {
		const format = "these %d queens have %s, but the page draws at most %d"
		return Reply{}, fmt.Errorf(format, len(board), conflicts, maxQueensSide)
	}

	summary := fmt.Sprintf("Read as %s. ", found.Reading)
	switch {
	case board.Conflicts() == 0 && len(boards) > 1:
		summary += fmt.Sprintf("All %d boards are solutions.", len(boards))
	case board.Conflicts() == 0:
		summary += "It is a solution."
	case len(boards) > 1:
		summary += fmt.Sprintf("Board %d of %d has %s.", shown+1, len(boards), conflicts)
	default:
		summary += fmt.Sprintf("It has %s.", conflicts)
	}
	result := newFilm(draw.QueensOneByOne(board), "", summary)
	result.Failed = board.Conflicts() > 0
	return Reply{Value: result}, nil
}

// An analysisView is what "scramble analyze" prints, with the verdicts of a report.
type analysisView struct {
	Verdicts  []report.Check  `json:"verdicts"`
	Histogram string          `json:"histogram"` // SVG
	Tables    []measure.Table `json:"tables"`
	Remarks   []string        `json:"remarks"`
}

func analyze(_ context.Context, f Form) (Reply, error) {
	const alpha = 0.05
	ciphered, plain, err := f.cipherImage()
	if err != nil {
		return Reply{}, err
	}
	measured := measure.Describe("The cipher image", ciphered, alpha)
	all := measure.Results{Images: []measure.Image{measured}}
	if plain != nil {
		original := measure.Describe("The plain picture", plain, alpha)
		all.Images = append(all.Images, original)
		all.Comparison, err = measure.Compare(plain, ciphered, alpha, true)
		if err != nil {
			return Reply{}, err
		}
	}
	channels := measured.Statistics()
	return Reply{Value: analysisView{
		Verdicts:  report.Judge(ciphered, channels),
		Histogram: string(draw.Histogram("histogram", channels).SVG()),
		Tables:    all.Tables(),
		Remarks:   all.Remarks(),
	}}, nil
}

// cipherImage returns nil for a plain picture that was not sent.
func (f Form) cipherImage() (ciphered, plain *imgio.Image, err error) {
	if f.File == nil {
		return nil, nil, errNoFile
	}
	opts, err := f.options()
	if err != nil {
		return nil, nil, err
	}
	ciphered, err = firstFrame(f.File, opts.Frame)
	if err != nil || f.Plain == nil {
		return ciphered, nil, err
	}
	plain, err = firstFrame(f.Plain, 0)
	if err != nil {
		return nil, nil, refuse(remedyPlain, "the plain picture cannot be read; choose a PNG or a JPEG")
	}
	if plain.Size() != ciphered.Size() {
		const format = "the plain picture has %d×%d pixels, and this one %d×%d; choose the very one that was encrypted"
		return nil, nil, refuse(remedyPlain, format, plain.Width, plain.Height, ciphered.Width, ciphered.Height)
	}
	return ciphered, plain, nil
}
