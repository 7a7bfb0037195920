package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"strconv"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/cmd/internal/npy"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
)

func permutationCommand() *cli.Command {
	return flags.Bind(new(permutationFlags), &cli.Command{
		Name:      "permutation",
		Usage:     "export the permutation for MATLAB or Python",
		UsageText: "scramble permutation --size WxH -o FILE [flags]",
		Description: `Writes p, such that out[i] = in[p[i]] with pixels numbered row by row: one index
to a line in .csv, or a vector of int32 in .npy. encrypt gives each picture a key of its
own, so it needs --scheme default to match.

Examples:
  scramble permutation --size 256x256 --seed 42 -o p.npy
  scramble permutation --size 256x256 --seed 42 --scheme blocks --one-based -o p.csv
  scramble permutation --size 256x256 --tour mine.txt -o p.npy`,
	})
}

type permutationFlags struct {
	workspace
	size      knight.Board
	output    string
	oneBased  bool
	source    keys.Source
	scheme    schemeFlags
	maxPixels int64
}

func (f *permutationFlags) Declare(set *flags.Set) {
	set.Flag("size", "the image's size, `WxH`").SizeWithin(&f.size, &f.maxPixels)
	declareOutput(set, &f.output, "write to `FILE`, .csv or .npy, or as CSV to stdout for -")
	set.Flag("one-based", "count from 1, as MATLAB does").Toggle(&f.oneBased)
	declareSeed(set, &f.source)
	f.declareTour(set, &f.source)
	f.scheme.declare(set)
	declareMaxPixels(set, &f.maxPixels)
	f.declareForceAndQuiet(set)
}

func (f *permutationFlags) Run(context.Context, []string) error {
	scheme, err := f.scheme.parse()
	if err != nil {
		return err
	}
	if err := f.check(scheme); err != nil {
		return err
	}
	key, err := f.source.Key(&f.guard, nil)
	if err != nil {
		return err
	}
	asked := scheme
	scheme, err = key.Fit(asked, f.size.Width, f.size.Height)
	if err != nil {
		return err
	}
	for _, option := range asked.IgnoredBy(scheme) {
		warnIgnored(option, "no stage of this scheme reads it")
	}
	plan, err := permute.NewPlan(key, scheme, f.size.Width, f.size.Height)
	if err != nil {
		return err
	}
	indexes, err := plan.Indexes()
	if err != nil {
		return err
	}
	// The permutation does all that the key does, so it is as private as the key's file.
	write := func(w io.Writer) error { return f.writeIndexes(w, indexes) }
	if err := f.guard.Write(f.output, write, f.source.SeedFile, f.source.TourFile); err != nil {
		return err
	}
	f.reporter.Say("wrote the permutation of %v pixels to %s (%v)", f.size, files.OutputName(f.output), scheme)
	return nil
}

func (f *permutationFlags) check(scheme permute.Scheme) error {
	extension := files.Extension(f.output)
	switch {
	case f.size == knight.Board{} || f.output == "":
		return failure.Usagef("--size WxH and -o FILE are both needed")
	case f.output != files.Stdio && extension != ".csv" && extension != ".npy":
		return failure.Usagef("the permutation is written as .csv or .npy, not %q", f.output)
	case scheme.Alone():
		const format = "the scheme %v does not move single pixels, so it has no such permutation; choose from %s"
		return failure.Usagef(format, scheme, stagesThatOnlyMovePixels())
	case scheme.PerChannel():
		return failure.Usagef("per-channel takes pixels apart, so it is not one permutation of them; leave it out")
	case scheme.ChangesValues():
		const format = "the scheme %v changes the values of pixels, so it is not a permutation; leave out %s"
		return failure.Usagef(format, scheme, stagesThatChangeValues())
	}
	return f.guard.CheckOutputs(f.output)
}

func (f *permutationFlags) writeIndexes(w io.Writer, indexes []int32) error {
	out := bufio.NewWriterSize(w, 1<<16) // It keeps its first error for Flush.
	isNPY := files.Extension(f.output) == ".npy"
	if isNPY {
		_, _ = out.Write(npy.VectorHeader(len(indexes)))
	}
	for _, index := range indexes {
		if f.oneBased {
			index++
		}
		if isNPY {
			_, _ = out.Write(binary.LittleEndian.AppendUint32(out.AvailableBuffer(), uint32(index)))
		} else {
			digits := strconv.AppendInt(out.AvailableBuffer(), int64(index), 10)
			_, _ = out.Write(append(digits, '\n'))
		}
	}
	return out.Flush()
}
