package flags

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"
)

// This file sets out a command's help, since urfave/cli's runs as wide as its longest flag, and sorts
// groups by the alphabet.

// Group puts flags under a heading of the help, in the order given. It takes pointers to their
// fields. Those in no group come last.
func (s *Set) Group(heading string, fields ...any) {
	for _, field := range fields {
		flag := s.boundTo(field)
		*categoryOf(flag.declared) = heading
		s.grouped = append(s.grouped, flag)
	}
}

func categoryOf(flag cli.Flag) *string {
	switch flag := flag.(type) {
	case *cli.BoolFlag:
		return &flag.Category
	case *cli.StringSliceFlag:
		return &flag.Category
	case optionalFlag:
		return &flag.Category
	}
	return &flag.(*cli.StringFlag).Category
}

func (s *Set) inOrderOfHelp() []*Flag {
	isGrouped := func(flag *Flag) bool { return slices.Contains(s.grouped, flag) }
	return slices.Concat(s.grouped, slices.DeleteFunc(slices.Clone(s.flags), isGrouped))
}

const (
	helpWidth = 100
	indent    = "   "
)

// Help returns that of a command.
func Help(command *cli.Command) string {
	var help strings.Builder
	section := func(heading, text string) {
		fmt.Fprintf(&help, "%s:\n", heading)
		for line := range strings.SplitSeq(text, "\n") {
			help.WriteString(strings.TrimRight(indent+line, " ") + "\n")
		}
		help.WriteString("\n")
	}
	section("NAME", command.HelpName+" - "+command.Usage)
	section("USAGE", command.UsageText)
	section("DESCRIPTION", command.Description)
	if len(command.Subcommands) > 0 {
		help.WriteString("COMMANDS:\n")
		for _, sub := range command.Subcommands {
			help.WriteString(helpRow(sub.Name, sub.Usage))
		}
		help.WriteString("\n")
	}

	help.WriteString("OPTIONS:\n")
	heading := ""
	for _, flag := range command.VisibleFlags() {
		if next := *categoryOf(flag); next != heading {
			heading = next
			fmt.Fprintf(&help, " %s\n", cmp.Or(heading, "Other"))
		}
		names, usage, _ := strings.Cut(flag.String(), "\t")
		names, _, _ = strings.Cut(names, " [ ") // A flag that can be repeated is shown twice.
		help.WriteString(helpRow(names, usage))
	}
	return help.String()
}

// helpRow wraps a meaning in a column of its own.
func helpRow(name, meaning string) string {
	const nameWidth = 26
	text, line := "", fmt.Sprintf("%s%-*s ", indent, nameWidth, name)
	for word := range strings.FieldsSeq(meaning) {
		if utf8.RuneCountInString(line+" "+word) > helpWidth {
			text, line = text+line+"\n", indent+strings.Repeat(" ", nameWidth+1)
		}
		line += " " + word
	}
	return text + line + "\n"
}
