package program

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/imgio"
)

// A workspace is a private copy of the folder in which a user's code lies. The code runs there,
// and so changes no file of the user's. The encryption and the decryption share it, since one
// may leave a key for the other.
type workspace struct {
	private string // holds work, and the folder of each server
	work    string // holds the copies
	remove  func()
}

// The names that stand for {in} and {out}. The scripts have them too.
const (
	inputStem  = "scramble_in"
	outputName = "scramble_out.png"
)

// untouched is given to every file before a run. So any picture with a later time is one that the
// run has written, by whatever library.
var untouched = time.Unix(1e9, 0)

func newWorkspace() (*workspace, error) {
	folder, remove, err := privateFolder()
	if err != nil {
		return nil, err
	}
	// The interpreter sees its folder under its real name, which on macOS is another.
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		folder = resolved
	}
	return &workspace{private: folder, work: filepath.Join(folder, "work"), remove: remove}, nil
}

// A place is where a file lies in a workspace.
type place struct {
	file     string
	original string // the folder that was copied
	pkg      string // the file's own in Python, if it has relative imports
}

func (p place) home() string { return filepath.Dir(p.file) }

var relativeImport = regexp.MustCompile(`(?m)^\s*from\s+(\.+)`)

// add copies the folder of a file, or the whole package that it is a part of.
func (w *workspace) add(file string) (place, error) {
	source, err := os.ReadFile(file)
	if err != nil {
		return place{}, failure.Cannot("read", file, err)
	}
	file, err = filepath.Abs(file)
	if err != nil {
		return place{}, err
	}
	root, dots := filepath.Dir(file), 0
	for _, match := range relativeImport.FindAllSubmatch(source, -1) {
		dots = max(dots, len(match[1]))
	}
	for above := 1; root != filepath.Dir(root) && (above < dots || isPackage(filepath.Dir(root))); above++ {
		root = filepath.Dir(root)
	}

	name := strings.NewReplacer(".", "_", string(filepath.Separator), "_").Replace(filepath.Base(root))
	p := place{file: filepath.Join(w.work, name, strings.TrimPrefix(file, root)), original: root}
	if dots > 0 {
		inWork := strings.TrimPrefix(p.home(), w.work+string(filepath.Separator))
		p.pkg = strings.ReplaceAll(inWork, string(filepath.Separator), ".")
	}
	if _, err := os.Stat(filepath.Join(w.work, name)); err != nil {
		w.copyFolder(root, filepath.Join(w.work, name))
	}
	return p, put(p.file, source)
}

func isPackage(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "__init__.py"))
	return err == nil
}

// copyFolder takes the nearest files first, and code before data, since the folder may be a whole
// home. What cannot be copied is missed only by code that needs it, whose error then names it.
func (w *workspace) copyFolder(from, to string) {
	const mostFolders, mostFiles, mostDataFiles, mostBytes = 200, 2000, 500, 64 << 20
	files, bytesLeft := 0, int64(mostBytes)
	folders := []string{"."}
	for i := 0; i < min(len(folders), mostFolders); i++ {
		_ = os.MkdirAll(filepath.Join(to, folders[i]), 0o700)
		entries, _ := os.ReadDir(filepath.Join(from, folders[i]))
		for _, entry := range entries {
			name := filepath.Join(folders[i], entry.Name())
			path := filepath.Join(from, name)
			info, err := os.Stat(path)
			isCode := slices.Contains(languages, filepath.Ext(name))
			switch {
			case err != nil, strings.HasPrefix(entry.Name(), "."), path == w.private:
			case entry.IsDir() && !isEnvironment(path):
				folders = append(folders, name)
			case !info.Mode().IsRegular(), info.Size() > bytesLeft/4:
			case files < mostDataFiles || isCode && files < mostFiles:
				if data, err := os.ReadFile(path); err == nil && put(filepath.Join(to, name), data) == nil {
					files++
					bytesLeft -= info.Size()
				}
			}
		}
	}
}

// isEnvironment tells a folder of installed libraries.
func isEnvironment(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "pyvenv.cfg"))
	return err == nil || slices.Contains([]string{"__pycache__", "node_modules"}, filepath.Base(folder))
}

func put(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return failure.Cannot("create", "a temporary folder", err)
	}
	if err := os.WriteFile(name, data, 0o600); err != nil {
		return failure.Cannot("write", "a temporary file", err)
	}
	return os.Chtimes(name, untouched, untouched)
}

// putInput saves the picture for code that reads a file. A script may want one that is no PNG.
func putInput(home string, m *imgio.Image) error {
	for _, format := range []imgio.Format{imgio.PNG, imgio.BMP} {
		var file bytes.Buffer
		if err := imgio.Encode(&file, m, &imgio.EncodeOptions{Format: format}); err != nil {
			continue // A BMP does not hold every picture.
		}
		if err := put(filepath.Join(home, inputStem+"."+string(format)), file.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// takeWritten returns the pictures that a run has written, and makes them count as untouched.
func (w *workspace) takeWritten() (paths []string) {
	_ = filepath.WalkDir(w.work, func(path string, entry fs.DirEntry, err error) error { // Nothing stops it.
		if err != nil || !entry.Type().IsRegular() || !imgio.HasExtension(path) {
			return nil
		}
		if info, err := entry.Info(); err == nil && info.ModTime().After(untouched) {
			paths = append(paths, path)
			_ = os.Chtimes(path, untouched, untouched)
		}
		return nil
	})
	return paths
}
