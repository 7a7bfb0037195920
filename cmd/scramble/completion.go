package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/flags"
)

func completionCommand() *cli.Command {
	return flags.Bind(completionFlags{}, &cli.Command{
		Name:      "completion",
		Usage:     "print the completion script for a shell",
		UsageText: "scramble completion bash|zsh|fish",
		Description: `Examples:
  source <(scramble completion bash)
  source <(scramble completion zsh)
  scramble completion fish > ~/.config/fish/completions/scramble.fish`,
	})
}

type completionFlags struct{}

func (completionFlags) Declare(set *flags.Set) { set.Operands(1, 1) }

func (completionFlags) Run(_ context.Context, operands []string) error {
	app := newApp() // To the running app, urfave/cli has added --help flags.
	shell := operands[0]
	switch shell {
	case "bash":
		return console.Print(bashCompletion(app))
	case "zsh":
		return console.Print(zshPrelude + bashCompletion(app))
	case "fish":
		return console.Print(fishCompletion(app))
	}
	return failure.Usagef("there is no completion for %q: the shells are bash, zsh and fish", shell)
}

// zshPrelude lets zsh run a completion script that was written for bash.
const zshPrelude = `autoload -U +X compinit bashcompinit
(( $+functions[compdef] )) || compinit
bashcompinit
`

// bashScript offers a command's flags after a dash, and otherwise its subcommands.
// Where it offers nothing, the shell offers files. It is filled in with a pattern
// that matches the path of every command, and with a case for each.
const bashScript = `_scramble() {
  local i flags commands at=scramble word=${COMP_WORDS[COMP_CWORD]}
  for ((i = 1; i < COMP_CWORD; i++)); do
    case "$at ${COMP_WORDS[i]}" in %s) at="$at ${COMP_WORDS[i]}" ;; esac
  done
  case "$at" in
%s
  esac
  case "$word" in -*) commands=$flags ;; esac
  COMPREPLY=($(compgen -W "$commands" -- "$word"))
}
complete -o default -F _scramble scramble
`

func bashCompletion(app *cli.App) string {
	var paths, cases []string
	for path, command := range flags.Commands(app) {
		flagWords := "--help"
		for _, name := range flags.FlagNames(command) {
			flagWords += " --" + name
		}
		commandWords := strings.Join(flags.SubcommandNames(command), " ")
		paths = append(paths, strconv.Quote(path))
		cases = append(cases, fmt.Sprintf("    %q) flags=%q commands=%q ;;", path, flagWords, commandWords))
	}
	return fmt.Sprintf(bashScript, strings.Join(paths, "|"), strings.Join(cases, "\n"))
}

// fishPrelude tells which command a line is at, by its whole path. urfave/cli's own script looks
// for single words, and so offers the flags of "tour" and "queens check" after "tour check".
const fishPrelude = `function __scramble_is_at
  set -l at scramble
  for word in (commandline -opc)[2..]
    if contains -- "$at $word" %s
      set at "$at $word"
    end
  end
  test "$at" = "$argv"
end
complete -c scramble -l help -d 'show help'
`

func fishCompletion(app *cli.App) string {
	escape := strings.NewReplacer(`\`, `\\`, `'`, `\'`, "`", "")
	quote := func(text string) string { return "'" + escape.Replace(text) + "'" }

	var paths []string
	var lines strings.Builder
	for path, command := range flags.Commands(app) {
		paths = append(paths, quote(path))
		start := "complete -c scramble -n " + quote("__scramble_is_at "+path)
		for _, sub := range command.Subcommands {
			fmt.Fprintf(&lines, "%s -f -a %s -d %s\n", start, sub.Name, quote(sub.Usage))
		}
		for _, flag := range command.Flags {
			options := " -l " + flag.Names()[0]
			for _, letter := range flag.Names()[1:] {
				options += " -s " + letter
			}
			described := flag.(cli.DocGenerationFlag)
			if described.TakesValue() {
				options += " -r"
			}
			fmt.Fprintf(&lines, "%s%s -d %s\n", start, options, quote(described.GetUsage()))
		}
	}
	return fmt.Sprintf(fishPrelude, strings.Join(paths, " ")) + lines.String()
}
