package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/knight"
)

const (
	maxTourSquares = 100_000_000

	// hopelessTimeout ends a hopeless search to which the user has set no limit.
	hopelessTimeout = 10 * time.Second
)

var tourMethods = []knight.Method{
	knight.MethodRandom, knight.MethodWarnsdorff, knight.MethodBacktrack, knight.MethodTiled,
}

func tourCommand() *cli.Command {
	return flags.Bind(new(tourFlags), &cli.Command{
		Name:      "tour",
		Usage:     "search for knight's tours and log them to KnightsTour.txt",
		UsageText: "scramble tour [flags]",
		Description: `With no flags, makes random walks on 8×8 until one visits all 64 squares, and logs
each that visits 60. The lines go to the log and to stdout.

Examples:
  scramble tour --seed 1 --draw tour.svg
  scramble tour --matrix -                          the board of visit numbers
  scramble tour --size 6 --method all --runs 100    the methods side by side
  scramble tour --size 256 --mix 4 --draw tour.png
  scramble tour --method warnsdorff --tours 1024    a key for encrypt --tour
  scramble tour --size 3x10 --closed --start b2 --json`,
		Subcommands: []*cli.Command{tourCheckCommand(), tourCountCommand()},
	})
}

type tourFlags struct {
	workspace
	search     knight.Search
	seed       searchSeed
	timeout    time.Duration
	logName    string
	drawings   drawFlag
	matrixName string
	chartName  string
	runs       int
	json       bool
}

func (f *tourFlags) Declare(set *flags.Set) {
	const methodUsage = "`M` is random, warnsdorff, backtrack, tiled or all (default: random up to 8×8, then tiled)"
	search := &f.search
	search.Board = knight.Board{Width: 8, Height: 8}

	set.Flag("size", "the board, `N` or WxH, of up to 100 million squares (default: 8)").
		Size(&search.Board, maxTourSquares)
	flags.OneOf(set.Flag("method", methodUsage), &search.Method, append(slices.Clone(tourMethods), allMethods)...)
	f.seed.declare(set, "log")
	flags.Parsed(set.Flag("start", "start on `SQUARE`, such as a1 (default: random)"), &search.Start, f.parseStart)
	set.Flag("closed", "end a knight's move from the start").Toggle(&search.Closed)
	set.Flag("tours", "go on until `K` tours are complete (default: 1)").Int(&search.Tours, 1, 1e9)
	set.Flag("min-moves", "log random walks of at least `N` squares (default: all but 4)").
		IntUpTo(&search.MinMoves, 1, func() int { return search.Board.Area() })
	set.Flag("mix", "blur a tiled tour's pattern with `N` passes of swaps").Int(&search.Mix, 0, 100)
	set.Flag("max-iterations", "give up after `N` walks").Int64(&search.MaxIterations, 1, 1e18)
	set.Flag("timeout", "give up after `TIME`, such as 30s or 5m").Duration(&f.timeout)
	flags.Parsed(set.Flag("log", "log to `FILE` (default: KnightsTour.txt)"), &f.logName, files.ParseOutput)
	f.drawings.declare(set, "draw the last tour in `FILE`: .svg, .png, or .gif for an animation")
	declareMatrix(set, &f.matrixName)
	declareChart(set, &f.chartName, "plot the lengths of the random walks in `FILE`: .svg or .png")
	set.Flag("runs", "table the success rate and iterations of `K` searches, and log nothing").Int(&f.runs, 1, 1e9)
	declareJSON(set, &f.json)
	declareJobs(set, &search.Jobs)
	f.declareForceAndQuietAs(set, "replace an earlier log and drawings")
}

// parseStart relies on --size having been read, which is declared before --start.
func (f *tourFlags) parseStart(text string) (*knight.Square, error) {
	start, err := knight.ParseSquare(text)
	if err != nil {
		return nil, err
	}
	board := f.search.Board
	if start.X >= board.Width || start.Y >= board.Height {
		return nil, fmt.Errorf("%v is off the %v board", start, board)
	}
	return &start, nil
}

func (f *tourFlags) Run(ctx context.Context, _ []string) error {
	if err := f.check(); err != nil {
		return err
	}
	limitCores(f.search.Jobs)
	if f.wantsTable() {
		return f.tableRuns(ctx)
	}
	if f.search.Hopeless() {
		const format = "a random search is hopeless on %v, where hardly any walk completes; " +
			"use --method tiled or warnsdorff"
		console.Warn(format, f.search.Board)
		if f.timeout == 0 && f.search.MaxIterations == 0 {
			f.timeout = hopelessTimeout
		}
	}
	log, err := f.openLog()
	if err != nil {
		return err
	}
	f.seed.pickIfMissing(f.reporter)

	// A search that stops early may have found something, so that is reported too.
	found, searchErr := f.runSearch(ctx, log)
	if f.search.MinMoves != 0 && found.Method != knight.MethodRandom {
		warnIgnored("--min-moves", "only --method random logs walks that are not complete")
	}
	reportErr := f.report(found)
	if errors.Is(searchErr, context.Canceled) {
		return searchErr
	}
	var drawErr, chartErr error
	if found.last.Squares != nil {
		drawErr = f.drawings.write(&f.guard, func() *draw.Scene { return draw.Tour(found.last) })
	}
	if f.chartName != "" && found.Iterations > 0 {
		chartErr = writeScene(&f.guard, f.chartName, draw.WalkLengths(f.search.Board, found.Summary))
	}
	return cmp.Or(searchErr, reportErr, drawErr, chartErr)
}

func (f *tourFlags) wantsTable() bool { return f.runs > 0 || f.search.Method == allMethods }

// check refuses all that can be refused before the log is touched.
func (f *tourFlags) check() error {
	method := f.search.Method
	outputs := append(f.drawings.files(), given(f.matrixName, f.chartName)...)
	switch {
	case f.search.Mix > 0 && method != "" && method != knight.MethodTiled && method != allMethods:
		return failure.Usagef("--mix applies only to --method tiled")
	case f.wantsTable() && (len(outputs) > 0 || f.logName != "" && f.logName != files.Stdio):
		return failure.Usagef("--log, --draw, --matrix and --chart show one search, " +
			"so they cannot go with --runs or --method all")
	case f.json && f.matrixName == files.Stdio:
		return errMatrixAndJSON()
	case f.chartName != "" && (f.search.Mix > 0 || method != "" && method != knight.MethodRandom):
		return failure.Usagef("--chart plots random walks, so it applies only to --method random")
	}
	if f.chartName != "" {
		f.search.Method = knight.MethodRandom
	}
	f.logName = cmp.Or(f.logName, "KnightsTour.txt")
	if err := f.drawings.check(); err != nil {
		return err
	}
	if f.logName != files.Stdio || f.matrixName != files.Stdio {
		if err := files.CheckDistinct(append(slices.Clone(outputs), f.logName)...); err != nil {
			return err
		}
	}
	err := f.search.Check()
	if errors.Is(err, knight.ErrNoTour) {
		return failure.WithHint(err, "choose another --size or --start, or leave out --closed")
	}
	if err != nil {
		return err
	}
	return f.guard.CheckOutputs(outputs...)
}

// A tourResult is what a search has found, whether or not it reached its goal.
type tourResult struct {
	knight.Summary
	last    knight.Walk // the last tour that meets the goal; zero if there is none
	logged  int
	elapsed time.Duration
}

func (f *tourFlags) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, f.timeout)
}

// runSearch also closes the log, and writes the matrices.
func (f *tourFlags) runSearch(ctx context.Context, log *tourLog) (tourResult, error) {
	ctx, cancel := f.withTimeout(ctx)
	defer cancel()
	search := f.search
	search.Seed = seed.Number(f.seed.text)
	search.Progress = func(sofar knight.Summary) {
		const format = "%d walks, %d logged, %d of %d complete"
		f.reporter.Progress(format, sofar.Iterations, log.lines, sofar.Tours, max(search.Tours, 1))
	}

	var found tourResult
	matrices := newMatrixFile(&f.guard, f.matrixName)
	defer matrices.output.Discard()
	record := func(walk knight.Walk) error {
		if err := log.add(walk); err != nil {
			return err
		}
		if !walk.Complete() || (search.Closed && !walk.Closed()) {
			return nil
		}
		found.last = walk
		return matrices.add(walk)
	}
	began := time.Now()
	searchErr := shutdown.Gracefully(func() (err error) {
		found.Summary, err = search.Run(ctx, record)
		return err
	})
	found.elapsed = time.Since(began)
	found.logged = log.lines
	closeErr := log.close()
	if searchErr == nil || gaveUp(searchErr) {
		closeErr = cmp.Or(closeErr, matrices.commit())
	}
	return found, cmp.Or(f.explainGivingUp(searchErr), closeErr)
}

func gaveUp(err error) bool {
	return errors.Is(err, knight.ErrGaveUp) || errors.Is(err, context.DeadlineExceeded)
}

func (f *tourFlags) explainGivingUp(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w after %v", knight.ErrGaveUp, f.timeout)
	}
	if errors.Is(err, knight.ErrGaveUp) {
		const hint = "such a tour does exist: raise --timeout or --max-iterations, " +
			"or use --method tiled, which never fails"
		return failure.WithHint(err, hint)
	}
	return err
}
