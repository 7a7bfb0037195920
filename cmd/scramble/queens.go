package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/queens"
)

const (
	usualQueens      = 8
	maxQueens        = 50_000_000
	maxPrintedQueens = 64
)

var queensMethods = []queens.Method{queens.MinConflicts, queens.Anneal, queens.Random, queens.Swap}

func queensCommand() *cli.Command {
	return flags.Bind(new(queensFlags), &cli.Command{
		Name:      "queens",
		Usage:     "solve the N-queens problem by Monte Carlo search",
		UsageText: "scramble queens [flags]",
		Description: `A placement lists the column of each row's queen, from 0. A conflict is a pair of
queens on one column or diagonal.

Examples:
  scramble queens --size 8 --seed 1
  scramble queens --diagrams slides              eight diagrams of the run
  scramble queens --method all --runs 100        success rates side by side
  scramble queens --start 1,3,5,7,6,0,4,2 --trace steps.csv`,
		Subcommands: []*cli.Command{queensCheckCommand(), queensCountCommand()},
	})
}

type queensFlags struct {
	workspace
	solver      queens.Solver
	seed        searchSeed
	runs        int
	traceName   string
	diagramsDir string
	chartName   string
	start       string
	drawings    drawFlag
	json        bool
}

func (f *queensFlags) Declare(set *flags.Set) {
	const methodUsage = "`M` is min-conflicts, anneal, random, swap or all " +
		"(default: min-conflicts; swap above 1000; anneal for --diagrams)"
	methods := append(slices.Clone(queensMethods), allMethods)
	solver := &f.solver

	set.Flag("size", "place `N` queens, up to 50 million (default: 8)").Int(&solver.Size, 1, maxQueens)
	flags.OneOf(set.Flag("method", methodUsage), &solver.Method, methods...)
	f.seed.declare(set, "run")
	set.Flag("start", "begin from `PLACEMENT`, such as 1,3,0,2, or from the board in a file").Text(&f.start)
	set.Flag("max-trials", "start afresh up to `N` times (default: 100; 1 for random)").
		Int(&solver.MaxTrials, 1, 2e9)
	set.Flag("max-steps", "take up to `N` steps in a trial (default: by method and size)").
		Int(&solver.MaxSteps, 1, 2e9)
	set.Flag("temperature", "anneal from temperature `T` (default: 0.3)").
		Positive(&solver.Temperature, 1e9)
	set.Flag("cooling", "multiply the temperature by `C` at each step (default: to a fifth over a trial)").
		Positive(&solver.Cooling, 1)
	set.Flag("runs", "table the success rate and steps of `K` runs").Int(&f.runs, 1, 1e9)
	flags.Parsed(set.Flag("trace", "record each step in `FILE`, as CSV"), &f.traceName, files.ParseOutput)
	set.Flag("diagrams", "draw eight diagrams of the run into `DIR`, as SVG and PNG").Text(&f.diagramsDir)
	f.drawings.declare(set, "draw the final board in `FILE` (.svg, .png), or the search (.gif)")
	declareChart(set, &f.chartName, "plot the conflicts against the steps in `FILE`: .svg or .png")
	declareJSON(set, &f.json)
	f.declareForceAndQuiet(set)
}

func (f *queensFlags) Run(ctx context.Context, _ []string) error {
	if err := f.readStart(); err != nil {
		return err
	}
	f.solver.Size = cmp.Or(f.solver.Size, len(f.solver.Start), usualQueens)
	if f.solver.Method == "" && (f.tunesAnnealing() || f.diagramsDir != "") {
		f.solver.Method = queens.Anneal
	}
	if err := f.check(); err != nil {
		return err
	}
	if f.solver.Size == 2 || f.solver.Size == 3 {
		// These have no solution. The solver says so, and needs no seed for that.
		_, err := f.solve(ctx, f.solver, 0)
		return err
	}
	f.seed.pickIfMissing(f.reporter)
	if f.wantsTable() {
		return f.tableRuns(ctx)
	}
	return f.runOnce(ctx)
}

func (f *queensFlags) readStart() error {
	if f.start == "" {
		return nil
	}
	found, err := readBoards(&f.guard, f.start)
	if err != nil {
		return failure.Usagef("--start: %v", err)
	}
	if boards := len(found.Placements); boards > 1 {
		return failure.Usagef("--start holds %d boards; keep the one to begin from", boards)
	}
	f.solver.Start = found.Placements[0]
	f.reporter.Say("the start is read as %s", found.Reading)
	return nil
}

func (f *queensFlags) tunesAnnealing() bool {
	return f.solver.Temperature != 0 || f.solver.Cooling != 0
}
func (f *queensFlags) wantsTable() bool    { return f.runs > 0 || f.solver.Method == allMethods }
func (f *queensFlags) wantsPictures() bool { return len(f.drawings.names) > 0 || f.diagramsDir != "" }

// check refuses all that can be refused before the search.
func (f *queensFlags) check() error {
	if err := f.drawings.check(); err != nil {
		return err
	}
	switch {
	case f.tunesAnnealing() && f.solver.Method != queens.Anneal && f.solver.Method != allMethods:
		return failure.Usagef("--temperature and --cooling apply only to --method anneal")
	case f.wantsPictures() && f.solver.Size > draw.MaxQueens:
		return errTooLargeToDraw(f.solver.Size)
	case f.wantsTable() && (f.wantsPictures() || f.traceName != "" || f.chartName != ""):
		return failure.Usagef("--trace, --chart, --draw and --diagrams show one run, " +
			"so they cannot go with --runs or --method all")
	}

	var outputs []string
	if f.diagramsDir != "" {
		for _, diagram := range draw.DiagramNames {
			outputs = append(outputs, f.diagramFiles(diagram)...)
		}
	}
	outputs = append(outputs, f.drawings.files()...)
	outputs = append(outputs, given(f.traceName, f.chartName)...)
	return f.guard.CheckOutputs(outputs...)
}

func errTooLargeToDraw(size int) error {
	return failure.Usagef("boards are drawn up to size %d, not %d", draw.MaxQueens, size)
}

// solve makes one run, and sorts the solver's errors into usage and failure.
func (f *queensFlags) solve(ctx context.Context, solver queens.Solver, run int) (queens.Result, error) {
	result, err := solver.Solve(ctx, seed.Rand(f.seed.text, run))
	switch {
	case err == nil, errors.Is(err, context.Canceled):
		return result, err
	case errors.Is(err, queens.ErrNoSolution):
		return result, failure.WithHint(err, "every other size has one")
	}
	return result, failure.Usagef("%v", err)
}

// boardText draws a placement in letters, or nothing if the board is too large.
func boardText(placement queens.Placement) string {
	if len(placement) > maxPrintedQueens {
		return ""
	}
	var text strings.Builder
	for _, column := range placement {
		left := strings.Repeat(". ", column)
		right := strings.Repeat(" .", len(placement)-1-column)
		text.WriteString(left + "Q" + right + "\n")
	}
	return text.String()
}
