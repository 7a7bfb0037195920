package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/english"
)

// This file runs a function or a script once, and finds its result.

// A caller runs one way of a cipher, in a process of its own. So a decryption cannot remember the picture.
type caller struct {
	server   *server // nil until it is needed, and after its interpreter has ended
	spelling string  // of the call, once one has worked
}

var errNoResult = errors.New("gave no picture")

func (c *Cipher) function(w way) Function {
	return []Function{c.EncipherFunction, c.DecipherFunction}[w]
}

// callFunction tries other spellings of a bare name, until one has worked.
func (c *Cipher) callFunction(ctx context.Context, w way, m *imgio.Image, key string) (*imgio.Image, error) {
	f, caller := c.function(w), &c.callers[w]
	spelling := cmp.Or(caller.spelling, f.Call)
	if spelling == "" && f.Name != "" {
		spelling = f.usualCall()
	}
	result, err := c.callAs(ctx, w, spelling, m, key)
	if err == nil {
		caller.spelling = spelling
		return result, nil
	}

	mayBeSpelling := errors.As(err, new(codeError)) || errors.Is(err, errNoResult)
	if caller.spelling != "" || !mayBeSpelling {
		return nil, withCallHint(err, "")
	}
	if f.Name != "" {
		for _, other := range f.otherSpellings(key != "") {
			result, otherErr := c.callAs(ctx, w, other, m, key)
			if otherErr == nil {
				caller.spelling = other
				c.Warn(fmt.Sprintf("%s is called as %s", f.File, other))
				return result, nil
			}
			if caller.server == nil { // It has ended, or was stopped.
				break
			}
		}
	}
	return nil, withCallHint(err, f.spellingHint(w, key != ""))
}

func withCallHint(err error, spellingHint string) error {
	const usual = "call it by hand; it gets a picture of 8 bits, perhaps all black or all white, and any --key"
	hints := slices.DeleteFunc([]string{failure.Hint(err), spellingHint}, func(hint string) bool { return hint == "" })
	return failure.WithHint(err, "%s", cmp.Or(strings.Join(hints, "\n"), usual))
}

func (f Function) spellingHint(w way, hasKey bool) string {
	call := f.likelyCall()
	if call == "" {
		return ""
	}
	if source := f.source(); strings.Contains(source, "PIL") && !strings.Contains(source, "numpy") {
		call = strings.ReplaceAll(call, imageMark, pillowMark)
	}
	flag := []string{"--cipher-function", "--decipher-function"}[w]
	hint := fmt.Sprintf("spell out the call, perhaps as %s '%s:%s'", flag, f.File, call)
	if strings.Contains(call, keyMark) && !hasKey {
		hint += ", and give --key"
	}
	return hint + "\n{image} is an array, {pil} a Pillow image, and {in} and {out} are paths"
}

func takesArray(spelling string) bool {
	return strings.Contains(spelling, imageMark) || strings.Contains(spelling, pillowMark)
}

// ReadsFile reports whether the encryption, which has been run, gets its picture as a file.
func (c *Cipher) ReadsFile() bool { return !takesArray(c.callers[encrypting].spelling) }

// callAs starts the interpreter unless it is running. A script has no spelling.
func (c *Cipher) callAs(ctx context.Context, w way, spelling string, m *imgio.Image, key string) (*imgio.Image, error) {
	caller := &c.callers[w]
	if caller.server == nil {
		started, err := c.startServer(ctx, w)
		if err != nil {
			return nil, err
		}
		caller.server = started
	}
	s := caller.server
	defer func() {
		if s.hasEnded() {
			caller.server = nil
		}
	}()

	if !takesArray(spelling) || strings.Contains(spelling, inputMark) {
		if err := putInput(s.home(), m); err != nil {
			return nil, err
		}
	}
	var answers []string
	for _, answer := range c.Answers {
		fill := strings.NewReplacer(keyMark, key, inputMark, inputStem+".png", outputMark, outputName)
		answers = append(answers, fill.Replace(answer))
	}
	r := request{way: w, image: m, key: key, call: inCode(spelling), answers: answers, result: c.Result}
	r.isSeeded = c.Seeded()
	reply, err := s.call(ctx, r)

	// Looking for files takes time, and a function of arrays is run thousands of times.
	isOfArrays := reply.image != nil && !strings.Contains(spelling, outputMark) && takesArray(spelling)
	if isOfArrays || s.hasEnded() {
		return reply.image, err
	}
	reply.written = c.workspace.takeWritten()
	return c.resultOf(reply, err, spelling)
}

// resultOf takes the first of these: the file {out}, the file that --result names, what was returned
// or is in that variable, and the only picture that was written.
func (c *Cipher) resultOf(r reply, failed error, spelling string) (*imgio.Image, error) {
	named := func(name string) string {
		i := slices.IndexFunc(r.written, func(path string) bool { return baseName(path) == baseName(name) })
		if i < 0 {
			return ""
		}
		return r.written[i]
	}
	path := cmp.Or(named(outputName), named(c.Result), r.path)
	if path == "" && r.image == nil && c.Result == "" && len(r.written) == 1 {
		path = r.written[0]
	}

	// A script may go on to decrypt, or come back to its menu.
	isScriptDone := spelling == "" && path != "" && (c.Result != "" || strings.Contains(fmt.Sprint(failed), "--answer"))
	switch {
	case failed != nil && !isScriptDone:
		return nil, failed
	case strings.Contains(spelling, outputMark) && named(outputName) == "" && c.function(encrypting).Call == "":
		return nil, fmt.Errorf("%w as {out}", errNoResult) // A guess has put that where something else belongs.
	case path != "":
		return readOutput(path)
	case r.image != nil:
		return r.image, nil
	}
	return nil, c.errWhich(r)
}

// baseName also takes a path that was written for another system.
func baseName(path string) string { return filepath.Base(strings.ReplaceAll(path, `\`, "/")) }

func (c *Cipher) errWhich(r reply) error {
	var files, choices []string
	for _, path := range r.written {
		files = append(files, baseName(path))
	}
	if files != nil {
		choices = append(choices, "the files "+english.List(files, "and"))
	}
	if r.variables != nil {
		choices = append(choices, "the variables "+english.List(r.variables, "and"))
	}

	err := fmt.Errorf("%w: it returned none, and wrote none", errNoResult)
	switch {
	case c.Result != "":
		err = fmt.Errorf("%w named %s", errNoResult, c.Result)
	case len(files) > 1:
		err = fmt.Errorf("wrote %d pictures", len(files))
	}
	if choices == nil {
		return err
	}
	err = fmt.Errorf("%w; it has %s", err, strings.Join(choices, ", and "))
	return failure.WithHint(err, "choose the cipher image among those with --result NAME")
}
