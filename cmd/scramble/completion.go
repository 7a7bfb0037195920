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
		script, err := app.ToFishCompletion()
		if err != nil {
			return err
		}
		return console.Print(script)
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
