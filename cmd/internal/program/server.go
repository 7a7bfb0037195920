package program

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/npy"
	"example.com/scramble/imgio"
)

// A server is an interpreter that runs serve.py or serve.m. Its arguments are a private folder, a
// token, and the file and name of each function.
//
// For a call, the folder has the files "in", with the samples, and "key". A line of 64 bytes on
// standard input then gives the way, whether to seed, the kind of key, and the image's height,
// width, channels and bytes a sample. The server writes the array "out", or the text "error".
// When it has done so, and when it has loaded the functions, it prints the token on a line. The
// functions may print anything else.
type server struct {
	*process
	language     language
	folder       string
	removeFolder func()
	requests     io.Writer
	replies      chan struct{}
	stderr       transcript
}

// The kinds of key in a request.
const (
	noKey = iota
	textKey
	numericKey
)

func startServer(ctx context.Context, c *Cipher) (*server, error) {
	folder, remove, err := privateFolder()
	if err != nil {
		return nil, err
	}
	s := &server{language: c.EncipherFunction.language(), folder: folder, removeFolder: remove}
	if err := s.launch(c); err != nil {
		remove()
		return nil, failure.WithHint(err, "install %s, or name one with --interpreter", s.language.needs)
	}

	if err := s.await(ctx); err != nil {
		s.close()
		const hint = "mend the file, name another function, or give --interpreter the path of %s"
		return nil, failure.WithHint(fmt.Errorf("%w: loading %w", errNotStarted, err), hint, s.language.needs)
	}
	if note, err := os.ReadFile(s.path("note")); err == nil && c.runs == 1 {
		c.Warn(string(note))
	}
	return s, nil
}

func (s *server) path(name string) string { return filepath.Join(s.folder, name) }

func (s *server) launch(c *Cipher) error {
	script := s.path("serve" + c.EncipherFunction.Language())
	if err := os.WriteFile(script, []byte(s.language.script), 0o600); err != nil {
		return failure.Cannot("write", script, err)
	}
	token := rand.Text()
	words := c.Interpreter
	if words == nil {
		words = s.language.interpreter
	}
	words = slices.Concat(words, []string{script, s.folder, token})
	for _, w := range []way{encrypting, decrypting} {
		if f := c.function(w); f != (Function{}) {
			words = append(words, f.File+":"+f.Name)
		}
	}

	command := exec.Command(words[0], words[1:]...)
	command.Env = append(os.Environ(), s.language.environment...)
	printed, stdout := io.Pipe()
	command.Stdout, command.Stderr = stdout, &s.stderr
	var err error
	if s.requests, err = command.StdinPipe(); err != nil {
		return err
	}
	if s.process, err = start(command); err != nil {
		return err
	}

	s.replies = make(chan struct{}, 1)
	go s.watch(printed, token)
	go func() {
		<-s.ended
		_ = stdout.Close() // It never fails.
	}()
	return nil
}

// watch passes on each token, and drops all else that is printed.
func (s *server) watch(printed io.Reader, token string) {
	lines := bufio.NewReader(printed)
	for {
		line, _, err := lines.ReadLine() // A long line comes in parts.
		if err != nil {
			return
		}
		if string(line) == token {
			s.replies <- struct{}{}
		}
	}
}

// await returns when the server has replied, with the error that it reports.
func (s *server) await(ctx context.Context) error {
	select {
	case <-ctx.Done():
		s.stop()
		return ctx.Err()
	case <-s.ended:
		return errors.New("ended the interpreter" + quote(&s.stderr))
	case <-s.replies:
	}
	message, err := os.ReadFile(s.path("error"))
	if err != nil {
		return nil // There is none.
	}
	var said transcript
	_, _ = said.Write(message) // It never fails.
	return errors.Join(errors.New("failed with "+said.excerpt()), os.Remove(s.path("error")))
}

func (s *server) call(ctx context.Context, w way, m *imgio.Image, key string, seeded bool) (*imgio.Image, error) {
	kind := noKey
	if key != "" {
		kind = textKey
	}
	if numbers, ok := readNumbers(key); ok {
		kind, key = numericKey, s.language.spellKey(numbers)
	} else if unquoted, err := strconv.Unquote(key); err == nil && key[0] == '"' {
		key = unquoted
	}
	for name, data := range map[string][]byte{"in": m.Pix(), "key": []byte(key)} {
		if err := os.WriteFile(s.path(name), data, 0o600); err != nil {
			return nil, failure.Cannot("write", "a temporary file", err)
		}
	}

	seeding := 0
	if seeded {
		seeding = 1
	}
	request := fmt.Sprintln(w, seeding, kind, m.Height, m.Width, m.Color.Channels(), m.Depth/8)
	_, _ = fmt.Fprintf(s.requests, "%64s", request) // If the server has ended, await says why.
	if err := s.await(ctx); err != nil {
		const hint = "call it by hand; it gets an array of uint8, perhaps all black or all white, and any --key"
		return nil, failure.WithHint(err, hint)
	}

	array, err := os.ReadFile(s.path("out"))
	if err != nil {
		return nil, failure.Cannot("read", "a temporary file", err)
	}
	result, err := npy.DecodeImage(bytes.NewReader(array), imgio.DefaultMaxPixels, m.Depth)
	if err != nil {
		return nil, fmt.Errorf("returned no picture: %w", err)
	}
	return result, nil
}

func (s *server) close() {
	s.stop()
	s.removeFolder()
}
