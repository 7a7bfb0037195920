package files

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed makes a file in a folder that vanishes with the program, however that ends, unless it
// is linked. It returns the path to link from, and nil on a disk or a system that cannot do that.
func createUnnamed(folder string, mode fs.FileMode) (file *os.File, path string) {
	file, err := os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
	if err != nil {
		return nil, ""
	}
	path = fmt.Sprint("/proc/self/fd/", file.Fd())
	if _, err := os.Stat(path); err != nil {
		file.Close()
		return nil, ""
	}
	return file, path
}

// link gives a file another name, and fails if that is taken.
func link(path, name string) error {
	return unix.Linkat(unix.AT_FDCWD, path, unix.AT_FDCWD, name, unix.AT_SYMLINK_FOLLOW)
}
