package files

import (
	"io/fs"
	"syscall"
)

const umask fs.FileMode = 0

// fileHash is the same for all names of a file, and seldom for two files. Package os
// keeps a file's index to itself, so the time of creation stands in for it.
func fileHash(file fs.FileInfo) uint64 {
	created := file.Sys().(*syscall.Win32FileAttributeData).CreationTime
	return uint64(created.Nanoseconds())
}

// ownerOf gives all files one owner. Windows has access lists, which a new file takes
// from its folder.
func ownerOf(fs.FileInfo) (user, group int) { return 0, 0 }
