package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

const (
	maxTourSide   = 256
	maxQueensSide = 32
	maxWalks      = 100_000_000
	maxLog        = 8 << 20
)

// A film is a drawing with steps, for the page's player.
type film struct {
	SVG     string `json:"svg"`
	Steps   int    `json:"steps"`
	Summary string `json:"summary"`
	Log     string `json:"log,omitempty"`
}

func (f form) number(name string, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(f.fields[name]))
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("the %s must be a whole number from 1 to %d; the command takes larger boards", name, most)
	}
	return n, nil
}

func tour(ctx context.Context, f form) (reply, error) {
	width, err1 := f.number("width", maxTourSide)
	height, err2 := f.number("height", maxTourSide)
	if err := cmp.Or(err1, err2); err != nil {
		return reply{}, err
	}
	seedText := cmp.Or(f.fields["seed"], seed.Pick())
	search := knight.Search{
		Goal:   knight.Goal{Board: knight.Board{Width: width, Height: height}, Closed: f.fields["closed"] != ""},
		Method: knight.Method(f.fields["method"]), Seed: seed.Number(seedText), MaxIterations: maxWalks,
	}
	if name := strings.TrimSpace(f.fields["start"]); name != "" {
		start, err := knight.ParseSquare(name)
		if search.Start = &start; err != nil {
			return reply{}, err
		}
	}
	if search.Method == knight.MethodRandom && width*height > 64 {
		return reply{}, errors.New("a random search is hopeless beyond 64 squares; choose another method")
	}
	var log []byte
	var last knight.Walk
	total, err := search.Run(ctx, func(w knight.Walk) error {
		if log, last = append(knight.AppendLine(log, w), '\r', '\n'), w; len(log) > maxLog {
			return knight.ErrGaveUp
		}
		return nil
	})
	if errors.Is(err, knight.ErrGaveUp) {
		return reply{}, fmt.Errorf("%w; such a tour does exist, and the tiled method always finds one", err)
	} else if err != nil {
		return reply{}, err
	}
	scene := draw.Tour(last)
	summary := fmt.Sprintf("Found by %s in %s, with seed %s.", total.Method, english.Count(total.Iterations, "iteration"), seedText)
	return reply{value: film{string(scene.SteppedSVG()), scene.Steps, summary, string(log)}}, nil
}

func solveQueens(ctx context.Context, f form) (reply, error) {
	size, err := f.number("size", maxQueensSide)
	if err != nil {
		return reply{}, err
	}
	var recording draw.Recording
	seedText := cmp.Or(f.fields["seed"], seed.Pick())
	solver := queens.Solver{Size: size, Method: queens.Method(f.fields["method"]), Observe: recording.Observe}
	result, err := solver.Solve(ctx, seed.Rand(seedText, 0))
	if err != nil {
		return reply{}, err
	}
	outcome := "Solved"
	if result.Conflicts > 0 {
		outcome = "Gave up"
	}
	scene := recording.Animation(result)
	summary := fmt.Sprintf("%s after %s, with seed %s. Placement: %s.", outcome, english.Count(result.Steps, "step"), seedText, strings.ReplaceAll(result.Placement.String(), ",", ", "))
	return reply{value: film{SVG: string(scene.SteppedSVG()), Steps: scene.Steps, Summary: summary}}, nil
}
