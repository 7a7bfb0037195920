package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/flags"
)

// A releasedFlag is a line of testdata/released-flags.list.
type releasedFlag struct {
	command    string   // such as "scramble tour check"
	spellings  []string // the long name first
	takesValue bool
}

func readReleasedFlags(t *testing.T) []releasedFlag {
	t.Helper()
	var released []releasedFlag
	var command string
	for line := range strings.Lines(readFile(t, "testdata/released-flags.list")) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "scramble"):
			command = line
		case strings.HasPrefix(line, "-"):
			names, takesValue := strings.CutSuffix(line, " VALUE")
			spellings := strings.Fields(names)
			released = append(released, releasedFlag{command: command, spellings: spellings, takesValue: takesValue})
		}
	}
	if len(released) == 0 {
		t.Fatal("the list of released flags is empty")
	}
	return released
}

// parseOnly parses a command line as main does, and returns what the command would have
// been given. That is nil if urfave/cli printed an answer itself.
func parseOnly(args []string) (parsed *cli.Context, printed string, err error) {
	var output strings.Builder
	app := newApp()
	app.Writer = &output
	for _, command := range flags.Commands(app) {
		if command.Action != nil {
			command.Action = func(line *cli.Context) error {
				parsed = line
				return nil
			}
		}
	}
	err = run(context.Background(), app, args)
	return parsed, output.String(), err
}

func TestReleasedFlagsAreTaken(t *testing.T) {
	for _, released := range readReleasedFlags(t) {
		for _, spelling := range released.spellings {
			if err := released.check(spelling); err != nil {
				t.Errorf("%s %s: %v", released.command, spelling, err)
			}
		}
	}
}

// check demands that a spelling reaches its command, under the flag's long name.
func (r releasedFlag) check(spelling string) error {
	const value = "7"
	path := strings.Fields(r.command)[1:]
	args := slices.Concat(path, []string{spelling})
	if r.takesValue {
		args = append(args, value)
	}
	parsed, printed, err := parseOnly(args)
	if err != nil {
		return err
	}

	name := strings.TrimPrefix(r.spellings[0], "--")
	switch {
	case name == "help":
		return demandPrefix(printed, "NAME:\n   "+r.command+" - ")
	case name == "version":
		return demandPrefix(printed, "scramble version ")
	case parsed == nil || parsed.Command.HelpName != r.command:
		return errors.New("the command did not run")
	case parsed.NArg() > 0:
		return fmt.Errorf("%q was taken for an operand", parsed.Args().First())
	case !r.takesValue && !parsed.Bool(name):
		return fmt.Errorf("--%s is not set", name)
	case r.takesValue && parsed.String(name) != value && !slices.Contains(parsed.StringSlice(name), value):
		return fmt.Errorf("--%s did not get its value", name)
	}
	return nil
}

func demandPrefix(printed, prefix string) error {
	if !strings.HasPrefix(printed, prefix) {
		return fmt.Errorf("printed %.60q, want it to begin with %q", printed, prefix)
	}
	return nil
}
