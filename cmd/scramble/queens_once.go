package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/internal/english"
	"example.com/scramble/queens"
)

// runOnce makes a single run, and prints, traces and draws it.
func (f *queensFlags) runOnce(ctx context.Context) error {
	var recording draw.Recording
	var curve draw.ConflictCurve
	solver := f.solver
	if f.wantsPictures() {
		observeToo(&solver, recording.Observe)
	}
	if f.chartName != "" {
		observeToo(&solver, curve.Observe)
	}
	result, err := f.solveTraced(ctx, solver)
	if err != nil {
		return err
	}

	// The pictures are drawn even if stdout has been closed.
	printErr := f.printResult(result)
	drawErr := f.draw(&recording, result)
	var chartErr error
	if f.chartName != "" {
		chartErr = writeScene(&f.guard, f.chartName, curve.Chart(result))
	}
	if err := cmp.Or(printErr, drawErr, chartErr); err != nil {
		return err
	}
	if result.Conflicts > 0 {
		err := fmt.Errorf("gave up after %s in %s; the best board has %s",
			english.Count(result.Steps, "step"),
			english.Count(result.Trials, "trial"),
			english.Count(result.Conflicts, "conflict"))
		return failure.WithHint(err, "raise --max-trials or --max-steps, or use another --method")
	}
	return nil
}

// observeToo adds an observer to any that the solver has.
func observeToo(solver *queens.Solver, observe func(queens.Step, queens.Placement)) {
	earlier := solver.Observe
	solver.Observe = func(step queens.Step, placement queens.Placement) {
		if earlier != nil {
			earlier(step, placement)
		}
		observe(step, placement)
	}
}

// solveTraced writes each step to the file of --trace, if there is one.
func (f *queensFlags) solveTraced(ctx context.Context, solver queens.Solver) (queens.Result, error) {
	if f.traceName == "" {
		return f.solve(ctx, solver, 0)
	}
	var result queens.Result
	err := f.guard.Write(f.traceName, func(w io.Writer) (err error) {
		trace := bufio.NewWriter(w) // It keeps its first error for Flush.
		_, _ = trace.WriteString(traceHeadings)
		observeToo(&solver, func(step queens.Step, _ queens.Placement) { _, _ = trace.WriteString(traceLine(step)) })
		result, err = f.solve(ctx, solver, 0)
		if err != nil {
			return err
		}
		return trace.Flush()
	})
	return result, err
}

const traceHeadings = "trial,step,row,from,to,partner,accepted,conflicts\n"

func traceLine(step queens.Step) string {
	if step.Number == 0 { // A trial begins, and no queen has moved yet.
		return fmt.Sprintf("%d,0,,,,,,%d\n", step.Trial, step.Conflicts)
	}
	partner := ""
	if step.Partner >= 0 {
		partner = strconv.Itoa(step.Partner)
	}
	return fmt.Sprintf("%d,%d,%d,%d,%d,%s,%t,%d\n",
		step.Trial, step.Number, step.Row, step.From, step.To, partner, step.Accepted, step.Conflicts)
}

func (f *queensFlags) printResult(result queens.Result) error {
	if f.json {
		return console.PrintJSON(map[string]any{
			"size":      len(result.Placement),
			"method":    result.Method,
			"seed":      f.seed.text,
			"placement": result.Placement,
			"conflicts": result.Conflicts,
			"solved":    result.Conflicts == 0,
			"trials":    result.Trials,
			"steps":     result.Steps,
		})
	}
	return console.Printf("%splacement: %v\nconflicts: %d\nmethod: %s\ntrials: %d\nsteps: %d\n",
		boardText(result.Placement), result.Placement, result.Conflicts, result.Method, result.Trials, result.Steps)
}

func (f *queensFlags) draw(recording *draw.Recording, result queens.Result) error {
	for _, name := range f.drawings.files() {
		scene := draw.Queens(result.Placement)
		if files.Extension(name) == ".gif" {
			scene = recording.Animation(result)
		}
		if err := writeScene(&f.guard, name, scene); err != nil {
			return err
		}
	}
	if f.diagramsDir == "" {
		return nil
	}
	startWasGiven := f.solver.Start != nil
	scenes := recording.Diagrams(result, startWasGiven)
	if err := files.MakeFolder(f.diagramsDir); err != nil {
		return err
	}
	for i, diagram := range draw.DiagramNames {
		for _, name := range f.diagramFiles(diagram) {
			if err := writeScene(&f.guard, name, scenes[i]); err != nil {
				return err
			}
		}
	}
	f.reporter.Say("drew %d diagrams, as SVG and PNG, in %s", len(scenes), f.diagramsDir)
	return nil
}

func (f *queensFlags) diagramFiles(diagram string) []string {
	stem := filepath.Join(f.diagramsDir, diagram)
	return []string{stem + ".svg", stem + ".png"}
}
