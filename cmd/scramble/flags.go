package main

import (
	"fmt"
	"runtime"
	"strings"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
)

// This file declares the flags that several commands share.

// A workspace is a command's files and its messages, which --force and --quiet govern.
type workspace struct {
	guard    files.Guard
	reporter console.Reporter
}

func (w *workspace) declareForceAndQuiet(set *flags.Set) {
	w.declareForceAndQuietAs(set, "replace files that exist")
}

func (w *workspace) declareForceAndQuietAs(set *flags.Set, forceUsage string) {
	set.Flag("force", forceUsage).Short("f").Toggle(&w.guard.Force)
	w.declareQuiet(set)
}

func (w *workspace) declareQuiet(set *flags.Set) {
	set.Flag("quiet", "print only errors and warnings").Short("q").Toggle(&w.reporter.Quiet)
}

func declareOutput(set *flags.Set, output *string, usage string) {
	flags.Parsed(set.Flag("output", usage).Short("o"), output, files.ParseOutput)
}

func declareOutDir(set *flags.Set, folder *string) {
	set.Flag("out-dir", "write into `DIR`").Text(folder)
}

func declareRecursive(set *flags.Set, recursive *bool) {
	set.Flag("recursive", "take the folders inside a folder too").Short("r").Toggle(recursive)
}

func declareJSON(set *flags.Set, asJSON *bool) {
	set.Flag("json", "print one JSON object").Toggle(asJSON)
}

func declareJobs(set *flags.Set, jobs *int) {
	const mostJobs = 1024
	set.Flag("jobs", "use `N` cores (default: all)").Short("j").Int(jobs, 1, mostJobs)
}

// limitCores holds the whole program to the cores of --jobs, the garbage collector too.
func limitCores(jobs int) {
	if 0 < jobs && jobs < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(jobs)
	}
}

func declareMaxPixels(set *flags.Set, maxPixels *int64) {
	*maxPixels = imgio.DefaultMaxPixels
	usage := fmt.Sprintf("refuse an image of more than `N` pixels over all frames (default: %d)", *maxPixels)
	set.Flag("max-pixels", usage).ReadFirst().Int64(maxPixels, 1, 1<<50)
}

// warnIgnored tells of a flag that was given and has no effect on this run.
func warnIgnored(flag, why string) {
	console.Warn("%s is ignored: %s", flag, why)
}

// imageFlags say how to read an image.
type imageFlags struct {
	frame     int // from 1; 0 takes all
	maxPixels int64
}

func (f *imageFlags) declare(set *flags.Set) {
	set.Flag("frame", "take only frame or page `N`, from 1").Int(&f.frame, 1, 1<<30)
	declareMaxPixels(set, &f.maxPixels)
}

// declareSeed declares the seed of a key.
func declareSeed(set *flags.Set, source *keys.Source) {
	const usage = "any `TEXT`; other users may see it in the process list " +
		"(default: $" + keys.SeedVariable + ", or a prompt)"
	set.Flag("seed", usage).Short("s").OptionalText(&source.Text, &source.Ask)
	set.Flag("seed-file", "read the seed from `FILE`, less one line ending").Text(&source.SeedFile)
	set.Exclusive(&source.Text, &source.SeedFile)
}

// declareTour declares a file of tours as the key. It follows declareSeed.
func (w *workspace) declareTour(set *flags.Set, source *keys.Source) {
	set.Flag("tour", "use the complete tours in `FILE` as the key, in place of a seed").Text(&source.TourFile)
	declareTranspose(set, &source.Tours)
	set.Exclusive(&source.TourFile, &source.Text, &source.SeedFile)
	source.Say = func(format string, args ...any) { w.reporter.Say(format, args...) } // --quiet is read later.
}

func declareTranspose(set *flags.Set, reader *knight.LogReader) {
	set.Flag("transpose", "read a tour's pairs as (row, column), and not as (x, y)").Toggle(&reader.Transpose)
}

// searchSeed is the seed of a search, which is no secret.
type searchSeed struct {
	text string
}

// declare takes the noun for what the same seed gives again.
func (s *searchSeed) declare(set *flags.Set, result string) {
	usage := "any `TEXT`; the same seed gives the same " + result + " (default: picked and shown)"
	set.Flag("seed", usage).Short("s").Text(&s.text)
}

// pickIfMissing shows a seed that it picks, so that the run can be repeated.
func (s *searchSeed) pickIfMissing(reporter console.Reporter) {
	if s.text == "" {
		s.text = seed.Pick()
		reporter.Say("seed: %s", s.text)
	}
}

// schemeFlags together spell a scheme.
type schemeFlags struct {
	stages     string
	block      string // It is left as text for permute.ParseScheme, which knows its limits.
	cells      string // So is this.
	sameTour   bool
	perChannel bool
}

func (f *schemeFlags) declare(set *flags.Set) {
	var standard permute.Scheme
	stagesUsage := fmt.Sprintf("a `LIST` of stages, with commas; the word default stands for %v", standard)
	blockUsage := fmt.Sprintf("use blocks of `N`×N pixels (default: %d)", standard.Block())
	set.Flag("scheme", stagesUsage).Text(&f.stages)
	set.Flag("block", blockUsage).Text(&f.block)
	set.Flag("same-tour", "give every block the same tour, as textbooks do").Toggle(&f.sameTour)
	set.Flag("per-channel", "give each colour channel its own tours and queens").Toggle(&f.perChannel)
}

// declareCells is for the commands that can run the scheme mosaic.
func (f *schemeFlags) declareCells(set *flags.Set) {
	set.Flag("cells", "cut --scheme mosaic into `N` cells along its longer side (default: 32)").Text(&f.cells)
}

// given names those of the flags that were given.
func (f *schemeFlags) given() []string {
	var names []string
	add := func(name string, isGiven bool) {
		if isGiven {
			names = append(names, name)
		}
	}
	add("--scheme", f.stages != "")
	add("--block", f.block != "")
	add("--same-tour", f.sameTour)
	add("--per-channel", f.perChannel)
	add("--cells", f.cells != "")
	return names
}

// parse returns the zero Scheme if none of the flags is given.
func (f *schemeFlags) parse() (permute.Scheme, error) {
	var items []string
	if f.stages != "" {
		items = append(items, f.stages)
	}
	if f.block != "" {
		items = append(items, "block="+f.block)
	}
	if f.cells != "" {
		items = append(items, "cells="+f.cells)
	}
	if f.sameTour {
		items = append(items, "same-tour")
	}
	if f.perChannel {
		items = append(items, "per-channel")
	}
	if items == nil {
		return permute.Scheme{}, nil
	}
	if strings.EqualFold(f.stages, "seal") {
		return permute.Scheme{}, failure.Usagef("seal is no stage; did you mean --seal?")
	}
	scheme, err := permute.ParseScheme(strings.Join(items, ","))
	if err != nil {
		return permute.Scheme{}, failure.Usagef("%v", err)
	}
	return scheme, nil
}
