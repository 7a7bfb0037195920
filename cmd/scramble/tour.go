package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/knight"
)

const (
	maxTourSquares  = 100_000_000
	hopelessTimeout = 10 * time.Second
)

func tourCommand() *cli.Command {
	return &cli.Command{
		Name:      "tour",
		Usage:     "search for knight's tours and log them to KnightsTour.txt",
		UsageText: "scramble tour [flags]",
		Description: `With no flags, makes random walks on 8×8 until one visits all 64 squares, and logs
each that visits 60. The lines go to the log and to stdout.

Examples:
  scramble tour --seed 1 --draw tour.svg
  scramble tour --size 256 --mix 4 --draw tour.png
  scramble tour --method warnsdorff --tours 1024    a key for encrypt --tour
  scramble tour --size 3x10 --closed --start b2 --json`,
		Flags: []cli.Flag{
			option("size", "the board, `N` or WxH, of up to 100 million squares (default: 8)"),
			option("method", "`M` is random, warnsdorff, backtrack or tiled (default: random up to 8×8, then tiled)"),
			option("seed", "any `TEXT`; the same seed gives the same log (default: picked and shown)", "s"),
			option("start", "start on `SQUARE`, such as a1 (default: random)"),
			toggle("closed", "end a knight's move from the start"),
			option("tours", "go on until `K` tours are complete (default: 1)"),
			option("min-moves", "log random walks of at least `N` squares (default: all but 4)"),
			option("mix", "blur a tiled tour's pattern with `N` passes of swaps"),
			option("max-iterations", "give up after `N` walks"),
			option("timeout", "give up after `TIME`, such as 30s or 5m"),
			option("log", "log to `FILE` (default: KnightsTour.txt)"),
			drawFlag("draw the last tour in `FILE`: .svg, .png, or .gif for an animation"),
			jsonFlag(), jobsFlag(), toggle("force", "replace an earlier log and drawings", "f"), quietFlag(),
		},
		Action:      action(0, 0, tour),
		Subcommands: []*cli.Command{tourCheckCommand(), tourCountCommand()},
	}
}

func (c *call) tourSearch() knight.Search {
	s := knight.Search{
		Goal:          knight.Goal{Board: c.board(), Closed: c.Bool("closed")},
		Method:        knight.Method(c.choice("method", "random", "warnsdorff", "backtrack", "tiled")),
		Tours:         c.number("tours", 1, 1e9),
		Mix:           c.number("mix", 0, 100),
		MaxIterations: c.count("max-iterations", 1, 1e18),
		Jobs:          c.jobs(),
	}
	s.MinMoves = c.number("min-moves", 1, s.Board.Area())
	if s.Mix > 0 && s.Method != "" && s.Method != knight.MethodTiled {
		c.complain("--mix applies only to --method tiled")
	}
	if c.IsSet("start") {
		start, err := knight.ParseSquare(c.String("start"))
		if s.Start = &start; err != nil {
			c.complain("--start: %v", err)
		} else if start.X >= s.Board.Width || start.Y >= s.Board.Height {
			c.complain("--start: %v is off the %v board", start, s.Board)
		}
	}
	return s
}

func (c *call) board() knight.Board {
	return cmp.Or(c.size("size", maxTourSquares), knight.Board{Width: 8, Height: 8})
}

func (c *call) timeout() time.Duration {
	text := c.String("timeout")
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if c.IsSet("timeout") && (err != nil || d <= 0) {
		c.complain("--timeout takes a time such as 30s or 5m, not %q", c.String("timeout"))
	}
	return d
}

// searchSeed returns the seed of a search. One that it picks it shows, so that the run can be repeated.
func (c *call) searchSeed() string {
	if c.IsSet("seed") {
		return c.String("seed")
	}
	picked := seed.Pick()
	c.say("seed: %s", picked)
	return picked
}

func tour(c *call) error {
	search, timeout, drawings, logName := c.tourSearch(), c.timeout(), c.drawings(), cmp.Or(c.String("log"), "KnightsTour.txt")
	if slices.Contains(drawings, logName) {
		c.complain("--log and --draw both name %s", logName)
	}
	if err := cmp.Or(c.err, search.Check(), c.mayWriteAll(drawings...)); errors.Is(err, knight.ErrNoTour) {
		return withHint(err, "choose another --size or --start, or leave out --closed")
	} else if err != nil {
		return err
	}
	if b := search.Board; search.Method == knight.MethodRandom && (b.Area() > 64 || max(b.Width, b.Height) > 16) {
		if timeout == 0 && search.MaxIterations == 0 {
			timeout = hopelessTimeout
		}
		warn("a random search is hopeless on %v, where hardly any walk completes; use --method tiled or warnsdorff", b)
	}
	log, err := c.openTourLog(logName, search.Board)
	if err != nil {
		return err
	}
	seedText, ctx, began := c.searchSeed(), c.Context.Context, time.Now()
	if timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	search.Seed = seed.Number(seedText)
	if !c.Bool("quiet") {
		search.Progress = func(s knight.Summary) {
			screen.progress("%d walks, %d logged, %d of %d complete", s.Iterations, log.lines, s.Tours, max(search.Tours, 1))
		}
	}
	var last knight.Walk
	graceful.Store(true)
	total, err := search.Run(ctx, func(w knight.Walk) error {
		if w.Complete() && (w.Closed() || !search.Closed) {
			last = w
		}
		return log.add(w)
	})
	graceful.Store(false)
	err = cmp.Or(err, log.close())

	if logName == stdio {
		logName = "all"
	}
	c.say("found %s of %v by %s in %s (%.2f s); %s in %s", english.Count(total.Tours, "tour"), search.Board, total.Method,
		english.Count(total.Iterations, "iteration"), time.Since(began).Seconds(), english.Count(log.lines, "line"), logName)
	if total.Method == knight.MethodRandom && total.Iterations > 0 && isTerminal(os.Stderr) && !c.Bool("quiet") {
		screen.print(distribution(total, search.Board.Area()))
	}
	if c.Bool("json") {
		err = cmp.Or(err, printJSON(tourJSON(search, seedText, total, last, log.lines)))
	}
	if len(drawings) > 0 && last.Squares != nil && !errors.Is(err, context.Canceled) {
		scene := draw.Tour(last)
		for _, name := range drawings {
			err = cmp.Or(err, c.writeScene(name, scene))
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w after %v", knight.ErrGaveUp, timeout)
	}
	if errors.Is(err, knight.ErrGaveUp) {
		return withHint(err, "such a tour does exist: raise --timeout or --max-iterations, or use --method tiled, which never fails")
	}
	return err
}

// squaresJSON writes a walk as [[x, y], …] without a slice for every square.
func squaresJSON(w knight.Walk) json.RawMessage {
	if w.Squares == nil {
		return nil
	}
	out := []byte{'['}
	for _, index := range w.Squares {
		s := w.Board.Square(index)
		out = append(strconv.AppendInt(append(out, '['), int64(s.X), 10), ',')
		out = append(strconv.AppendInt(out, int64(s.Y), 10), ']', ',')
	}
	return append(out[:len(out)-1], ']')
}

func tourJSON(s knight.Search, seed string, total knight.Summary, last knight.Walk, logged int) map[string]any {
	return map[string]any{
		"width": s.Board.Width, "height": s.Board.Height, "method": total.Method, "seed": seed, "iterations": total.Iterations,
		"tours": total.Tours, "logged": logged, "lengths": total.Lengths, "tour": squaresJSON(last), "closed": last.Closed(),
	}
}

// distribution charts the lengths of the walks in up to 16 ranges, and the tours apart.
func distribution(total knight.Summary, area int) string {
	lengths := slices.Sorted(maps.Keys(total.Lengths))
	width, counts, squares := (min(lengths[len(lengths)-1], area-1)+16)/16, map[int]int64{}, 0.0
	for length, n := range total.Lengths {
		if squares += float64(length) * float64(n); length < area {
			counts[length/width] += n
		}
	}
	rows, most := [][]string{{"squares", "walks"}}, slices.Max(append(slices.Collect(maps.Values(counts)), 1))
	for _, i := range slices.Sorted(maps.Keys(counts)) {
		label := fmt.Sprintf("%d–%d", i*width, min((i+1)*width, area)-1)
		if width == 1 {
			label = strconv.Itoa(i)
		}
		rows = append(rows, []string{label, fmt.Sprint(counts[i]), bar(float64(counts[i])/float64(most), 40)})
	}
	rows = append(rows, []string{strconv.Itoa(area), fmt.Sprint(total.Lengths[area])}, []string{"mean", fmt.Sprintf("%.2f", squares/float64(total.Iterations))})
	return table(rows)
}
