package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/scramble/cmd/internal/failure"
)

// A Set finds a file under any of its names, in constant time. The zero Set is
// empty.
type Set struct {
	byHash map[uint64][]namedFile
}

type namedFile struct {
	name string
	info fs.FileInfo
}

// Add puts a file into the set.
func (s *Set) Add(name string, file fs.FileInfo) {
	if s.byHash == nil {
		s.byHash = map[uint64][]namedFile{}
	}
	hash := fileHash(file)
	s.byHash[hash] = append(s.byHash[hash], namedFile{name: name, info: file})
}

// Find returns the name under which a file was added.
func (s *Set) Find(file fs.FileInfo) (name string, found bool) {
	for _, member := range s.byHash[fileHash(file)] {
		if os.SameFile(member.info, file) {
			return member.name, true
		}
	}
	return "", false
}

// CheckDistinct refuses outputs of which two are one file, or one is the file that
// stdout or stderr is redirected to. A device, such as /dev/null, may take any number.
func CheckDistinct(names ...string) error {
	existing := redirectedStreams()
	planned := map[string]string{} // the names of files yet to be made, by their places
	for _, name := range names {
		if name == Stdio {
			continue
		}
		file, err := os.Stat(name)
		if err != nil {
			place := Fold(realPath(name, mostLinks))
			if other, taken := planned[place]; taken {
				return errOneFile(other, name)
			}
			planned[place] = name
			continue
		}
		if file.Mode()&fs.ModeDevice != 0 {
			continue
		}
		if other, taken := existing.Find(file); taken {
			return errOneFile(other, name)
		}
		existing.Add(name, file)
	}
	return checkNoneIsFolder(planned)
}

func redirectedStreams() Set {
	var streams Set
	add := func(name string, stream *os.File) {
		if file, err := stream.Stat(); err == nil && file.Mode().IsRegular() {
			streams.Add(name, file)
		}
	}
	add("standard output", os.Stdout)
	add("standard error", os.Stderr)
	return streams
}

// checkNoneIsFolder refuses an output whose name another one needs for its folder.
func checkNoneIsFolder(planned map[string]string) error {
	for place := range planned {
		for place != filepath.Dir(place) {
			place = filepath.Dir(place)
			if name, taken := planned[place]; taken {
				return failure.Usagef("%s is both an output and the folder of other outputs", name)
			}
		}
	}
	return nil
}

func errOneFile(first, second string) error {
	if first != second && Fold(first) == Fold(second) {
		return failure.Usagef("the outputs %s and %s are one file on a disk that ignores case", first, second)
	}
	return failure.Usagef("two outputs are one file: %s and %s", first, second)
}

// Fold is equal for two paths that some disk takes for one, because it ignores case or
// the way an accent is encoded.
func Fold(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// mostLinks ends a loop of symbolic links. It is the limit that Linux has.
const mostLinks = 40

// realPath returns the absolute path, free of links, at which a file would be made.
// Unlike filepath.EvalSymlinks, it takes a path whose end does not exist yet.
func realPath(name string, linksLeft int) string {
	const separator = string(filepath.Separator)
	if existing, err := filepath.EvalSymlinks(name); err == nil && filepath.IsAbs(existing) {
		return existing
	}
	// The name is not cleaned, because "link/.." is not the folder that holds the link.
	folder, base := filepath.Split(strings.TrimRight(filepath.FromSlash(name), separator))
	if base == "" {
		return name // It is a drive that does not exist.
	}
	if folder == "" {
		folder, _ = os.Getwd() // If that is gone, the name is all there is to go by.
	}
	folder = realPath(folder, linksLeft)
	path := filepath.Join(folder, base)

	target, err := os.Readlink(path)
	if err != nil || linksLeft == 0 {
		return path
	}
	if !filepath.IsAbs(target) {
		target = folder + separator + target
	}
	return realPath(target, linksLeft-1)
}
