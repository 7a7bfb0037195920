package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the completion script for a shell",
		UsageText: "scramble completion bash|zsh|fish",
		Description: `Examples:
  source <(scramble completion bash)
  source <(scramble completion zsh)
  scramble completion fish > ~/.config/fish/completions/scramble.fish`,
		Action: action(1, 1, func(c *call) error {
			switch shell := c.Args().First(); shell {
			case "bash":
				return printf("%s", bashCompletion(newApp()))
			case "zsh":
				return printf("autoload -U +X compinit bashcompinit\n(( $+functions[compdef] )) || compinit\nbashcompinit\n%s", bashCompletion(newApp()))
			case "fish":
				script, err := newApp().ToFishCompletion()
				if err != nil {
					return err
				}
				return printf("%s", script)
			default:
				return c.usagef("there is no completion for %q: the shells are bash, zsh and fish", shell)
			}
		}),
	}
}

// bashCompletion offers a command's flags after a dash, and otherwise its
// subcommands. Where it offers nothing the shell offers files.
func bashCompletion(app *cli.App) string {
	var cases, paths []string
	add := func(path string, c *cli.Command) {
		flags, commands := "--help", ""
		for _, f := range c.Flags {
			flags += " --" + f.Names()[0]
		}
		for _, sub := range c.Subcommands {
			commands += " " + sub.Name
		}
		paths = append(paths, fmt.Sprintf("%q", path))
		cases = append(cases, fmt.Sprintf("    %q) flags=%q commands=%q ;;", path, flags, strings.TrimSpace(commands)))
	}
	add("scramble", &cli.Command{Subcommands: app.Commands, Flags: []cli.Flag{cli.VersionFlag}})
	eachCommand(app.Commands, "scramble ", add)
	return fmt.Sprintf(`_scramble() {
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
`, strings.Join(paths, "|"), strings.Join(cases, "\n"))
}
