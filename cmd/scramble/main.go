// Scramble scrambles an image from a seed and restores it bit for bit, and
// offers the knight's tours, queens and cryptanalysis behind that for study.
// Run "scramble --help" for its commands.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

const honesty = "A permutation keeps the histogram and falls to a chosen-plaintext attack: for secrecy, use --seal."

// version is set by the release script.
var version string

func main() {
	delayFirstCollection()
	ctx, stop := context.WithCancel(context.Background())
	watchSignals(stop)
	app := newApp()
	args, err := reorder(app, os.Args[1:])
	if err == nil {
		narrow(app, args)
		err = app.RunContext(ctx, append([]string{"scramble"}, args...))
	}
	if err != nil {
		printError(err)
	}
	exit(exitCode(err))
}

// delayFirstCollection lets the heap reach 16 MB, and not 4, before garbage is
// first collected. A small image is done by then.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		runtime.AddCleanup(new([64]byte), func(usual int) { debug.SetGCPercent(usual) }, debug.SetGCPercent(400))
	}
}

func newApp() *cli.App {
	app := &cli.App{
		Name:      "scramble",
		HelpName:  "scramble",
		Usage:     "scramble an image from a seed with knight's tours, and restore it exactly",
		UsageText: "scramble COMMAND [FILE...] [flags]",
		Version:   buildVersion(),
		Description: honesty + `

Examples:
  scramble encrypt img.png --seed 42              writes img.scrambled.png
  scramble decrypt img.scrambled.png --seed 42    writes img.restored.png
  scramble tour                                   logs to KnightsTour.txt
  scramble serve                                  opens a page to try it all in

Exit status: 0 done, 1 failed, 2 usage, 3 wrong seed, 130 interrupted.`,
		Commands: []*cli.Command{
			encryptCommand(), decryptCommand(), infoCommand(), tourCommand(), queensCommand(), analyzeCommand(),
			permutationCommand(), attackCommand(), reportCommand(), serveCommand(), completionCommand(), manCommand(),
		},
		HideHelpCommand:           true,
		DisableSliceFlagSeparator: true,                         // a file name may hold a comma
		ExitErrHandler:            func(*cli.Context, error) {}, // main reports errors and picks the status
	}
	eachCommand(app.Commands, "", func(_ string, c *cli.Command) {
		c.HideHelpCommand = true // a file may be named help
	})
	return app
}

// eachCommand visits commands and subcommands, with paths such as "tour check".
func eachCommand(commands []*cli.Command, prefix string, visit func(path string, c *cli.Command)) {
	for _, c := range commands {
		visit(prefix+c.Name, c)
		eachCommand(c.Subcommands, prefix+c.Name+" ", visit)
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		version = info.Main.Version
	} else if version == "" {
		version = "devel"
	}
	return fmt.Sprintf("%s (file format 1)", version)
}
