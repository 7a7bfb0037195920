package main

import (
	"cmp"
	"context"
	"image"
	"io"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"example.com/scramble/cmd/internal/batch"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
	"example.com/scramble/cmd/internal/naming"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/memory"
	"example.com/scramble/internal/otherkeys"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// A conversion is what encrypt and decrypt share: most flags, and the way from the
// operands to the outputs.
type conversion struct {
	workspace
	source    keys.Source
	scheme    schemeFlags
	image     imageFlags
	regions   []image.Rectangle
	output    string
	outDir    string
	format    string
	quality   int
	jobs      int
	recursive bool
	strip     bool

	originalNames bool // only decrypt has that flag
}

// declareShared takes the help of --region, which each direction uses in its own way.
func (c *conversion) declareShared(set *flags.Set, regionUsage string) {
	set.Operands(1, flags.Many)
	declareSeed(set, &c.source)
	c.declareTour(set, &c.source)
	set.Flag("size", "the board of those tours, `WxH` (default: inferred)").
		SizeWithin(&c.source.Tours.Board, &c.image.maxPixels)
	c.scheme.declare(set)
	c.scheme.declareCells(set)
	flags.EachParsed(set.Flag("region", regionUsage), &c.regions, envelope.ParseRegion)
	declareOutput(set, &c.output, "write to `FILE`, or to stdout for -; the extension picks the format")
	declareOutDir(set, &c.outDir)
	set.Flag("format", "write `EXT` files: "+formatsWritten()+" (default: chosen for each)").
		Text(&c.format)
	set.Flag("quality", "JPEG quality, `Q` from 1 to 100 (default: 90)").Int(&c.quality, 1, 100)
	declareRecursive(set, &c.recursive)
	set.Flag("strip", "drop the colour profile, EXIF, XMP, text, and the file's name and time").Toggle(&c.strip)
	c.image.declare(set)
	declareJobs(set, &c.jobs)
	c.declareForceAndQuiet(set)

	set.Exclusive(&c.output, &c.outDir)
}

// group sorts the shared flags for the help. own is one more that is about files.
func (c *conversion) group(set *flags.Set, own *bool) {
	source, scheme := &c.source, &c.scheme
	set.Group("The seed", &source.Text, &source.SeedFile)
	set.Group("Files", &c.output, &c.outDir, &c.recursive, own, &c.guard.Force,
		&c.format, &c.quality, &c.strip, &c.image.frame)
	set.Group("For study", &scheme.stages, &scheme.block, &scheme.sameTour, &scheme.perChannel, &scheme.cells,
		&source.TourFile, &source.Tours.Transpose, &source.Tours.Board)
}

// options returns the flags in the library's form.
func (c *conversion) options() (envelope.Options, error) {
	if c.source.Tours.Board != (knight.Board{}) && c.source.TourFile == "" {
		return envelope.Options{}, failure.Usagef("--size gives the board of --tour, which is missing")
	}
	scheme, err := c.scheme.parse()
	if err != nil {
		return envelope.Options{}, err
	}
	format, err := c.outputFormat()
	if err != nil {
		return envelope.Options{}, err
	}
	return envelope.Options{
		Scheme:    scheme,
		Regions:   c.regions,
		Format:    format,
		Quality:   c.quality,
		Strip:     c.strip,
		Frame:     c.image.frame,
		MaxPixels: c.image.maxPixels,
		Jobs:      c.jobs,
	}, nil
}

// outputFormat takes the format from the output's extension, or else from --format.
// An unknown extension is passed on as it is, since an unsealed file may have any.
// With neither, the format is "", and the library chooses it.
func (c *conversion) outputFormat() (imgio.Format, error) {
	extension := cmp.Or(filepath.Ext(c.output), c.format)
	if extension == "" {
		return "", nil
	}
	format, err := imgio.ParseFormat(extension)
	if err != nil {
		format = imgio.Format(extension)
	}
	if c.format == "" {
		return format, nil
	}
	asked, err := imgio.ParseFormat(c.format)
	if err != nil {
		return "", failure.Usagef("%v", err)
	}
	if asked != format {
		return "", failure.Usagef("--format %s does not agree with the name %s", asked, c.output)
	}
	return format, nil
}

// A direction is what tells encrypt, encrypt --seal and decrypt apart.
type direction struct {
	action envelope.Action
	verb   string // for messages, such as "restored"

	takesAnyFile bool // and not only pictures

	// extensionFor returns that of an input's output. It returns "" if that depends on what the
	// input proves to be, as when a sealed file brings its own.
	extensionFor func(input string) string

	// checkKey, if set, sees the key before any file is converted.
	checkKey func(permute.Key)
	convert  convertFunc

	// advise sees each result that was encrypted unasked.
	advise func(permute.Key, envelope.Result)
}

type convertFunc func(context.Context, transfer) (envelope.Result, error)

func (d direction) restoring() bool { return d.action == envelope.Restoring }
func (d direction) sealing() bool   { return d.action == envelope.Sealing }

// likelyExtension names an output until the library has said what it wrote.
func (d direction) likelyExtension(task batch.Task, asked imgio.Format) (extension string, isCertain bool) {
	known := d.extensionFor(task.Input)
	return cmp.Or(known, string(asked), string(imgio.PNG)), known != ""
}

// A transfer is one file on its way through the library.
type transfer struct {
	dst     io.Writer
	src     io.Reader
	srcName string
	key     permute.Key
	opts    *envelope.Options
}

// run lists the files, refuses what it can before it asks for a seed, and converts them.
func (c *conversion) run(ctx context.Context, operands []string, way direction, opts envelope.Options) error {
	if err := c.checkOptions(opts, way.action); err != nil {
		return err
	}
	limitCores(c.jobs)
	prepareHeap()
	lister := batch.Lister{
		Restoring: way.restoring(),
		AnyKind:   way.takesAnyFile || opts.SealOthers,
		All:       opts.SealOthers,
		Recursive: c.recursive,
		OutDir:    c.outDir,
	}
	found, err := lister.List(&c.guard, operands)
	if err != nil {
		return err
	}
	if err := c.checkOutputs(found, way, opts.Format); err != nil {
		return err
	}
	if c.recursive && !found.HasFolder {
		warnIgnored("--recursive", "no folder is named")
	}

	var key permute.Key
	if way.restoring() {
		var others func() []permute.Key
		key, others, err = c.source.KeyToRestore(&c.guard, operands)
		ctx = otherkeys.With(ctx, others)
	} else {
		c.source.IsNew = true
		key, err = c.source.Key(&c.guard, operands)
	}
	if err != nil {
		return err
	}
	if way.checkKey != nil {
		way.checkKey(key)
	}

	if way.action == envelope.Scrambling {
		way.convert = c.withSealHints(way.convert)
	}

	converter := converter{conversion: c, direction: way, key: key}
	if found.IsBatch {
		return converter.runBatch(ctx, found, opts)
	}
	return converter.runOne(ctx, found.Tasks[0], opts)
}

// checkOutputs refuses a batch as a whole only if its outputs collide. An output that
// exists fails in its turn.
func (c *conversion) checkOutputs(found *batch.Listing, way direction, format imgio.Format) error {
	if !found.IsBatch {
		return c.checkOutput(found.Tasks[0], way, format)
	}
	if c.output != "" {
		return failure.Usagef("-o names one file; for several files or a folder use --out-dir DIR")
	}
	var names []string
	for _, task := range found.Tasks {
		extension, _ := way.likelyExtension(task, format)
		names = append(names, c.outputName(task, extension))
	}
	return files.CheckDistinct(names...)
}

// checkOutput refuses the output of a single file, if its name is known already.
func (c *conversion) checkOutput(task batch.Task, way direction, format imgio.Format) error {
	extension, isCertain := way.likelyExtension(task, format)
	name := c.outputName(task, extension)
	isKnown := isCertain || c.output != "" || name == files.Stdio
	if !isKnown {
		return files.CheckDistinct(name)
	}
	if err := files.CheckNotTerminal(name); err != nil {
		return err
	}
	return c.guard.CheckOutputs(name)
}

func (c *conversion) outputName(task batch.Task, extension string) string {
	switch {
	case c.output != "":
		return c.output
	case task.Input == files.Stdio && c.outDir == "":
		return files.Stdio
	}
	return naming.Join(task.OutputStem, extension)
}

// prepareHeap asks for huge pages under the memory that will be allocated next. Argon2id and the
// JPEG codec take tens of megabytes, and faulting those in 4 KiB at a time costs as much as their work.
func prepareHeap() {
	const size = 64 << 20
	memory.Allocate[byte](size) // Nothing touches it, and the advice stays when it is freed.
	runtime.GC()

	// Large buffers hold no pointers, so collecting is quick. Collecting sooner lets the later
	// ones take the place of Argon2id's, where they would otherwise need fresh pages.
	const growthPercent = 75
	debug.SetGCPercent(growthPercent)
}
