// Package flags binds a command's flags to the fields of a struct, on top of
// urfave/cli. A flag's name is written once, where it is declared:
//
//	set.Flag("port", "listen on port `N`").Short("p").Int(&c.port, 0, 65535)
//
// All other code uses the field, so the compiler checks every use. By the time a
// command runs, its flags have been read and checked. A field whose flag is not given
// keeps the value that it had, which is thus the default.
package flags

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
)

// A Command is a struct that holds the flags of one command.
type Command interface {
	// Declare binds each flag to its field, in the order of the help.
	Declare(set *Set)

	// Run does the command's work. The operands are the arguments that are not flags.
	Run(ctx context.Context, operands []string) error
}

// Bind completes the help of a command with its flags and its action.
func Bind(command Command, help *cli.Command) *cli.Command {
	var set Set
	command.Declare(&set)
	for _, flag := range set.inOrderOfHelp() {
		help.Flags = append(help.Flags, flag.declared)
	}
	help.Action = func(line *cli.Context) error {
		operands := line.Args().Slice()
		if runtime.GOOS == "windows" {
			operands = expandWildcards(operands)
		}
		err := set.read(line, operands)
		if err == nil {
			err = command.Run(line.Context, operands)
		}
		return failure.InCommand(line.Command.HelpName, err)
	}
	return help
}

// A Set is what a command takes: its flags, the rules between them, and operands.
type Set struct {
	flags     []*Flag
	grouped   []*Flag
	conflicts []conflict

	leastOperands, mostOperands int
}

// A conflict is two flags that cannot be given together.
type conflict struct{ first, second *Flag }

// Many is no limit to the number of operands.
const Many = math.MaxInt

// Operands says how many operands the command takes. The default is none.
func (s *Set) Operands(least, most int) {
	s.leastOperands = least
	s.mostOperands = most
}

// Flag declares a flag. A word of usage in backquotes names its value in the help.
// The declaration ends with a call that binds it, such as [Flag.Text].
func (s *Set) Flag(name, usage string) *Flag {
	flag := &Flag{name: name, usage: usage}
	s.flags = append(s.flags, flag)
	return flag
}

// Exclusive refuses the first flag together with any of the others. It takes
// pointers to the fields that they have been bound to.
func (s *Set) Exclusive(first any, others ...any) {
	for _, other := range others {
		s.conflicts = append(s.conflicts, conflict{first: s.boundTo(first), second: s.boundTo(other)})
	}
}

func (s *Set) boundTo(field any) *Flag {
	i := slices.IndexFunc(s.flags, func(flag *Flag) bool { return flag.field == field })
	if i < 0 {
		// All commands are declared at every start, so no test can miss this.
		panic(fmt.Sprintf("flags: a rule names a %T that no flag is bound to", field))
	}
	return s.flags[i]
}

// read checks a parsed command line and fills in the fields.
func (s *Set) read(line *cli.Context, operands []string) error {
	if len(operands) < s.leastOperands {
		synopsis, _, _ := strings.Cut(line.Command.UsageText, "\n")
		return failure.Usagef("an argument is missing: %s", synopsis)
	}
	if len(operands) > s.mostOperands {
		return failure.Usagef("unexpected argument %q", operands[s.mostOperands])
	}
	for _, c := range s.conflicts {
		if line.IsSet(c.first.name) && line.IsSet(c.second.name) {
			return failure.Usagef("--%s and --%s cannot be used together", c.first.name, c.second.name)
		}
	}
	var first, rest []*Flag
	for _, flag := range s.flags {
		switch {
		case flag.read == nil || !line.IsSet(flag.name):
		case flag.readFirst:
			first = append(first, flag)
		default:
			rest = append(rest, flag)
		}
	}
	for _, flag := range slices.Concat(first, rest) {
		if err := flag.read(line); err != nil {
			return err
		}
	}
	return nil
}
