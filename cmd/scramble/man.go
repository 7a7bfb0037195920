package main

import (
	"strings"

	"github.com/urfave/cli/v2"
)

func manCommand() *cli.Command {
	return &cli.Command{
		Name:        "man",
		Usage:       "print the manual page",
		UsageText:   "scramble man",
		Description: "Example:\n  scramble man | man -l -",
		Action:      action(0, 0, func(*call) error { return printf("%s", manPage(newApp())) }),
	}
}

// manPage writes roff itself, since urfave/cli's page leaves out the examples.
func manPage(app *cli.App) string {
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "×", `\(mu`).Replace
	var page strings.Builder
	prose := func(text string) {
		for line := range strings.SplitSeq(text, "\n") {
			switch {
			case line == "":
				page.WriteString(".PP\n")
			case line[0] == ' ':
				page.WriteString(".nf\n" + escape(line) + "\n.fi\n")
			default:
				page.WriteString(`\&` + escape(line) + "\n")
			}
		}
	}
	page.WriteString(".TH SCRAMBLE 1 \"\" \"scramble " + app.Version + "\"\n.SH NAME\nscramble \\- " + app.Usage + "\n.SH SYNOPSIS\n")
	prose(app.UsageText)
	page.WriteString(".SH DESCRIPTION\n")
	prose(app.Description)
	page.WriteString(".SH COMMANDS\n")
	eachCommand(app.Commands, "", func(_ string, c *cli.Command) {
		page.WriteString(".SS " + escape(c.UsageText) + "\n")
		prose(strings.ToUpper(c.Usage[:1]) + c.Usage[1:] + ".\n\n" + c.Description)
		for _, f := range c.Flags {
			names, usage, _ := strings.Cut(f.String(), "\t")
			page.WriteString(".TP\n.B " + escape(names) + "\n")
			prose(usage)
		}
	})
	page.WriteString(".SH ENVIRONMENT\n.TP\n.B " + seedVariable + "\nThe seed, where no flag gives one. The tour and queens commands do not read it.\n")
	return page.String()
}
