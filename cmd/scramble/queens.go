package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/queens"
)

const (
	maxQueens        = 50_000_000
	maxPrintedQueens = 64
)

func queensCommand() *cli.Command {
	return &cli.Command{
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
		Flags: []cli.Flag{
			option("size", "place `N` queens, up to 50 million (default: 8)"),
			option("method", "`M` is min-conflicts, anneal, random, swap or all (default: min-conflicts; swap above 1000; anneal for --diagrams)"),
			option("seed", "any `TEXT`; the same seed gives the same run (default: picked and shown)", "s"),
			option("start", "begin from `PLACEMENT`: 1,3,0,2 or (0,1) (1,3) (2,0) (3,2)"),
			option("max-trials", "start afresh up to `N` times (default: 100; 1 for random)"),
			option("max-steps", "take up to `N` steps in a trial (default: by method and size)"),
			option("temperature", "anneal from temperature `T` (default: 0.3)"),
			option("cooling", "multiply the temperature by `C` at each step (default: to a fifth over a trial)"),
			option("runs", "table the success rate and steps of `K` runs"),
			option("trace", "record each step in `FILE`, as CSV"),
			option("diagrams", "draw eight diagrams of the run into `DIR`, as SVG and PNG"),
			drawFlag("draw the final board in `FILE` (.svg, .png), or the search (.gif)"),
			jsonFlag(), forceFlag(), quietFlag(),
		},
		Action:      action(0, 0, solveQueens),
		Subcommands: []*cli.Command{queensCheckCommand(), queensCountCommand()},
	}
}

func (c *call) queensSolver() queens.Solver {
	s := queens.Solver{
		Size:        c.number("size", 1, maxQueens),
		Method:      queens.Method(c.choice("method", "min-conflicts", "anneal", "random", "swap", "all")),
		MaxTrials:   c.number("max-trials", 1, 2e9),
		MaxSteps:    c.number("max-steps", 1, 2e9),
		Temperature: c.fraction("temperature", 1e9),
		Cooling:     c.fraction("cooling", 1),
	}
	if c.IsSet("start") {
		var err error
		if s.Start, err = queens.Parse(c.String("start")); err != nil {
			c.complain("--start: %v", err)
		}
	}
	s.Size = cmp.Or(s.Size, len(s.Start), 8)
	annealing := c.IsSet("temperature") || c.IsSet("cooling")
	if s.Method == "" && (annealing || c.IsSet("diagrams")) {
		s.Method = queens.Anneal
	}
	if annealing && s.Method != queens.Anneal && s.Method != "all" {
		c.complain("--temperature and --cooling apply only to --method anneal")
	}
	return s
}

// solve sorts a solver's errors into usage and failure.
func (c *call) solve(s queens.Solver, seedText string, run int) (queens.Result, error) {
	r, err := s.Solve(c.Context.Context, seed.Rand(seedText, run))
	if errors.Is(err, queens.ErrNoSolution) {
		return r, withHint(err, "every other size has one")
	} else if err != nil && !errors.Is(err, context.Canceled) {
		return r, c.usagef("%v", err)
	}
	return r, err
}

func solveQueens(c *call) error {
	solver, drawings, runs := c.queensSolver(), c.drawings(), c.number("runs", 1, 1e9)
	var diagrams []string
	for _, name := range draw.DiagramNames {
		if base := filepath.Join(c.String("diagrams"), name); c.IsSet("diagrams") {
			diagrams = append(diagrams, base+".svg", base+".png")
		}
	}
	pictures := len(drawings)+len(diagrams) > 0
	if pictures && solver.Size > draw.MaxQueens {
		c.complain("boards are drawn up to size %d, not %d", draw.MaxQueens, solver.Size)
	}
	tabled := runs > 0 || solver.Method == "all"
	if tabled && (pictures || c.IsSet("trace")) {
		c.complain("--trace, --draw and --diagrams show one run, so they cannot go with --runs or --method all")
	}
	if err := cmp.Or(c.err, c.mayWriteAll(append(diagrams, drawings...)...), c.mayWrite(c.String("trace"))); err != nil {
		return err
	}
	if solver.Size == 2 || solver.Size == 3 {
		_, err := c.solve(solver, "", 0)
		return err
	}
	seedText := c.searchSeed()
	if tabled {
		return c.tableRuns(solver, seedText, max(runs, 1))
	}

	var recording draw.Recording
	traceFile := &output{name: c.String("trace")}
	defer traceFile.discard()
	trace := bufio.NewWriter(traceFile)
	if pictures || c.IsSet("trace") {
		solver.Observe = func(step queens.Step, p queens.Placement) {
			if pictures {
				recording.Observe(step, p)
			}
			if c.IsSet("trace") {
				_, _ = trace.WriteString(traceLine(step)) // Flush reports an error
			}
		}
	}
	result, err := c.solve(solver, seedText, 0)
	if err == nil && c.IsSet("trace") {
		if err = trace.Flush(); err == nil {
			err = c.commit(traceFile, traceFile.name)
		}
	}
	if err != nil {
		return err
	}
	if err := cmp.Or(c.printQueens(result, seedText), c.drawQueens(&recording, result, drawings, diagrams)); err != nil {
		return err
	}
	if result.Conflicts > 0 {
		return withHint(fmt.Errorf("gave up after %s in %s; the best board has %s", english.Count(result.Steps, "step"), english.Count(result.Trials, "trial"), english.Count(result.Conflicts, "conflict")),
			"raise --max-trials or --max-steps, or use another --method")
	}
	return nil
}

func traceLine(s queens.Step) string {
	var line string
	if s.Trial == 1 && s.Number == 0 {
		line = "trial,step,row,from,to,partner,accepted,conflicts\n"
	}
	if s.Number == 0 {
		return line + fmt.Sprintf("%d,0,,,,,,%d\n", s.Trial, s.Conflicts)
	}
	partner := ""
	if s.Partner >= 0 {
		partner = fmt.Sprint(s.Partner)
	}
	return fmt.Sprintf("%d,%d,%d,%d,%d,%s,%t,%d\n", s.Trial, s.Number, s.Row, s.From, s.To, partner, s.Accepted, s.Conflicts)
}

func (c *call) printQueens(r queens.Result, seedText string) error {
	if c.Bool("json") {
		return printJSON(map[string]any{
			"size": len(r.Placement), "method": r.Method, "seed": seedText, "placement": r.Placement,
			"conflicts": r.Conflicts, "solved": r.Conflicts == 0, "trials": r.Trials, "steps": r.Steps,
		})
	}
	return printf("%splacement: %v\nconflicts: %d\nmethod: %s\ntrials: %d\nsteps: %d\n", boardText(r.Placement), r.Placement, r.Conflicts, r.Method, r.Trials, r.Steps)
}

func boardText(p queens.Placement) string {
	if len(p) > maxPrintedQueens {
		return ""
	}
	var text strings.Builder
	for _, col := range p {
		text.WriteString(strings.Repeat(". ", col) + "Q" + strings.Repeat(" .", len(p)-1-col) + "\n")
	}
	return text.String()
}

func (c *call) drawQueens(recording *draw.Recording, result queens.Result, drawings, diagrams []string) error {
	for _, name := range drawings {
		scene := draw.Queens(result.Placement)
		if extension(name) == ".gif" {
			scene = recording.Animation(result)
		}
		if err := c.writeScene(name, scene); err != nil {
			return err
		}
	}
	if diagrams == nil {
		return nil
	}
	if err := makeFolder(c.String("diagrams")); err != nil {
		return err
	}
	scenes := recording.Diagrams(result, c.IsSet("start"))
	for i, name := range diagrams {
		if err := c.writeScene(name, scenes[i/2]); err != nil {
			return err
		}
	}
	c.say("drew 8 diagrams, as SVG and PNG, in %s", c.String("diagrams"))
	return nil
}
