package flags_test

import (
	"context"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/knight"
)

// sample is a command with a flag of each kind.
type sample struct {
	jobs     int
	size     knight.Board
	limit    int64
	share    float64
	timeout  time.Duration
	method   string
	seed     string
	ask      bool
	draw     []string
	force    bool
	quiet    bool
	operands []string
}

const usualLimit = 100

func (s *sample) Declare(set *flags.Set) {
	set.Operands(0, 2)
	set.Flag("jobs", "").Short("j").Int(&s.jobs, 1, 1000)
	set.Flag("size", "").SizeWithin(&s.size, &s.limit)
	set.Flag("limit", "").ReadFirst().Int64(&s.limit, 1, 1e12)
	set.Flag("share", "").Positive(&s.share, 1)
	set.Flag("timeout", "").Duration(&s.timeout)
	flags.OneOf(set.Flag("method", ""), &s.method, "fast", "slow")
	set.Flag("seed", "").Short("s").OptionalText(&s.seed, &s.ask)
	set.Flag("draw", "").Texts(&s.draw)
	set.Flag("force", "").Short("f").Toggle(&s.force)
	set.Flag("quiet", "").Short("q").Toggle(&s.quiet)
	set.Exclusive(&s.share, &s.timeout)
}

func (s *sample) Run(_ context.Context, operands []string) error {
	s.operands = append(s.operands, operands...)
	return nil
}

func parse(line string) (sample, error) {
	got := sample{limit: usualLimit}
	app := &cli.App{
		Name:     "demo",
		HelpName: "demo",
		Commands: []*cli.Command{flags.Bind(&got, &cli.Command{Name: "work"})},
	}
	args, err := flags.Reorder(app, strings.Fields(line))
	if err == nil {
		err = app.Run(args)
	}
	return got, err
}

func TestFieldsAreFilled(t *testing.T) {
	tests := map[string]sample{
		"work":                       {},
		"work a -f b":                {force: true, operands: []string{"a", "b"}},
		"--jobs 3 work":              {jobs: 3},
		"work -qf":                   {quiet: true, force: true},
		"-qfs x work a":              {quiet: true, force: true, seed: "x", operands: []string{"a"}},
		"work -fj4":                  {force: true, jobs: 4},
		"work -fs=qf":                {force: true, seed: "qf"},
		"work -s -qf":                {seed: "-qf"},
		"work -seed 42 -force":       {force: true, seed: "42"},
		"work -j4":                   {jobs: 4},
		"work --jobs 010":            {jobs: 10},
		"work --jobs=5e2":            {jobs: 500},
		"work -j 2 --jobs 2":         {jobs: 2},
		"work --force=false":         {},
		"work -- -f":                 {operands: []string{"-f"}},
		"work - -1":                  {operands: []string{"-", "-1"}},
		"work --size 8":              {size: knight.Board{Width: 8, Height: 8}},
		"work --size 3×10":           {size: knight.Board{Width: 3, Height: 10}},
		"work --size 20 --limit 400": {size: knight.Board{Width: 20, Height: 20}, limit: 400},
		"work --share 0.5":           {share: 0.5},
		"work --timeout 1.5":         {timeout: 1500 * time.Millisecond},
		"work --timeout 2m":          {timeout: 2 * time.Minute},
		"work --method FAST":         {method: "fast"},
		"work --seed -1":             {seed: "-1"},
		"work --seed":                {ask: true},
		"work --draw a --draw b":     {draw: []string{"a", "b"}},
	}
	for line, want := range tests {
		if want.limit == 0 {
			want.limit = usualLimit
		}
		got, err := parse(line)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", line, got, err, want)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	tests := map[string]string{
		"work a b c":                 `unexpected argument "c"`,
		"work --sede 1":              "unknown flag --sede; did you mean --seed?",
		"work -sede 1":               "unknown flag -sede; did you mean --seed?",
		"work -qx":                   "unknown flag -qx",
		"work -qj":                   "-j needs a value that is not empty",
		"work --verbose":             "unknown flag --verbose",
		"work --jobs":                "--jobs needs a value that is not empty",
		"work --seed=":               "--seed needs a value that is not empty",
		"work --force=maybe":         "--force takes no value",
		"work --jobs 1 -j 2":         "-j is given twice",
		"work --jobs 0":              `--jobs takes a whole number from 1 to 1000, not "0"`,
		"work --jobs 1.5":            `--jobs takes a whole number from 1 to 1000, not "1.5"`,
		"work --jobs 0x1p4":          `--jobs takes a whole number from 1 to 1000, not "0x1p4"`,
		"work --size 8x":             `--size takes N or WxH, such as 8 or 640x480, not "8x"`,
		"work --size 11":             "--size 11 is over the limit of 100 in all",
		"work --size 4294967296":     "--size 4294967296 is over the limit of 100 in all",
		"work --share NaN":           `--share takes a number above 0 and at most 1, not "NaN"`,
		"work --timeout 0":           `--timeout takes a time such as 30s or 5m, not "0"`,
		"work --method %d":           `--method is fast or slow, not "%d"`,
		"work --timeout 1 --share 1": "--share and --timeout cannot be used together",
	}
	for line, want := range tests {
		_, err := parse(line)
		if err == nil || err.Error() != want {
			t.Errorf("%s: got the error %v, want %s", line, err, want)
		}
		if failure.Status(err) != failure.StatusUsage || !strings.Contains(failure.Hint(err), "'demo work --help'") {
			t.Errorf("%s: got status %d and the hint %q", line, failure.Status(err), failure.Hint(err))
		}
	}
}
