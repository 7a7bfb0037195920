package flags

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/internal/english"
)

// Commands yields an app and all its commands, each with its path, such as
// "scramble tour check". The app comes first, in the shape of a command.
func Commands(app *cli.App) iter.Seq2[string, *cli.Command] {
	return func(yield func(string, *cli.Command) bool) {
		walk(app.Name, asCommand(app), yield)
	}
}

func walk(path string, command *cli.Command, yield func(string, *cli.Command) bool) bool {
	if !yield(path, command) {
		return false
	}
	for _, sub := range command.Subcommands {
		if !walk(path+" "+sub.Name, sub, yield) {
			return false
		}
	}
	return true
}

func asCommand(app *cli.App) *cli.Command {
	return &cli.Command{Subcommands: app.Commands, Flags: []cli.Flag{cli.VersionFlag}}
}

// Reorder checks the arguments of a program, and returns them in the order that
// urfave/cli needs: the program's name, the command, its flags, "--" and the operands.
// Left to itself, urfave/cli takes a flag that follows a file name for another file,
// and reports mistakes on stdout.
func Reorder(app *cli.App, args []string) ([]string, error) {
	if len(args) > 0 && args[0] == "help" {
		args = slices.Concat(args[1:], []string{"--help"})
	}
	line := commandLine{app: app, command: asCommand(app), path: []string{app.Name}}
	reordered, err := line.reorder(args)
	return reordered, failure.InCommand(strings.Join(line.path, " "), err)
}

// A commandLine is the arguments, sorted by kind.
type commandLine struct {
	app      *cli.App
	command  *cli.Command
	path     []string
	flags    []givenFlag
	operands []string
}

// A givenFlag is a flag as the user wrote it.
type givenFlag struct {
	spelling string // such as "-o" or "--output"
	value    string
	hasValue bool

	nextOperand string // the argument right after it, if that is an operand
}

func (l *commandLine) reorder(args []string) ([]string, error) {
	// A flag may come before its command, so none is checked until all are sorted.
	if err := l.sort(args); err != nil {
		return nil, err
	}
	var flags []string
	var seed givenFlag
	valueOf := map[string]string{}
	for _, given := range l.flags {
		if findFlag([]cli.Flag{cli.HelpFlag}, given.spelling) != nil {
			return slices.Concat(l.path, []string{"--help"}), nil
		}
		flag := findFlag(l.command.Flags, given.spelling)
		if flag == nil {
			suggestion := suggest("--", FlagNames(l.command), withoutDashes(given.spelling))
			return nil, failure.Usagef("unknown flag %s%s", given.spelling, suggestion)
		}
		value, err := given.valueFor(flag)
		if err != nil {
			return nil, err
		}
		name := flag.Names()[0]
		_, repeatable := flag.(*cli.StringSliceFlag)
		if earlier, ok := valueOf[name]; ok && earlier != value && !repeatable {
			return nil, failure.Usagef("%s is given twice", given.spelling)
		}
		valueOf[name] = value
		if name == seedFlag {
			seed = given
		}
		flags = append(flags, "--"+name+"="+value)
	}
	if err := l.checkSubcommand(); err != nil {
		return nil, err
	}
	if err := checkSeedIsWhole(seed); err != nil {
		return nil, err
	}
	return slices.Concat(l.path, flags, []string{"--"}, l.operands), nil
}

// sort tells commands, flags and operands apart.
func (l *commandLine) sort(args []string) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			l.operands = append(l.operands, args...)
			return nil
		case isFlag(arg):
			toggles, last := l.unbundle(arg)
			l.flags = append(l.flags, toggles...)
			given := splitFlag(last)
			if !given.hasValue && len(args) > 0 && TakesValue(l.app, given.spelling) {
				if err := l.checkNotFlag(given.spelling, args[0]); err != nil {
					return err
				}
				given.value = args[0]
				given.hasValue = true
				args = args[1:]
			}
			if len(args) > 0 && l.isOperand(args[0]) {
				given.nextOperand = args[0]
			}
			l.flags = append(l.flags, given)
		case !l.isOperand(arg):
			l.command = l.command.Command(arg)
			l.path = append(l.path, arg)
		case l.command.Action == nil:
			return failure.Usagef("unknown command %q%s", arg, suggestCommand(l.command, arg))
		default:
			l.operands = append(l.operands, arg)
		}
	}
	return nil
}

// isOperand reports whether the next argument is neither a flag nor a command.
func (l *commandLine) isOperand(arg string) bool {
	isCommand := l.command.Command(arg) != nil && len(l.operands) == 0
	return !isFlag(arg) && !isCommand
}

// unbundle splits "-qfo" into the flags -q and -f, which take no value, and the last
// one, "-o". Any other argument comes back whole: "-seed" is a long flag with one dash.
//
// Only a digit or "=" begins a value inside a bundle. If a letter could, the misspelt
// "-sede" would silently mean the seed "ede".
func (l *commandLine) unbundle(arg string) (toggles []givenFlag, last string) {
	letters := arg[1:]
	if end := strings.IndexAny(letters, "=0123456789"); end >= 0 {
		letters = letters[:end]
	}
	if len(letters) < 2 || findAnywhere(l.app, letters) != nil {
		return nil, arg
	}
	lastIndex := len(letters) - 1
	for i, letter := range letters {
		spelling := "-" + string(letter)
		flag := findAnywhere(l.app, spelling)
		if flag == nil {
			return nil, arg
		}
		if i == lastIndex {
			break
		}
		if flag.TakesValue() {
			return nil, arg
		}
		toggles = append(toggles, givenFlag{spelling: spelling})
	}
	return toggles, "-" + arg[1+lastIndex:]
}

// checkNotFlag catches a forgotten value, as in "--seed --force".
func (l *commandLine) checkNotFlag(spelling, value string) error {
	if !strings.HasPrefix(value, "--") || findFlag(l.command.Flags, splitFlag(value).spelling) == nil {
		return nil
	}
	const format = "%s needs a value, and is followed by the flag %s; write %[1]s=%[2]s if that is the value"
	return failure.Usagef(format, spelling, value)
}

// checkSubcommand catches a subcommand that is missing or misspelt.
func (l *commandLine) checkSubcommand() error {
	if l.command.Action == nil && len(l.flags) == 0 {
		return failure.Usagef("a command is needed: %s", english.List(SubcommandNames(l.command), "or"))
	}
	if len(l.command.Subcommands) > 0 && len(l.operands) > 0 {
		stray := l.operands[0]
		return failure.Usagef("unexpected argument %q%s", stray, suggestCommand(l.command, stray))
	}
	return nil
}

// isFlag is false for "-", which names a file, and for a negative number.
func isFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && !unicode.IsDigit(rune(arg[1]))
}

// splitFlag finds the value in "--jobs=4" and in "-j4".
func splitFlag(arg string) givenFlag {
	if len(arg) > 2 && unicode.IsLetter(rune(arg[1])) && unicode.IsDigit(rune(arg[2])) {
		return givenFlag{spelling: arg[:2], value: arg[2:], hasValue: true}
	}
	spelling, value, hasValue := strings.Cut(arg, "=")
	return givenFlag{spelling: spelling, value: value, hasValue: hasValue}
}

// valueFor returns the value that urfave/cli is to be given.
func (g givenFlag) valueFor(flag cli.DocGenerationFlag) (string, error) {
	if !flag.TakesValue() {
		if !g.hasValue {
			return "true", nil
		}
		if _, err := strconv.ParseBool(g.value); err != nil {
			return "", failure.Usagef("%s takes no value", g.spelling)
		}
		return g.value, nil
	}
	if _, optional := flag.(optionalFlag); optional && !g.hasValue {
		return noValue, nil
	}
	if g.value == "" {
		return "", failure.Usagef("%s needs a value that is not empty", g.spelling)
	}
	return g.value, nil
}

// TakesValue reports whether a flag, such as "--seed", takes a value in any command.
// It is asked before the command is known, so a name must have one kind in all.
func TakesValue(app *cli.App, spelling string) bool {
	flag := findAnywhere(app, spelling)
	return flag != nil && flag.TakesValue()
}

// findAnywhere returns nil if no command has such a flag.
func findAnywhere(app *cli.App, spelling string) cli.DocGenerationFlag {
	for _, command := range Commands(app) {
		if flag := findFlag(command.Flags, spelling); flag != nil {
			return flag
		}
	}
	return findFlag([]cli.Flag{cli.HelpFlag}, spelling)
}

// findFlag returns nil if there is no such flag.
func findFlag(flags []cli.Flag, spelling string) cli.DocGenerationFlag {
	for _, flag := range flags {
		if slices.Contains(flag.Names(), withoutDashes(spelling)) {
			return flag.(cli.DocGenerationFlag)
		}
	}
	return nil
}

// withoutDashes takes off one dash or two, since any flag may be written with either.
func withoutDashes(spelling string) string {
	return strings.TrimPrefix(strings.TrimPrefix(spelling, "-"), "-")
}
