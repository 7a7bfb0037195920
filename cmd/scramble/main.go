// Scramble scrambles an image from a seed and restores it bit for bit, and
// offers the knight's tours, queens and cryptanalysis behind that for study.
// Run "scramble --help" for its commands.
package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/cmd/internal/version"
	"example.com/scramble/permute/envelope"
)

// fourWays are what people choose among. The README has the same words.
const fourWays = `Choose one of four ways to hide:
  no flag    restored exactly; a photo's colours still show, and a screenshot is really encrypted
  --region   only a face or a name, really encrypted
  --chat     really encrypted, and survives a chat app
  --seal     any file, really encrypted`

func main() {
	ctx := shutdown.WatchSignals()
	err := run(ctx, newApp(), os.Args[1:])
	if err != nil {
		console.Error(err)
	}
	shutdown.Exit(failure.Status(err))
}

func run(ctx context.Context, app *cli.App, args []string) error {
	args, err := flags.Reorder(app, args)
	if err != nil {
		return err
	}
	return app.RunContext(ctx, args)
}

func init() {
	usual := cli.HelpPrinter
	cli.HelpPrinter = func(w io.Writer, template string, data any) {
		if command, ok := data.(*cli.Command); ok {
			_, _ = io.WriteString(w, flags.Help(command)) // The library has no way to report that either.
			return
		}
		usual(w, template, data)
	}
}

func newApp() *cli.App {
	app := &cli.App{
		Name:      "scramble",
		HelpName:  "scramble",
		Usage:     "scramble an image from a seed with knight's tours, and restore it exactly",
		UsageText: "scramble COMMAND [FILE...] [flags]",
		Version:   fmt.Sprintf("%s (file format %d)", version.String(), envelope.FormatVersion()),
		Description: fourWays + `

Examples:
  scramble encrypt img.png --seed 42              writes img.scrambled.png
  scramble decrypt img.scrambled.png --seed 42    writes img.restored.png
  scramble tour                                   logs to KnightsTour.txt
  scramble serve                                  opens a page to try it all in

Exit status: 0 done, 1 failed, 2 usage, 3 wrong seed, 130 interrupted.`,
		Commands: []*cli.Command{
			encryptCommand(),
			decryptCommand(),
			verifyCommand(),
			infoCommand(),
			tourCommand(),
			queensCommand(),
			analyzeCommand(),
			permutationCommand(),
			attackCommand(),
			reportCommand(),
			serveCommand(),
			completionCommand(),
			manCommand(),
		},
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true, // A file's name may hold a comma.

		// It is main that reports an error and picks the exit status.
		ExitErrHandler: func(*cli.Context, error) {},
	}
	for _, command := range flags.Commands(app) {
		command.HideHelpCommand = true // A file may be named "help".
	}
	return app
}
