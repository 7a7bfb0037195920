package keys

import (
	"context"
	"os"
)

// openDevices opens the console. Setting its mode takes the right to read and write.
func openDevices() (keyboard, screen *os.File, err error) {
	keyboard, err = os.OpenFile("CONIN$", os.O_RDWR, 0)
	if err != nil {
		return nil, nil, err
	}
	screen, err = os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		keyboard.Close()
		return nil, nil, err
	}
	return keyboard, screen, nil
}

// raiseSignal ends the run, since Windows has no job control.
func (*terminal) raiseSignal(byte) error { return context.Canceled }

func (*terminal) awaitForeground() {}
