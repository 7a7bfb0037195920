package main

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/permute"
)

func permutationCommand() *cli.Command {
	return &cli.Command{
		Name:      "permutation",
		Usage:     "export the permutation for MATLAB or Python",
		UsageText: "scramble permutation --size WxH -o FILE [flags]",
		Description: `Writes p, such that out[i] = in[p[i]] with pixels numbered row by row: one index
to a line in .csv, or a vector of int32 in .npy.

Examples:
  scramble permutation --size 256x256 --seed 42 -o p.npy
  scramble permutation --size 256x256 --seed 42 --scheme blocks --one-based -o p.csv`,
		Flags: slices.Concat([]cli.Flag{
			option("size", "the image's size, `WxH`"), outputFlag("write to `FILE`, .csv or .npy, or as CSV to stdout for -"),
			toggle("one-based", "count from 1, as MATLAB does"),
		}, seedFlags(), schemeFlags(), []cli.Flag{maxPixelsFlag(), forceFlag(), quietFlag()}),
		Action: action(0, 0, exportPermutation),
	}
}

func exportPermutation(c *call) error {
	size, scheme, name := c.size("size", c.maxPixels()), c.scheme(), c.String("output")
	switch {
	case !c.IsSet("size") || name == "":
		c.complain("--size WxH and -o FILE are both needed")
	case name != stdio && extension(name) != ".csv" && extension(name) != ".npy":
		c.complain("the permutation is written as .csv or .npy, not %q", name)
	case scheme.ChangesValues():
		c.complain("the scheme %v changes the values of pixels, so it is not a permutation; leave out tiles, xor and diffuse", scheme)
	}
	if err := cmp.Or(c.err, c.mayWrite(name)); err != nil {
		return err
	}
	key, err := c.key(false)
	if err != nil {
		return err
	}
	plan, err := permute.NewPlan(key, scheme, size.Width, size.Height)
	if err != nil {
		return err
	}
	indexes, err := plan.Indexes()
	if err != nil {
		return err
	}
	base := int32(0)
	if c.Bool("one-based") {
		base = 1
	}
	err = c.write(name, func(w io.Writer) error { return writeIndexes(w, indexes, base, extension(name) == ".npy") })
	if err == nil {
		c.say("wrote the permutation of %v pixels to %s (%v)", size, name, scheme)
	}
	return err
}

func writeIndexes(w io.Writer, indexes []int32, base int32, npy bool) error {
	out := bufio.NewWriterSize(w, 1<<16) // it keeps its first error for Flush
	if npy {
		// NPY 1.0: a magic string, a length, and a dictionary padded to 64 bytes.
		header := fmt.Sprintf("{'descr': '<i4', 'fortran_order': False, 'shape': (%d,), }", len(indexes))
		header += strings.Repeat(" ", 63-(10+len(header))%64) + "\n"
		_, _ = out.Write(append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...))
	}
	for _, i := range indexes {
		if npy {
			_, _ = out.Write(binary.LittleEndian.AppendUint32(out.AvailableBuffer(), uint32(i+base)))
		} else {
			_, _ = out.Write(append(strconv.AppendInt(out.AvailableBuffer(), int64(i+base), 10), '\n'))
		}
	}
	return out.Flush()
}
