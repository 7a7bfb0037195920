package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
)

// A call is one run of a command. Its methods that read a flag return a zero
// for a bad value and keep the first complaint in err, to be checked once.
type call struct {
	*cli.Context
	given []string // the flags' names
	err   error

	mu     sync.Mutex
	inputs []fs.FileInfo
}

// action runs a command that takes from least to most operands.
func action(least, most int, run func(*call) error) cli.ActionFunc {
	return func(ctx *cli.Context) error {
		c := &call{Context: ctx, given: ctx.LocalFlagNames()}
		if c.NArg() < least {
			return c.usagef("an argument is missing: %s", strings.SplitN(c.Command.UsageText, "\n", 2)[0])
		} else if c.NArg() > most {
			return c.usagef("unexpected argument %q", c.Args().Get(most))
		}
		return run(c)
	}
}

const many = math.MaxInt

// IsSet replaces urfave/cli's, which runs a regular expression for every flag.
func (c *call) IsSet(name string) bool { return slices.Contains(c.given, name) }

func (c *call) usagef(format string, args ...any) error {
	return usagef(strings.Fields(c.Command.HelpName)[1:], format, args...)
}

func (c *call) complain(format string, args ...any) { c.err = cmp.Or(c.err, c.usagef(format, args...)) }

// exclusive complains if the first flag is given with any of the others.
func (c *call) exclusive(first string, others ...string) {
	for _, other := range others {
		if c.IsSet(first) && c.IsSet(other) {
			c.complain("--%s and --%s cannot be used together", first, other)
		}
	}
}

// option declares a flag with a value. All are text, because urfave/cli reads
// the number 010 as 8. A word in backquotes names the value.
func option(name, usage string, aliases ...string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Aliases: aliases, TakesFile: strings.Contains(usage, "`FILE") || strings.Contains(usage, "`DIR")}
}

func toggle(name, usage string, aliases ...string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Aliases: aliases, DisableDefaultText: true}
}

func outputFlag(usage string) cli.Flag { return option("output", usage, "o") }
func forceFlag() cli.Flag              { return toggle("force", "replace files that exist", "f") }
func quietFlag() cli.Flag              { return toggle("quiet", "print only errors and warnings", "q") }
func jsonFlag() cli.Flag               { return toggle("json", "print one JSON object") }
func jobsFlag() cli.Flag               { return option("jobs", "use `N` cores (default: all)", "j") }

func maxPixelsFlag() cli.Flag {
	return option("max-pixels", "refuse an image of more than `N` pixels over all frames (default: 500000000)")
}

func imageFlags() []cli.Flag {
	return []cli.Flag{option("frame", "take only frame or page `N`, from 1"), maxPixelsFlag()}
}

func schemeFlags() []cli.Flag {
	return []cli.Flag{
		option("scheme", "comma-separated `LIST` of the stages blocks, grid, board, queens, tiles, xor and diffuse (default: queens,blocks,grid,queens)"),
		option("block", "use blocks of `N`×N pixels (default: 8)"),
		toggle("same-tour", "give every block the same tour, as textbooks do"),
	}
}

// count reads a whole number, in decimal or as in 5e8.
func (c *call) count(name string, least, most int64) int64 {
	if !c.IsSet(name) {
		return 0
	}
	text := strings.TrimSpace(c.String(name))
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.ContainsAny(text, "xX") || n != math.Trunc(n) || n < float64(least) || n > float64(most) {
		c.complain("--%s takes a whole number from %d to %d, not %q", name, least, most, text)
		return 0
	}
	return int64(n)
}

func (c *call) number(name string, least, most int) int {
	return int(c.count(name, int64(least), int64(most)))
}

// fraction reads a number above 0.
func (c *call) fraction(name string, most float64) float64 {
	n, err := strconv.ParseFloat(c.String(name), 64)
	if c.IsSet(name) && (err != nil || !(n > 0 && n <= most)) {
		c.complain("--%s takes a number above 0 and at most %g, not %q", name, most, c.String(name))
		return 0
	}
	return n
}

func (c *call) choice(name string, choices ...string) string {
	value := strings.ToLower(c.String(name))
	if c.IsSet(name) && !slices.Contains(choices, value) {
		c.complain("--%s is one of %s, not %q", name, strings.Join(choices, ", "), c.String(name))
	}
	return value
}

// jobs also holds the whole program to that many cores.
func (c *call) jobs() int {
	n := c.number("jobs", 1, 1024)
	if n > 0 && n < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(n)
	}
	return n
}

func (c *call) frame() int { return c.number("frame", 1, 1<<30) }

func (c *call) maxPixels() int64 {
	return cmp.Or(c.count("max-pixels", 1, 1<<50), imgio.DefaultMaxPixels)
}

// size reads N or WxH, with an area of at most most.
func (c *call) size(name string, most int64) knight.Board {
	if !c.IsSet(name) {
		return knight.Board{}
	}
	first, second, two := strings.Cut(strings.NewReplacer("×", "x", "X", "x", " ", "").Replace(c.String(name)), "x")
	if !two {
		second = first
	}
	width, err1 := strconv.ParseUint(first, 10, 63)
	height, err2 := strconv.ParseUint(second, 10, 63)
	most = min(most, math.MaxInt32, math.MaxInt/8)
	switch {
	case err1 != nil || err2 != nil || width == 0 || height == 0:
		c.complain("--%s takes N or WxH, such as 8 or 640x480, not %q", name, c.String(name))
	case width > uint64(most)/height:
		c.complain("--%s %s is over the limit of %d in all", name, c.String(name), most)
	default:
		return knight.Board{Width: int(width), Height: int(height)}
	}
	return knight.Board{}
}

// scheme joins --scheme, --block and --same-tour. With none it is the zero Scheme.
func (c *call) scheme() permute.Scheme {
	var items []string
	if c.IsSet("scheme") {
		items = append(items, c.String("scheme"))
	}
	if c.IsSet("block") {
		items = append(items, fmt.Sprint("block=", c.String("block")))
	}
	if c.Bool("same-tour") {
		items = append(items, "same-tour")
	}
	if items == nil {
		return permute.Scheme{}
	}
	s, err := permute.ParseScheme(strings.Join(items, ","))
	if err != nil {
		c.complain("%v", err)
	}
	return s
}
