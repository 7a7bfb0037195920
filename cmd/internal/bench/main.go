// Bench times scramble beside its peers as whole processes, and prints the
// tables of docs/performance.md.
//
//	go run ./cmd/internal/bench [flags] PHOTO
//
// It makes its large images from PHOTO. It needs hyperfine, GNU time, vips,
// jpegtran, ImageMagick's convert, Chromium, and Pillow with numpy in /usr/bin/python3.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A table is one of the benchmarks. It runs in the work folder.
type table struct {
	name  string
	print func()
}

var tables = []table{
	{name: "peers", print: printPeers},
	{name: "jpeg", print: printJPEG},
	{name: "chat", print: printChat},
	{name: "mosaic", print: printMosaic},
	{name: "page", print: printPage},
	{name: "scale", print: printScale},
	{name: "sizes", print: printSizes},
	{name: "memory", print: printMemory},
	{name: "thin", print: printThin},
	{name: "seal", print: printSeal},
	{name: "batch", print: printBatch},
}

var (
	workDir  = flag.String("work", "", "keep the images in `DIR`, and use those that are there")
	only     = flag.String("only", "", "print only the tables in this comma-separated `LIST`")
	against  = flag.String("against", "", "compare with another build of scramble, `PROGRAM`, and not with peers")
	largeDir = flag.String("large", "", "find the photos for the table jpeg in `DIR`")
)

// photoFile is what the images are made from.
var photoFile string

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./cmd/internal/bench [flags] PHOTO; -help lists the flags")
	}
	photoFile = must(filepath.Abs(flag.Arg(0)))
	if *largeDir != "" {
		*largeDir = must(filepath.Abs(*largeDir))
	}
	chosen := chooseTables()

	if *workDir == "" {
		*workDir = must(os.MkdirTemp("", "scramble-bench"))
		defer os.RemoveAll(*workDir)
	}
	check(os.MkdirAll(*workDir, 0o777))
	program := must(filepath.Abs(filepath.Join(*workDir, "scramble")))
	run("go", "build", "-o", program, "example.com/scramble/cmd/scramble")
	run("go", "run", "example.com/scramble/cmd/internal/standalone", "-o", filepath.Join(*workDir, oneFile))
	check(os.Chdir(*workDir))

	for _, t := range chosen {
		t.print()
		fmt.Println()
	}
}

func chooseTables() []table {
	if *against != "" {
		other := must(filepath.Abs(*against))
		return []table{{print: func() { printAgainst(other) }}}
	}
	if *only == "" {
		return tables
	}
	var chosen []table
	for name := range strings.SplitSeq(*only, ",") {
		i := slices.IndexFunc(tables, func(t table) bool { return t.name == name })
		if i < 0 {
			log.Fatalf("there is no table %q; docs/performance.md names them", name)
		}
		chosen = append(chosen, tables[i])
	}
	return chosen
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
