package program

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/npy"
	"example.com/scramble/imgio"
)

// A server is an interpreter that runs scramble_serve.py or scramble_serve.m in a workspace. It has
// a folder of its own for the files below, and prints a token on a line when it has loaded the
// user's file, and after each call. The user's code may print anything else.
//
// For a call, the folder has "in", with the samples; "key"; "call", with the code to evaluate;
// "answers", each with a NUL after it; and "result", with the name of a script's variable. A line of
// 64 bytes on standard input then gives the way, whether to seed, the kind of key, and the image's
// height, width, channels and bytes a sample.
//
// The server may write the array "out"; a "path" that was returned; a script's "variables" that are
// pictures; a "note"; and the text of an "error".
type server struct {
	*process
	place
	isOctave bool
	folder   string
	requests io.Writer
	replies  chan struct{}
	stderr   transcript
}

//go:embed scripts/*.py scripts/*.m
var scripts embed.FS

// A language says how to start a server.
type language struct {
	script      string
	interpreter Command
	needs       string
}

func (f Function) language() language {
	if f.IsOctave() {
		interpreter := Command{"octave-cli", "--quiet", "--no-history"}
		return language{script: "scramble_serve.m", interpreter: interpreter, needs: "Octave"}
	}
	interpreter := Command{"python3"}
	if runtime.GOOS == "windows" {
		interpreter = Command{"python"}
	}
	return language{script: "scramble_serve.py", interpreter: interpreter, needs: "a Python that has NumPy"}
}

func (c *Cipher) startServer(ctx context.Context, w way) (s *server, err error) {
	if c.workspace == nil {
		c.workspace, err = newWorkspace()
		if err != nil {
			return nil, err
		}
	}
	f := c.function(w)
	s = &server{isOctave: f.IsOctave()}
	s.place, err = c.workspace.add(f.File)
	if err != nil {
		return nil, err
	}
	s.folder, err = os.MkdirTemp(c.workspace.private, "server")
	if err != nil {
		return nil, failure.Cannot("create", "a temporary folder", err)
	}
	needs := f.language().needs
	if err := s.launch(f, c.Interpreter, c.workspace.work); err != nil {
		return nil, failure.WithHint(err, "install %s, or name one with --interpreter", needs)
	}

	if err := s.await(ctx); err != nil {
		s.stop()
		const hint = "mend the file, or give --interpreter the path of %s"
		return nil, failure.WithHint(fmt.Errorf("%w: loading %s", errNotStarted, err.Error()), hint, needs)
	}
	c.workspace.takeWritten() // Lines that try the functions may have written some.
	if note := s.take("note"); note != nil && c.runs == 1 {
		c.Warn(string(note))
	}
	return s, nil
}

func (s *server) path(name string) string { return filepath.Join(s.folder, name) }

// take returns a file that the server has written, and removes it. It returns nil if there is none.
func (s *server) take(name string) []byte {
	data, err := os.ReadFile(s.path(name))
	if err != nil {
		return nil
	}
	_ = os.Remove(s.path(name)) // The folder is ours alone.
	return data
}

func (s *server) launch(f Function, interpreter Command, work string) error {
	own, err := fs.Sub(scripts, "scripts")
	if err == nil {
		err = os.CopyFS(s.folder, own)
	}
	if err != nil {
		return failure.Cannot("write", "a temporary file", err)
	}
	if interpreter == nil {
		interpreter = f.language().interpreter
	}
	program := interpreter[0]
	if strings.ContainsAny(program, `/\`) { // It would be looked for in the workspace.
		program, _ = filepath.Abs(program)
	}
	token, kind := rand.Text(), "function"
	if f.IsScript() {
		kind = "script"
	}
	arguments := []string{s.path(f.language().script), s.folder, token, s.file, kind, work, s.original, s.pkg}

	command := exec.Command(program, slices.Concat(interpreter[1:], arguments)...)
	command.Dir = s.home()
	folder, _ := os.Getwd() // Without it, files are looked for only beside the code.
	command.Env = append(os.Environ(),
		"SCRAMBLE_FOLDER="+folder, "MPLBACKEND=Agg", "PYTHONDONTWRITEBYTECODE=1", "PYTHONIOENCODING=utf-8")
	printed, stdout := io.Pipe()
	command.Stdout, command.Stderr = stdout, &s.stderr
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

// A codeError is one that the user's code has raised. The server lives on.
type codeError string

func (e codeError) Error() string { return "failed with " + string(e) }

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
	message := s.take("error")
	if message == nil {
		return nil
	}
	var said transcript
	_, _ = said.Write(message) // It never fails.
	return codeError(said.excerpt())
}

type request struct {
	way          way
	isSeeded     bool
	image        *imgio.Image
	key          string
	call, result string
	answers      []string
}

type reply struct {
	image     *imgio.Image // nil unless an array was given
	path      string
	variables []string
	written   []string // the paths of pictures
}

func (s *server) call(ctx context.Context, r request) (reply, error) {
	kind, key := spellKey(r.key, s.isOctave)
	var answers []byte
	for _, answer := range r.answers {
		answers = append(append(answers, answer...), 0)
	}
	for name, data := range map[string][]byte{
		"in": r.image.Pix(), "key": []byte(key), "call": []byte(r.call), "answers": answers, "result": []byte(r.result),
	} {
		if err := os.WriteFile(s.path(name), data, 0o600); err != nil {
			return reply{}, failure.Cannot("write", "a temporary file", err)
		}
	}

	seeding := 0
	if r.isSeeded {
		seeding = 1
	}
	m := r.image
	line := fmt.Sprintln(r.way, seeding, kind, m.Height, m.Width, m.Color.Channels(), m.Depth/8)
	_, _ = fmt.Fprintf(s.requests, "%64s", line) // If the server has ended, await says why.
	err := s.await(ctx)

	answer := reply{path: string(s.take("path"))}
	if variables := s.take("variables"); len(variables) > 0 {
		answer.variables = strings.Fields(string(variables))
	}
	array := s.take("out")
	if array == nil || err != nil {
		return answer, err
	}
	answer.image, err = npy.DecodeImage(bytes.NewReader(array), imgio.DefaultMaxPixels, m.Depth)
	if err != nil {
		return answer, fmt.Errorf("returned no picture: %w", err)
	}
	return answer, nil
}
