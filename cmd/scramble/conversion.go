package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

func conversionFlags() []cli.Flag {
	return slices.Concat(seedFlags(), []cli.Flag{
		option("tour", "use the complete tours in `FILE` as the key, in place of a seed"),
		option("size", "the board of those tours, `WxH` (default: inferred)"),
	}, schemeFlags(), []cli.Flag{
		outputFlag("write to `FILE`, or to stdout for -; the extension picks the format"),
		option("out-dir", "write into `DIR`"),
		option("format", "write `EXT` files: png, tiff, bmp, pgm, ppm, jpg or gif (default: png)"),
		option("quality", "JPEG quality, `Q` from 1 to 100 (default: 90)"),
		toggle("recursive", "take the folders inside a folder too", "r"),
		toggle("strip", "drop the colour profile, EXIF, XMP and text"),
	}, imageFlags(), []cli.Flag{jobsFlag(), forceFlag(), quietFlag()})
}

// A conversion is what encrypt and decrypt share: inputs, outputs and a key.
type conversion struct {
	*call
	encrypting bool
	verb       string
	options    envelope.Options
	formatErr  error
	tasks      []task
	batch      bool
	key        permute.Key
	convert    func(dst io.Writer, src io.Reader, name string, opts *envelope.Options) (envelope.Result, error)
}

// A task is one file. Its output's extension is added last, since a sealed file
// brings its own.
type task struct {
	input, stem string
	found       bool // in a folder, and not named by the user
}

func (c *call) conversion(encrypting bool) (*conversion, error) {
	c.exclusive("output", "out-dir")
	c.exclusive("seed", "seed-file")
	c.exclusive("tour", "seed", "seed-file", "seal")
	if c.IsSet("size") && !c.IsSet("tour") {
		c.complain("--size gives the board of --tour, which is missing")
	}
	v := &conversion{call: c, encrypting: encrypting, verb: map[bool]string{true: "scrambled", false: "restored"}[encrypting]}
	v.options = envelope.Options{
		Scheme: c.scheme(), Quality: c.number("quality", 1, 100), Strip: c.Bool("strip"),
		Frame: c.frame(), MaxPixels: c.maxPixels(), Jobs: c.jobs(),
	}
	named := cmp.Or(filepath.Ext(c.String("output")), c.String("format"), "png")
	if v.options.Format, v.formatErr = imgio.ParseFormat(named); v.formatErr != nil {
		v.options.Format = imgio.Format(named)
	}
	if asked, err := imgio.ParseFormat(c.String("format")); c.IsSet("format") && err != nil {
		c.complain("%v", err)
	} else if c.IsSet("format") && asked != v.options.Format {
		c.complain("--format %s does not agree with the name %s", asked, c.String("output"))
	}
	if c.IsSet("quality") && v.options.Format != imgio.JPEG {
		c.complain("--quality applies only to JPEG output")
	}
	return v, c.err
}

// prepare lists the files, refuses what it can before asking for a seed, and gets the key.
func (v *conversion) prepare() (err error) {
	if err := v.listTasks(); err != nil {
		return err
	}
	if v.batch && v.IsSet("output") {
		return v.usagef("-o names one file; for several files or a folder use --out-dir DIR")
	}
	if name := v.outputName(v.tasks[0], ""); !v.batch && (v.encrypting || v.IsSet("output") || name == stdio) {
		if err := cmp.Or(v.noBinaryOnTerminal(name), v.mayWrite(name)); err != nil {
			return err
		}
	}
	v.key, err = v.call.key(v.encrypting)
	return err
}

func (v *conversion) outputName(t task, sealedExtension string) string {
	if v.IsSet("output") || t.input == stdio && !v.IsSet("out-dir") {
		return cmp.Or(v.String("output"), stdio)
	}
	if v.encrypting {
		sealedExtension = ""
	}
	return t.stem + "." + cmp.Or(sealedExtension, string(v.options.Format))
}

func (v *conversion) run() error {
	if v.batch {
		return v.runBatch()
	}
	t := v.tasks[0]
	name, result, err := v.runTask(t, v.options)
	if err != nil {
		return err
	}
	detail := fmt.Sprintf("%d×%d, %v", result.Width, result.Height, result.Scheme)
	if result.Frames > 1 {
		detail += fmt.Sprintf(", %d frames", result.Frames)
	}
	if result.Sealed {
		detail = "age, byte for byte"
	}
	if name == stdio {
		name = "standard output"
	}
	v.say("%s %s → %s (%s)", v.verb, display(t.input), name, detail)
	return nil
}

// runTask converts one file. Its notes are shown only if it succeeds.
func (v *conversion) runTask(t task, opts envelope.Options) (name string, result envelope.Result, err error) {
	var notes []string
	opts.Note = func(note string) { notes = append(notes, note) }
	out := &output{name: v.outputName(t, ""), makeFolder: v.IsSet("out-dir")}
	defer out.discard()
	if v.encrypting {
		if err := v.mayWrite(out.name); err != nil {
			return "", result, err
		}
	}
	err = v.read(t.input, func(src io.Reader) error {
		result, err = v.convert(out, src, t.input, &opts)
		return err
	})
	if name = v.outputName(t, result.Extension); err == nil {
		err = v.commit(out, name)
	}
	if err != nil {
		return "", result, err
	}
	for _, note := range notes {
		warn("%s: %s", display(t.input), note)
	}
	return name, result, nil
}

func (v *conversion) listTasks() error {
	v.batch = v.NArg() > 1
	for _, name := range v.Args().Slice() {
		info, err := os.Stat(name)
		switch {
		case name == stdio && v.batch:
			return v.usagef("standard input cannot be one of several files")
		case err != nil && name != stdio && !v.batch:
			return fileError{"read", name, err}
		case err == nil && name != stdio && info.IsDir():
			v.batch = true
			if err := v.addFolder(name); err != nil {
				return err
			}
		default:
			v.addFile(name, filepath.Base(name), false)
		}
	}
	if len(v.tasks) == 0 {
		wanted := map[bool]string{true: "no files to scramble", false: "no files named *.scrambled.*"}[v.encrypting]
		return withHint(fmt.Errorf("found %s", wanted), "name the files themselves, or pass --recursive to look in inner folders")
	}
	v.separateOutputs()
	return nil
}
