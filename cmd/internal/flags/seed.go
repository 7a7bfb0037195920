package flags

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"

	"example.com/scramble/cmd/internal/failure"
)

// seedFlag is the flag whose value may be several words.
const seedFlag = "seed"

// checkSeedIsWhole catches a seed of several words that lacks its quotes. The shell has split it,
// so its first word would be the seed, and the others would be missing files in a batch that goes on.
func checkSeedIsWhole(seed givenFlag) error {
	if seed.nextOperand == "" || mayBeFile(seed.nextOperand) {
		return nil
	}
	// The example is not the user's seed, which is to stay out of logs.
	const hint = `put a seed of several words in quotes, as in %s "otter marble quiet"; or check that file's name`
	return failure.Error{
		Cause:  fmt.Errorf("%q follows the seed, and names no file", seed.nextOperand),
		Hint:   fmt.Sprintf(hint, seed.spelling),
		Status: failure.StatusUsage,
	}
}

// likeAFileName matches standard input, a path, a wildcard, and a name with an extension.
var likeAFileName = regexp.MustCompile(`^-$|[/\\*]|\.[A-Za-z][A-Za-z0-9]*$`)

func mayBeFile(word string) bool {
	_, err := os.Lstat(word)
	return err == nil || errors.Is(err, fs.ErrPermission) || likeAFileName.MatchString(word)
}
