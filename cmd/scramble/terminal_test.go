//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// A session is a shell script with job control, on a pseudo-terminal of its own. Unlike
// an interactive shell, it does not put the terminal's mode right after a command.
type session struct {
	*testing.T
	folder   string
	terminal *os.File
	output   chan string
	unread   string
}

func startSession(t *testing.T, script string) *session {
	t.Helper()
	t.Parallel()
	hearInterrupts()
	s := &session{T: t, folder: t.TempDir(), output: make(chan string, 1000)}
	if err := copySample(s.folder); err != nil {
		t.Fatal(err)
	}
	// The trap keeps the shell alive when its job is interrupted.
	shell := exec.Command("sh", "-mc", "trap : INT; "+script+"; echo status $?; read last")
	shell.Dir = s.folder
	shell.Env = append(os.Environ(), "SCRAMBLE_SEED=")
	terminal, err := pty.Start(shell)
	if err != nil {
		t.Skipf("needs a shell and a pseudo-terminal: %v", err)
	}
	s.terminal = terminal
	t.Cleanup(func() {
		_ = shell.Process.Kill()
		_ = shell.Wait()
		terminal.Close()
	})
	go s.listen()
	return s
}

func (s *session) listen() {
	defer close(s.output)
	buffer := make([]byte, 1024)
	for {
		n, err := s.terminal.Read(buffer)
		if err != nil {
			return
		}
		s.output <- string(buffer[:n])
	}
}

// await returns what the terminal shows up to and including text.
func (s *session) await(text string) string {
	s.Helper()
	deadline := time.After(time.Minute) // for the whole wait, since a script may print without end
	for !strings.Contains(s.unread, text) {
		select {
		case more, open := <-s.output:
			if !open {
				s.Fatalf("the session ended with %q, and not with %q", s.unread, text)
			}
			s.unread += more
		case <-deadline:
			s.Fatalf("the terminal shows %q, and not %q", s.unread, text)
		}
	}
	before, after, _ := strings.Cut(s.unread, text)
	s.unread = after
	return before + text
}

func (s *session) press(keys string) {
	s.Helper()
	if _, err := s.terminal.WriteString(keys); err != nil {
		s.Fatal(err)
	}
}

func (s *session) demandEcho(want bool) {
	s.Helper()
	mode, err := unix.IoctlGetTermios(int(s.terminal.Fd()), unix.TCGETS)
	if err != nil {
		s.Fatal(err)
	}
	if echoes := mode.Lflag&unix.ECHO != 0; echoes != want {
		s.Fatalf("the echo is on: %v", echoes)
	}
}

func TestAMadeSeedIsShownAndNotLogged(t *testing.T) {
	for _, input := range []string{"img.png", "- <img.png"} {
		t.Run(input, func(t *testing.T) {
			s := startSession(t, "scramble encrypt "+input+" -o made.png >log 2>&1 && scramble decrypt made.png")
			s.await("Seed (leave empty")
			s.press("\r")
			seed := regexp.MustCompile(`[a-z2-7]{26}`).FindString(s.await("Seed: "))
			s.press(seed + "\r")
			s.await("status 0")
			if log := readFile(t, filepath.Join(s.folder, "log")); strings.Contains(log, seed) {
				t.Errorf("the log holds the seed: %q", log)
			}
		})
	}
}

func TestASeedCanBeEdited(t *testing.T) {
	s := startSession(t, "scramble encrypt img.png -s 'my seed' && scramble decrypt img.scrambled.png")
	s.await("Seed: ")
	s.press("wrong\x15my word \x17seeé\x7fd\r") // with Ctrl-U, Ctrl-W and Backspace
	if shown := s.await("status 0"); strings.Contains(shown, "my") {
		t.Errorf("the seed was shown: %q", shown)
	}
	s.demandEcho(true)
}

func TestKeysThatEndAPrompt(t *testing.T) {
	tests := []struct{ name, keys, status string }{
		{name: "Ctrl-D", keys: "\x04", status: "status 2"},
		{name: "Ctrl-D after text", keys: "half\x04", status: "status 2"},
		{name: "Ctrl-D at the second prompt", keys: "seed\r\x04", status: "status 2"},
		{name: "Ctrl-C", keys: "\x03", status: "status 130"},
		{name: "Ctrl-backslash", keys: "\x1c", status: "status 130"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := startSession(t, "scramble encrypt img.png")
			s.await("Seed")
			s.demandEcho(false)
			s.press(test.keys)
			s.await(test.status)
			s.demandEcho(true)
			if _, err := os.Stat(filepath.Join(s.folder, "img.scrambled.png")); err == nil {
				t.Error("an output was written")
			}
		})
	}
}

func TestAPromptCanBeSuspended(t *testing.T) {
	s := startSession(t, "scramble encrypt img.png; echo suspended; read line; fg")
	s.await("Seed")
	s.press("half\x1a") // Ctrl-Z
	s.await("suspended")
	s.demandEcho(true)
	s.press("\r")
	s.await("Seed")
	s.demandEcho(false)
	s.press("whole\rwhole\r")
	s.await("status 0")
	s.demandEcho(true)
}

func TestAPromptFromTheBackgroundRestoresTheRightMode(t *testing.T) {
	// The echo is off while the job starts, as it is under a shell's line editor.
	const awaitStop = "until grep -q stopped /proc/$!/status; do sleep 0.05; done"
	s := startSession(t, "stty -echo; scramble encrypt img.png & "+awaitStop+"; stty echo; fg")
	s.await("Seed")
	s.press("\x04")
	s.await("status 2")
	s.demandEcho(true)
}

func TestAScriptOnATerminalIsNotAsked(t *testing.T) {
	s := startSession(t, "scramble encrypt img.png </dev/null")
	s.await("no seed: give --seed")
	s.await("status 2")
}

// Windows' classic console would show them as they are.
func TestProgressUsesNoEscapeSequences(t *testing.T) {
	s := startSession(t, "scramble queens --runs 3 --seed 1")
	if shown := s.await("status 0"); !strings.Contains(shown, "\r    ") || strings.Contains(shown, "\x1b") {
		t.Errorf("the terminal shows %q", shown)
	}
}
