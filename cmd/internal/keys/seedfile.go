package keys

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/scramble/cmd/internal/console"
)

const maxSeedFile = 1 << 16 // bytes

// readSeed reads a seed file. It undoes what an editor or a shell adds to a line of
// text: a byte-order mark, UTF-16, and one line ending.
func readSeed(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxSeedFile+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxSeedFile {
		return "", fmt.Errorf("a seed file may hold up to %d bytes; check that this is the right file", maxSeedFile)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, 0) {
		return "", errors.New("the seed file is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8")
	}
	seed := strings.TrimSuffix(string(text), "\n")
	seed = strings.TrimSuffix(seed, "\r")
	if seed == "" {
		return "", errors.New("the seed file is empty; put the seed in it")
	}
	if seed != strings.TrimSpace(seed) || strings.ContainsAny(seed, "\r\n") {
		console.Warn("the seed file has spaces at an end or more than one line, " +
			"and all of that counts as part of the seed")
	}
	return seed, nil
}
