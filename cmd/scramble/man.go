package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/keys"
)

func manCommand() *cli.Command {
	return flags.Bind(manFlags{}, &cli.Command{
		Name:      "man",
		Usage:     "print the manual page",
		UsageText: "scramble man",
		Description: `Example:
  scramble man | man -l -`,
	})
}

type manFlags struct{}

func (manFlags) Declare(*flags.Set) {}

func (manFlags) Run(context.Context, []string) error {
	return console.Print(manPage(newApp()))
}

// manPage writes roff itself, since urfave/cli's page leaves out the examples.
func manPage(app *cli.App) string {
	var page roff
	page.line(`.TH SCRAMBLE 1 "" "scramble ` + app.Version + `"`)
	page.line(".SH NAME")
	page.line(`scramble \- ` + app.Usage)
	page.line(".SH SYNOPSIS")
	page.prose(app.UsageText)
	page.line(".SH DESCRIPTION")
	page.prose(app.Description)

	page.line(".SH COMMANDS")
	for path, command := range flags.Commands(app) {
		if path == app.Name {
			continue
		}
		sentence := strings.ToUpper(command.Usage[:1]) + command.Usage[1:] + "."
		page.line(".SS " + escapeRoff(command.UsageText))
		page.prose(sentence + "\n\n" + command.Description)
		for _, flag := range command.Flags {
			names, usage, _ := strings.Cut(flag.String(), "\t")
			page.term(names, usage)
		}
	}

	page.line(".SH ENVIRONMENT")
	page.term(keys.SeedVariable, "The seed, where no flag gives one. The tour and queens commands do not read it.")
	return page.String()
}

// roff builds a page in the macros of man(7).
type roff struct{ strings.Builder }

func (r *roff) line(text string) { r.WriteString(text + "\n") }

// prose sets text as paragraphs. An indented line is an example, and is not filled.
func (r *roff) prose(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case line == "":
			r.line(".PP")
		case strings.HasPrefix(line, " "):
			r.line(".nf")
			r.line(escapeRoff(line))
			r.line(".fi")
		default:
			r.line(`\&` + escapeRoff(line)) // After \&, a leading dot is not a macro.
		}
	}
}

// term sets a name in bold, with its meaning indented below it.
func (r *roff) term(name, meaning string) {
	r.line(".TP")
	r.line(".B " + escapeRoff(name))
	r.prose(meaning)
}

func escapeRoff(text string) string {
	return strings.NewReplacer(`\`, `\e`, "-", `\-`, "×", `\(mu`).Replace(text)
}
