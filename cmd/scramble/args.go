package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"
)

// askSeed stands in for the value of a bare trailing --seed. No real argument
// can hold a NUL.
const askSeed = "\x00"

// reorder checks a command line and rewrites it as commands, flags, "--" and
// operands. urfave/cli would ignore flags after a file name, and report
// mistakes on stdout with the wrong status.
func reorder(app *cli.App, args []string) ([]string, error) {
	command := &cli.Command{Subcommands: app.Commands, Flags: []cli.Flag{cli.VersionFlag}}
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	// Flags may come before the command that owns them, so first find the command.
	var path, flags, operands []string
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if len(arg) > 2 && arg[0] == '-' && unicode.IsLetter(rune(arg[1])) && unicode.IsDigit(rune(arg[2])) {
			arg = arg[:2] + "=" + arg[2:] // -j4
		}
		switch sub := command.Command(arg); {
		case arg == "--":
			operands, i = append(operands, args[i+1:]...), len(args)
		case isFlag(arg):
			if !strings.Contains(arg, "=") && takesValue(app, arg) && i+1 < len(args) {
				if i++; strings.HasPrefix(args[i], "--") && findFlag(command.Flags, args[i]) != nil {
					return nil, usagef(path, "%s needs a value, and is followed by the flag %s; write %[1]s=%[2]s if that is the value", arg, args[i])
				}
				arg += "=" + args[i]
			}
			flags = append(flags, arg)
		case sub != nil && len(operands) == 0:
			command, path = sub, append(path, arg)
		case command.Action == nil:
			return nil, usagef(path, "unknown command %q%s", arg, suggestCommand(command, arg))
		default:
			operands = append(operands, arg)
		}
	}
	for i, arg := range flags {
		if findFlag([]cli.Flag{cli.HelpFlag}, arg) != nil {
			return append(path, "--help"), nil
		}
		var err error
		if flags[i], err = checkFlag(command, arg, flags[:i]); err != nil {
			return nil, usagef(path, "%v", err)
		}
	}
	if command.Action == nil && len(flags) == 0 {
		var names []string
		for _, sub := range command.Subcommands {
			names = append(names, sub.Name)
		}
		return nil, usagef(path, "a command is needed: %s", strings.Join(names, ", "))
	}
	if len(command.Subcommands) > 0 && len(operands) > 0 {
		return nil, usagef(path, "unexpected argument %q%s", operands[0], suggestCommand(command, operands[0]))
	}
	return slices.Concat(path, flags, []string{"--"}, operands), nil
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' && (arg[1] < '0' || arg[1] > '9') }

func flagName(arg string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	return name
}

func findFlag(flags []cli.Flag, arg string) cli.DocGenerationFlag {
	for _, f := range flags {
		if slices.Contains(namesOf(f), flagName(arg)) {
			return f.(cli.DocGenerationFlag)
		}
	}
	return nil
}

// namesOf avoids Flag.Names, whose regular expression is felt on a small image.
func namesOf(f cli.Flag) []string {
	switch f := f.(type) {
	case *cli.StringFlag:
		return append([]string{f.Name}, f.Aliases...)
	case *cli.BoolFlag:
		return append([]string{f.Name}, f.Aliases...)
	}
	return f.Names()
}

// takesValue relies on a flag's name having one kind in all commands.
func takesValue(app *cli.App, arg string) (takes bool) {
	eachCommand(app.Commands, "", func(_ string, c *cli.Command) {
		if f := findFlag(c.Flags, arg); f != nil {
			takes = f.TakesValue()
		}
	})
	return takes
}

// checkFlag returns the flag under its first name.
func checkFlag(command *cli.Command, arg string, earlier []string) (string, error) {
	given, value, hasValue := strings.Cut(arg, "=")
	f := findFlag(command.Flags, arg)
	if f == nil {
		for _, near := range command.Flags {
			if similar(near.Names()[0], flagName(arg)) {
				return "", fmt.Errorf("unknown flag %s; did you mean --%s?", given, near.Names()[0])
			}
		}
		return "", fmt.Errorf("unknown flag %s", given)
	}
	name := namesOf(f)[0]
	_, repeatable := f.(*cli.StringSliceFlag)
	_, notBool := strconv.ParseBool(value)
	switch {
	case !f.TakesValue() && !hasValue:
		value = "true"
	case !f.TakesValue() && notBool != nil:
		return "", fmt.Errorf("%s takes no value", given)
	case !hasValue && name == "seed" && findFlag(command.Flags, "--seed-file") != nil:
		value = askSeed
	case f.TakesValue() && value == "":
		return "", fmt.Errorf("%s needs a value that is not empty", given)
	}
	if !repeatable && slices.ContainsFunc(earlier, func(e string) bool { return flagName(e) == name && e != "--"+name+"="+value }) {
		return "", fmt.Errorf("%s is given twice", given)
	}
	return "--" + name + "=" + value, nil
}

func suggestCommand(parent *cli.Command, typed string) string {
	for _, c := range parent.Subcommands {
		if similar(c.Name, typed) {
			return "; did you mean " + c.Name + "?"
		}
	}
	return ""
}

// similar reports whether two words differ in one stretch of up to two letters,
// or one begins the other.
func similar(a, b string) bool {
	if len(b) >= 3 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)) {
		return true
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 2 && len(b) <= 2
}

// narrow drops the commands and flags that a reordered command line does not
// use. Setting them all up is felt on a small image.
func narrow(app *cli.App, args []string) {
	command := app.Command(args[0])
	if command == nil || !slices.Contains(args, "--") { // a request for help
		return
	}
	app.Commands = []*cli.Command{command}
	command.Flags = slices.DeleteFunc(command.Flags, func(f cli.Flag) bool {
		return !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--"+namesOf(f)[0]+"=") })
	})
}
