package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/imgio"
)

// A batch keeps to about batchMemory. Files run side by side while each fits its
// share; one that does not runs alone.
const (
	batchMemory   = 1 << 30
	bytesPerPixel = 16      // two buffers of the widest pixels
	sealMemory    = 1 << 28 // age's key derivation
)

// outputStem returns an input's output without its extension.
func (v *conversion) outputStem(name string) string {
	if v.encrypting {
		return name + ".scrambled"
	}
	return strings.TrimSuffix(name, ".scrambled") + ".restored"
}

// addFile adds a task. relative is its place under --out-dir.
func (v *conversion) addFile(name, relative string, found bool) {
	place := name
	if name == stdio {
		relative = "stdin"
	}
	if v.IsSet("out-dir") {
		place = filepath.Join(v.String("out-dir"), relative)
	}
	if info, err := os.Stat(name); err == nil && name != stdio {
		v.protect(info)
	}
	v.tasks = append(v.tasks, task{name, place, found})
}

func (v *conversion) addFolder(root string) error {
	outDir, _ := os.Stat(v.String("out-dir"))
	root += string(filepath.Separator) // so that a link to a folder is followed
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fileError{"read", name, err}
		}
		info, err := os.Stat(name)
		hidden, scrambled := strings.HasPrefix(entry.Name(), "."), strings.Contains(entry.Name(), ".scrambled.")
		switch {
		case name == root:
		case entry.IsDir() && (hidden || os.SameFile(info, outDir)):
			return fs.SkipDir
		case entry.IsDir() && !v.Bool("recursive"):
			warn("skipped the folder %s; pass --recursive to take it", name)
			return fs.SkipDir
		case !hidden && scrambled != v.encrypting && (err != nil || info.Mode().IsRegular()):
			relative, _ := filepath.Rel(root, name)
			v.addFile(name, relative, true)
		}
		return nil
	})
}

// separateOutputs turns each task's place into a stem that no other has, even
// on a disk that ignores case. a.png and a.jpg keep their extensions in theirs.
func (v *conversion) separateOutputs() {
	fold := func(name string) string {
		absolute, _ := filepath.Abs(name)
		return strings.ToLower(norm.NFC.String(absolute))
	}
	inputs, wanted, taken := map[string]bool{}, map[string]int{}, map[string]bool{}
	v.tasks = slices.DeleteFunc(v.tasks, func(t task) bool {
		absolute, _ := filepath.Abs(t.input)
		defer func() { inputs[absolute] = true }()
		return inputs[absolute]
	})
	// A stray file in a folder, which is likely to be skipped, claims no name.
	claims := func(t task) bool { return !t.found || v.Bool("seal") || hasImageExtension(t.input) }
	for _, t := range v.tasks {
		if claims(t) {
			wanted[fold(v.outputStem(stem(t.stem)))]++
		}
	}
	for i, t := range v.tasks {
		base := stem(t.stem)
		if n := wanted[fold(v.outputStem(base))]; n > 1 || n == 1 && !claims(t) {
			base = t.stem
		}
		unique := v.outputStem(base)
		for n := 2; taken[fold(unique)]; n++ {
			unique = v.outputStem(fmt.Sprint(base, "-", n))
		}
		v.tasks[i].stem, taken[fold(unique)] = unique, true
	}
}

func hasImageExtension(name string) bool {
	_, err := imgio.ParseFormat(filepath.Ext(name))
	return err == nil || slices.Contains([]string{".webp", ".heic", ".heif", ".avif", ".jxl", ".jp2", ".psd", ".pbm", ".mpo", ".dng"}, extension(name))
}

func (v *conversion) runBatch() error {
	jobs := cmp.Or(v.options.Jobs, runtime.GOMAXPROCS(0))
	workers := min(jobs, len(v.tasks))
	if v.Bool("seal") || !v.encrypting {
		workers = min(workers, batchMemory/sealMemory)
	}
	shared, alone := v.options, v.options
	shared.Jobs, shared.MaxPixels = jobs/workers, min(alone.MaxPixels, batchMemory/bytesPerPixel/int64(workers))

	var memory sync.RWMutex
	var tally batchTally
	var group errgroup.Group
	group.SetLimit(workers)
	for _, t := range v.tasks {
		group.Go(func() error {
			memory.RLock()
			_, _, err := v.runTask(t, shared)
			memory.RUnlock()
			if errors.Is(err, imgio.ErrTooLarge) && shared.MaxPixels < alone.MaxPixels {
				memory.Lock()
				_, _, err = v.runTask(t, alone)
				memory.Unlock()
			}
			if finished := tally.add(t, err); !v.Bool("quiet") {
				screen.progress("%s %d of %d", bar(float64(finished)/float64(len(v.tasks)), 30), finished, len(v.tasks))
			}
			return nil
		})
	}
	_ = group.Wait() // the tally has the errors

	summary := fmt.Sprintf("%s %d of %s", v.verb, tally.done, english.Count(tally.done+tally.failed, "file"))
	if tally.skipped > 0 {
		summary += fmt.Sprintf("; skipped %s", english.Count(tally.skipped, "non-image"))
	}
	switch {
	case tally.failed > 0 && tally.failed == tally.wrongSeed:
		return failure{fmt.Errorf("%s; %d failed", summary, tally.failed), "", exitWrongSeed}
	case tally.failed > 0:
		return fmt.Errorf("%s; %d failed", summary, tally.failed)
	case tally.done == 0:
		return withHint(errors.New(summary), "name a folder of images, or pass --seal to hide files of any kind")
	}
	v.say("%s", summary)
	return nil
}

type batchTally struct {
	sync.Mutex
	done, failed, wrongSeed, skipped int
}

// add reports a failure at once, and returns how many tasks have finished.
func (b *batchTally) add(t task, err error) int {
	b.Lock()
	defer b.Unlock()
	switch {
	case err == nil:
		b.done++
	case t.found && !hasImageExtension(t.input) && (errors.Is(err, imgio.ErrUnsupported) || errors.Is(err, imgio.ErrMalformed)):
		b.skipped++
	default:
		printError(err)
		if b.failed++; exitCode(err) == exitWrongSeed {
			b.wrongSeed++
		}
	}
	return b.done + b.failed + b.skipped
}
