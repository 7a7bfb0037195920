//go:build unix

package files

import (
	"io/fs"
	"syscall"
)

// umask is read at the start, because reading it changes it for a moment.
var umask = readUmask()

func readUmask() fs.FileMode {
	mask := syscall.Umask(0)
	syscall.Umask(mask)
	return fs.FileMode(mask)
}

// fileHash is the same for all names of a file, and seldom for two files.
func fileHash(file fs.FileInfo) uint64 { return file.Sys().(*syscall.Stat_t).Ino }

func ownerOf(file fs.FileInfo) (user, group int) {
	stat := file.Sys().(*syscall.Stat_t)
	return int(stat.Uid), int(stat.Gid)
}
