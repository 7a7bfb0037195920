package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/english"
	"example.com/scramble/imgio"
	"example.com/scramble/permute/attack"
	"example.com/scramble/permute/envelope"
)

func attackCommand() *cli.Command {
	flags := func(more ...cli.Flag) []cli.Flag {
		return slices.Concat(more, []cli.Flag{outputFlag("write to `FILE` (default: NAME.attacked.png)")}, imageFlags(), []cli.Flag{forceFlag(), quietFlag()})
	}
	return &cli.Command{
		Name:      "attack",
		Usage:     "break a scrambled image without its seed",
		UsageText: "scramble attack probes|chosen|known|jigsaw ...",
		Description: `Example of a chosen-plaintext attack:
  scramble attack probes --size 256x256 --out-dir probes
  scramble encrypt probes --seed 42               the owner scrambles them
  scramble attack chosen img.scrambled.png probes/*.scrambled.png`,
		Subcommands: []*cli.Command{{
			Name:        "probes",
			Usage:       "write the fewest grey images that reveal a permutation",
			UsageText:   "scramble attack probes --size WxH --out-dir DIR",
			Description: "Example:\n  scramble attack probes --size 256x256 --out-dir probes",
			Flags:       []cli.Flag{option("size", "the victim's size, `WxH`"), option("out-dir", "write into `DIR`"), maxPixelsFlag(), forceFlag(), quietFlag()},
			Action:      action(0, 0, writeProbes),
		}, {
			Name:        "chosen",
			Usage:       "restore a victim exactly from the scrambled probes",
			UsageText:   "scramble attack chosen VICTIM SCRAMBLED-PROBE... [flags]",
			Description: "The probes must be in their order.\n\nExample:\n  scramble attack chosen img.scrambled.png probes/*.scrambled.png",
			Flags:       flags(),
			Action:      action(2, many, attackChosen),
		}, {
			Name:        "known",
			Usage:       "restore as much of a victim as known pairs determine",
			UsageText:   "scramble attack known VICTIM PLAIN SCRAMBLED [PLAIN SCRAMBLED]... [flags]",
			Description: "Example:\n  scramble attack known img.scrambled.png a.png a.scrambled.png b.png b.scrambled.png",
			Flags:       flags(jsonFlag()),
			Action:      action(3, many, attackKnown),
		}, {
			Name:        "jigsaw",
			Usage:       "reassemble a grid scramble by matching edges",
			UsageText:   "scramble attack jigsaw VICTIM [flags]",
			Description: "Takes up to 4,096 pieces.\n\nExample:\n  scramble encrypt img.png --scheme grid --block 32 --seed 42\n  scramble attack jigsaw img.scrambled.png",
			Flags:       flags(option("block", "the pieces are `N`×N (default: as the header says, or 8)")),
			Action:      action(1, 1, attackJigsaw),
		}},
	}
}

func writeProbes(c *call) error {
	size, dir := c.size("size", c.maxPixels()), c.String("out-dir")
	if !c.IsSet("size") || dir == "" {
		c.complain("--size WxH and --out-dir DIR are both needed")
	}
	if c.err != nil {
		return c.err
	}
	probes := attack.Probes(size.Width, size.Height)
	var names []string
	for i := range probes {
		names = append(names, filepath.Join(dir, fmt.Sprintf("probe-%d.png", i+1)))
	}
	if err := cmp.Or(c.mayWriteAll(names...), makeFolder(dir)); err != nil {
		return err
	}
	for i, m := range probes {
		if err := c.writeImage(names[i], m); err != nil {
			return err
		}
	}
	c.say("wrote %s to %s; have them scrambled as the victim was", english.Count(len(probes), "probe"), dir)
	return nil
}

// attackImages reads the victim and the other operands, and names the output.
func (c *call) attackImages() (images []*imgio.Image, output string, err error) {
	for _, name := range c.Args().Slice() {
		m, err := c.readStill(name)
		if err != nil {
			return nil, "", err
		}
		images = append(images, m)
	}
	if output = stdio; c.Args().First() != stdio {
		output = strings.TrimSuffix(stem(c.Args().First()), ".scrambled") + ".attacked.png"
	}
	output = cmp.Or(c.String("output"), output)
	return images, output, c.mayWrite(output)
}

func (c *call) finishAttack(name string, m *imgio.Image, what string) error {
	err := c.writeImage(name, m)
	if err == nil {
		c.say("%s → %s", what, name)
	}
	return err
}

func attackChosen(c *call) error {
	images, name, err := c.attackImages()
	if err != nil {
		return err
	}
	restored, err := attack.Chosen(images[0], images[1:])
	if err != nil {
		return withHint(err, "give the victim first, and then the scrambled probes in order")
	}
	return c.finishAttack(name, restored, fmt.Sprintf("restored all %d pixels", restored.Width*restored.Height))
}

func attackKnown(c *call) error {
	if c.NArg()%2 == 0 {
		return c.usagef("after the victim, the images come in pairs: plain, then scrambled")
	}
	if c.Bool("json") && (c.String("output") == stdio || c.Args().First() == stdio && !c.IsSet("output")) {
		return c.usagef("--json and the image cannot both go to standard output")
	}
	images, name, err := c.attackImages()
	if err != nil {
		return err
	}
	var pairs []attack.Pair
	for pair := range slices.Chunk(images[1:], 2) {
		pairs = append(pairs, attack.Pair{Plain: pair[0], Scrambled: pair[1]})
	}
	restored, certain, err := attack.Known(images[0], pairs)
	if err != nil {
		return withHint(err, "give the victim first, and then each plain image followed by its scrambled one")
	}
	pixels := restored.Width * restored.Height
	// Rounded down, so that 100% means all.
	share := float64(int64(certain)*10_000/int64(pixels)) / 100
	if err := c.finishAttack(name, restored, fmt.Sprintf("restored %d of %d pixels (%.2f%%) for certain, and guessed any others", certain, pixels, share)); err != nil || !c.Bool("json") {
		return err
	}
	return printJSON(map[string]any{"pixels": pixels, "certain": certain, "share": float64(certain) / float64(pixels)})
}

func attackJigsaw(c *call) error {
	block := c.number("block", 2, 4096)
	images, name, err := c.attackImages()
	if err != nil {
		return err
	}
	var header envelope.Header // without one, its scheme is the default
	if victim := c.Args().First(); block == 0 && victim != stdio {
		_ = c.read(victim, func(r io.Reader) (err error) {
			header, _, err = envelope.Inspect(r, &envelope.Options{MaxPixels: c.maxPixels()})
			return err
		})
	}
	block = cmp.Or(block, header.Scheme.Block())
	restored, order, err := attack.Jigsaw(c.Context.Context, images[0], block)
	if err != nil {
		return withHint(err, "give the block size that the image was scrambled with as --block N")
	}
	return c.finishAttack(name, restored, fmt.Sprintf("reassembled %d pieces of %d×%[2]d", len(order), block))
}
