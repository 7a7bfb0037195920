package keys

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/shutdown"
)

// The keys that a prompt acts on. Any other is part of the answer.
const (
	keyInterrupt = 0x03 // Ctrl-C
	keyEnd       = 0x04 // Ctrl-D
	keyBackspace = 0x08
	keyEraseLine = 0x15 // Ctrl-U
	keyEraseWord = 0x17 // Ctrl-W
	keySuspend   = 0x1a // Ctrl-Z
	keyQuit      = 0x1c // Ctrl-\
	keyDelete    = 0x7f
)

// A terminal is the user's keyboard and screen, wherever the standard streams lead.
//
// It is read key by key in raw mode, so that the echo can be put right before a key
// stops or ends the program. term.ReadPassword does not do that, and it reads on
// after Ctrl-D.
type terminal struct {
	keyboard, screen *os.File

	usualMode     *term.State
	forgetCleanup func()
}

// openTerminal also turns off the echo, until the terminal is closed.
func openTerminal() (*terminal, error) {
	keyboard, screen, err := openDevices()
	if err != nil {
		return nil, err
	}
	t := &terminal{keyboard: keyboard, screen: screen}
	t.awaitForeground() // Until then, the mode is that of the shell's own line editor.
	t.usualMode, err = term.GetState(int(keyboard.Fd()))
	if err != nil {
		return nil, err
	}
	return t, t.enterRawMode()
}

func (t *terminal) close() {
	t.leaveRawMode()
	if t.keyboard != os.Stdin {
		t.keyboard.Close()
		t.screen.Close()
	}
}

func (t *terminal) enterRawMode() error {
	t.forgetCleanup = shutdown.AtExit(t.restoreMode)
	_, err := term.MakeRaw(int(t.keyboard.Fd()))
	return err
}

func (t *terminal) leaveRawMode() {
	t.restoreMode()
	t.forgetCleanup()
}

func (t *terminal) restoreMode() {
	_ = term.Restore(int(t.keyboard.Fd()), t.usualMode) // It fails only if the terminal is gone.
}

// show writes text, with the carriage returns that raw mode does not add.
func (t *terminal) show(text string) error {
	if _, err := t.screen.WriteString(strings.ReplaceAll(text, "\n", "\r\n")); err != nil {
		return failure.Cannot("write", "to the terminal", err)
	}
	return nil
}

// ask reads a line that is not shown. After Ctrl-Z and fg, it begins again.
func (t *terminal) ask(question string) (string, error) {
	for {
		if err := t.show(question); err != nil {
			return "", err
		}
		line, lastKey, err := readLine(t.keyboard)
		if err != nil {
			return "", failure.Cannot("read", "the terminal", err)
		}
		if err := t.show("\n"); err != nil {
			return "", err
		}
		switch lastKey {
		case '\r', '\n':
			return line, nil
		case keyEnd:
			return "", errNothingTyped()
		}

		t.leaveRawMode()
		if err := t.raiseSignal(lastKey); err != nil {
			return "", err
		}
		if err := t.enterRawMode(); err != nil {
			return "", failure.Cannot("read", "the terminal", err)
		}
	}
}

// readLine reads and edits a line, up to a key that ends it or stands for a signal.
// It reads no further, since what follows is meant for the next prompt or the shell.
func readLine(keyboard io.Reader) (text string, lastKey byte, err error) {
	var line []byte
	key := make([]byte, 1)
	for {
		_, err := io.ReadFull(keyboard, key)
		if errors.Is(err, io.EOF) {
			return "", keyEnd, nil
		}
		if err != nil {
			return "", 0, err
		}
		switch key[0] {
		case '\r', '\n', keyEnd, keyInterrupt, keyQuit, keySuspend:
			return string(line), key[0], nil
		case keyBackspace, keyDelete:
			_, size := utf8.DecodeLastRune(line)
			line = line[:len(line)-size]
		case keyEraseWord:
			lastSpace := bytes.LastIndexByte(bytes.TrimRight(line, " "), ' ')
			line = line[:lastSpace+1]
		case keyEraseLine:
			line = nil
		default:
			line = append(line, key[0])
		}
	}
}
