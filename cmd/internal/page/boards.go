package page

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/internal/english"
	"example.com/scramble/knight"
	"example.com/scramble/queens"
)

const (
	maxTourSide   = 256
	maxQueensSide = 32
	maxWalks      = 100_000_000
	maxLogBytes   = 8 << 20
)

// A film is a drawing with steps, for the page's player.
type film struct {
	SVG      string   `json:"svg"`
	Steps    int      `json:"steps"`
	Counters []string `json:"counters"` // one for each step
	Summary  string   `json:"summary"`
	Detail   string   `json:"detail,omitempty"` // stands under the drawing
	Seed     string   `json:"seed"`
	Failed   bool     `json:"failed"`
	Log      string   `json:"log,omitempty"`
	Tour     string   `json:"tour,omitempty"` // the one that is drawn, as a line of a log

	Places   []draw.Point     `json:"places,omitempty"` // of the knight in the drawing, one for each step
	Square   float64          `json:"square,omitempty"` // the side of one in the drawing
	Board    *draw.BoardPlace `json:"board,omitempty"`
	FitsOnly string           `json:"fitsOnly,omitempty"` // the one size of picture that the tour can scramble
}

func newFilm(scene *draw.Scene, seedText, summary string) film {
	return film{
		SVG:      string(scene.SteppedSVG()),
		Steps:    scene.Steps,
		Counters: scene.Counters,
		Summary:  summary,
		Seed:     seedText,
		Places:   scene.Places,
		Square:   scene.Square,
		Board:    scene.Board,
	}
}

// tourFilm offers a complete tour as a key.
func tourFilm(walk knight.Walk, seedText, summary string) film {
	result := newFilm(draw.Tour(walk), seedText, summary)
	if !walk.Complete() {
		result.Failed = true
		return result
	}
	result.Tour = string(knight.AppendLine(nil, walk)) + "\r\n"
	if walk.Board.Width != walk.Board.Height { // It cannot scramble blocks.
		result.FitsOnly = walk.Board.String()
	}
	return result
}

// everyMoment returns a function that passes a count on to Progress, five times a second at most.
func (f Form) everyMoment(noun string) func(count int64) {
	last := time.Now()
	return func(count int64) {
		if f.Progress != nil && time.Since(last) > 200*time.Millisecond {
			last = time.Now()
			f.Progress(english.Count(count, noun))
		}
	}
}

// side reads a field that holds the length of a board's side.
func (f Form) side(name string, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(f.Fields[name]))
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("the %s must be a whole number from 1 to %d; the command takes larger boards", name, most)
	}
	return n, nil
}

// searchSeed returns the form's seed, or makes one up if it has none.
func (f Form) searchSeed() string {
	if text := f.Fields["seed"]; text != "" {
		return text
	}
	return seed.Pick()
}

func readSearch(f Form, seedText string) (knight.Search, error) {
	width, err := f.side("width", maxTourSide)
	if err != nil {
		return knight.Search{}, err
	}
	height, err := f.side("height", maxTourSide)
	if err != nil {
		return knight.Search{}, err
	}
	search := knight.Search{
		Goal: knight.Goal{
			Board:  knight.Board{Width: width, Height: height},
			Closed: f.Fields["closed"] != "",
		},
		Method:        knight.Method(f.Fields["method"]),
		Seed:          seed.Number(seedText),
		MaxIterations: maxWalks,
	}
	if name := strings.TrimSpace(f.Fields["start"]); name != "" && !strings.EqualFold(name, "any") {
		start, err := knight.ParseSquare(name)
		if err != nil {
			return knight.Search{}, briefly(err, "or leave the start empty")
		}
		search.Start = &start
	}
	return search, nil
}

// methodNames are those on the screen.
var methodNames = map[knight.Method]string{
	knight.MethodWarnsdorff: "Warnsdorff's rule",
	knight.MethodRandom:     "Random walks",
	knight.MethodBacktrack:  "Backtracking",
	knight.MethodTiled:      "Tiled",
}

// adviceOn names the setting that keeps a goal from being met.
func adviceOn(goal knight.Goal) string {
	anyTour, anyStart := knight.Goal{Board: goal.Board}, knight.Goal{Board: goal.Board, Closed: goal.Closed}
	switch {
	case anyTour.Check() != nil:
		return "choose a size from 5×5 up"
	case anyStart.Check() != nil:
		return "untick “A closed tour”, or choose another size"
	case goal.Check() != nil:
		return "choose another “Start square”, or leave that empty"
	}
	return "choose a “Method” from the list"
}

func findTour(ctx context.Context, f Form) (Reply, error) {
	seedText := f.searchSeed()
	search, err := readSearch(f, seedText)
	if err != nil {
		return Reply{}, err
	}
	if err := search.Check(); err != nil {
		return Reply{}, briefly(err, adviceOn(search.Goal))
	}
	if search.Hopeless() {
		const format = "“Random walks” is hopeless on %v, where hardly any walk completes; choose “Warnsdorff's rule”"
		return Reply{}, fmt.Errorf(format, search.Board)
	}
	tell := f.everyMoment("iteration")
	search.Progress = func(sofar knight.Summary) { tell(sofar.Iterations) }

	// A random search logs its long walks too. The last of the longest is its tour.
	var log []byte
	var best knight.Walk
	total, err := search.Run(ctx, func(walk knight.Walk) error {
		if len(walk.Squares) >= len(best.Squares) {
			best = walk
		}
		log = knight.AppendLine(log, walk)
		log = append(log, "\r\n"...)
		if len(log) > maxLogBytes {
			return knight.ErrGaveUp
		}
		return nil
	})
	iterations := english.Count(total.Iterations, "iteration")
	if errors.Is(err, knight.ErrGaveUp) || errors.Is(err, context.DeadlineExceeded) {
		const format = "gave up after %s; such a tour does exist, and “Tiled” always finds one"
		refusal := &Refusal{Message: fmt.Sprintf(format, iterations)}
		if best.Squares != nil {
			summary := fmt.Sprintf("Gave up, with seed %s. This is the longest walk in the log.", seedText)
			longest := newFilm(draw.Tour(best), seedText, summary)
			longest.Log, longest.Failed = string(log), true
			refusal.Film = &longest
		}
		return Reply{}, refusal
	}
	if err != nil {
		return Reply{}, err
	}

	summary := fmt.Sprintf("Found by “%s” in %s, with seed %s.", methodNames[total.Method], iterations, seedText)
	result := tourFilm(best, seedText, summary)
	result.Log = string(log)
	return Reply{Value: result}, nil
}

func solveQueens(ctx context.Context, f Form) (Reply, error) {
	size, err := f.side("size", maxQueensSide)
	if err != nil {
		return Reply{}, err
	}
	var recording draw.Recording
	var taken int64
	tell := f.everyMoment("step")
	solver := queens.Solver{Size: size, Method: queens.Method(f.Fields["method"])}
	solver.Observe = func(step queens.Step, placement queens.Placement) {
		recording.Observe(step, placement)
		taken++
		if taken%1024 == 0 { // Reading the clock takes longer than a step.
			tell(taken)
		}
	}
	seedText := f.searchSeed()
	result, err := solver.Solve(ctx, seed.Rand(seedText, 0))
	if errors.Is(err, queens.ErrNoSolution) {
		return Reply{}, fmt.Errorf("%w; choose 4 queens or more", err)
	}
	if err != nil {
		return Reply{}, err
	}

	outcome := "Solved"
	if result.Conflicts > 0 {
		outcome = "Gave up"
	}
	steps := english.Count(result.Steps, "step")
	placement := strings.ReplaceAll(result.Placement.String(), ",", ", ")
	summary := fmt.Sprintf("%s after %s, with seed %s.", outcome, steps, seedText)
	switch {
	case result.Conflicts > 0 && result.Method == queens.MinConflicts:
		summary += " Try another seed."
	case result.Conflicts > 0:
		summary += " Try “Min-conflicts”."
	}
	search := newFilm(recording.Animation(result), seedText, summary)
	search.Failed = result.Conflicts > 0
	search.Detail = fmt.Sprintf("Placement: %s.", placement)
	switch moves, shown := recording.Moves(), recording.MovesShown(); {
	case shown < moves:
		search.Detail += fmt.Sprintf(" Of the %d moves that changed the board, %d can be played.", moves, shown)
	case int64(moves) != result.Steps:
		search.Detail += fmt.Sprintf(" Only the %s that changed the board can be played.", english.Count(moves, "move"))
	}
	return Reply{Value: search}, nil
}
