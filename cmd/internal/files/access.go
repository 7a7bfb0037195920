package files

import (
	"io/fs"
	"os"

	"example.com/scramble/cmd/internal/console"
)

// The modes of new files and folders, before the umask.
const (
	fileMode   fs.FileMode = 0o666
	folderMode fs.FileMode = 0o777
)

// Parts of a mode.
const (
	ownerBits  fs.FileMode = 0o700
	groupBits  fs.FileMode = 0o070
	othersBits fs.FileMode = 0o007
	groupRead  fs.FileMode = 0o040
	othersRead fs.FileMode = 0o004
)

// Stand-ins for the number of a user or a group.
const (
	unchanged    = -1 // as an argument of Chown
	unknownGroup = -2 // It is the group of no file.
)

// allowedMode returns the widest mode at which a file of some group is no more readable
// than any of the models.
func allowedMode(group int, models []fs.FileInfo) fs.FileMode {
	allowed := fs.ModePerm
	for _, model := range models {
		groupReads := model.Mode()&groupRead != 0
		othersMayRead := model.Mode()&othersRead != 0
		_, modelGroup := ownerOf(model)
		if group != modelGroup && groupReads != othersMayRead {
			// The model draws a line between users that the other group does not draw.
			return ownerBits
		}
		if !groupReads {
			allowed &^= groupBits
		}
		if !othersMayRead {
			allowed &^= othersBits
		}
	}
	return allowed
}

// shareWithGroup lets a new file be read by the group that alone may read its sources.
// It is created without that right, since its own group is not known until it exists.
// If anything here fails, the file stays private.
func shareWithGroup(file *os.File, sources []fs.FileInfo) {
	for _, source := range sources {
		if source.Mode()&(groupRead|othersRead) != groupRead {
			continue
		}
		_, group := ownerOf(source)
		if file.Chown(unchanged, group) == nil {
			_ = file.Chmod(fileMode & allowedMode(group, sources) &^ umask)
		}
		return
	}
}

// keepAccess gives a file the mode, group and owner of the one that it replaces, as far
// as the user and the disk allow.
func keepAccess(file *os.File, replaced fs.FileInfo) {
	user, group := ownerOf(replaced)
	mode := replaced.Mode().Perm()
	if file.Chown(unchanged, group) != nil {
		mode &= allowedMode(unknownGroup, []fs.FileInfo{replaced})
	}
	_ = file.Chmod(mode)            // A disk such as FAT has no modes.
	_ = file.Chown(user, unchanged) // Only root may give a file away.
}

// warnIfMoreReadable is for an output whose mode the user has chosen.
func warnIfMoreReadable(name string, output fs.FileInfo, sources []fs.FileInfo) {
	_, group := ownerOf(output)
	readers := output.Mode() & (groupRead | othersRead)
	if output.Mode().IsRegular() && readers&^allowedMode(group, sources) != 0 {
		const format = "%s keeps its mode %04o, and so is more readable than its input"
		console.Warn(format, OutputName(name), output.Mode().Perm())
	}
}
