package flags

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"
)

// FlagNames returns the long names of a command's flags, without dashes.
func FlagNames(command *cli.Command) []string {
	var names []string
	for _, flag := range command.Flags {
		names = append(names, flag.Names()[0])
	}
	return names
}

// SubcommandNames returns the names of a command's subcommands.
func SubcommandNames(command *cli.Command) []string {
	var names []string
	for _, sub := range command.Subcommands {
		names = append(names, sub.Name)
	}
	return names
}

// otherWords are what people call a command or a flag, where no likeness of spelling would find it.
var otherWords = map[string][]string{
	"encrypt": {"hide", "scramble", "encode"},
	"decrypt": {"restore", "unscramble", "descramble", "unhide", "decode", "unseal"},
	"seed":    {"password", "passphrase", "pass", "key", "secret"},
	"chat":    {"mosaic", "whatsapp"},
}

func suggestCommand(parent *cli.Command, typed string) string {
	names := SubcommandNames(parent)
	if !slices.Contains(names, "encrypt") || !mayBeFile(typed) {
		return suggest("", names, typed)
	}
	command := "encrypt"
	if strings.Contains(typed, ".scrambled.") {
		command = "decrypt"
	}
	return fmt.Sprintf("; did you mean 'scramble %s FILE'?", command)
}

// suggest returns the end of a message that offers the name most like the one typed,
// or "" if none is close. It uses the measure of urfave/cli's own suggestions, which
// have no threshold and so offer some name for almost any word.
func suggest(dashes string, names []string, typed string) string {
	const (
		leastSimilarity = 0.8

		// Winkler's values: above this similarity, up to four equal first letters add to it.
		boostAbove   = 0.7
		prefixLength = 4
	)
	for _, name := range names {
		if slices.Contains(otherWords[name], strings.ToLower(typed)) {
			return "; did you mean " + dashes + name + "?"
		}
	}
	suggestion := ""
	best := leastSimilarity
	for _, name := range names {
		similarity := smetrics.JaroWinkler(name, typed, boostAbove, prefixLength)
		if similarity > best {
			best = similarity
			suggestion = "; did you mean " + dashes + name + "?"
		}
	}
	return suggestion
}
