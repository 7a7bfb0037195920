// Scramble scrambles an image from a seed and restores it bit for bit, and
// offers the knight's tours, queens and cryptanalysis behind that for study.
// Run "scramble --help" for its commands.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/shutdown"
	"example.com/scramble/cmd/internal/version"
	"example.com/scramble/permute/envelope"
)

const honesty = "A permutation keeps the histogram, so the colours show: for secrecy, use --seal or --region."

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

func newApp() *cli.App {
	app := &cli.App{
		Name:      "scramble",
		HelpName:  "scramble",
		Usage:     "scramble an image from a seed with knight's tours, and restore it exactly",
		UsageText: "scramble COMMAND [FILE...] [flags]",
		Version:   fmt.Sprintf("%s (file format %d)", version.String(), envelope.FormatVersion()),
		Description: honesty + `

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
