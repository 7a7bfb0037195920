//go:build !linux

package files

import (
	"io/fs"
	"os"
)

// createUnnamed returns nil, since only Linux can give a name to a file that had none.
func createUnnamed(string, fs.FileMode) (file *os.File, path string) { return nil, "" }

func link(path, name string) error { return os.Link(path, name) }
