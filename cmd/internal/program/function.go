package program

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/failure"
)

// A Function is code in a file of Python or Octave: a function by its name, a call that is spelled
// out, or else the whole file as a script.
type Function struct {
	File string
	Name string
	Call string // with placeholders
}

const (
	python   = ".py"
	octave   = ".m"
	notebook = ".ipynb"
)

var languages = []string{python, octave, notebook}

// The placeholders that only a call has.
const (
	imageMark  = "{image}"
	pillowMark = "{pil}"
)

// IsScript reports whether the whole file is run.
func (f Function) IsScript() bool { return f.File != "" && f.Name == "" && f.Call == "" }

// String leaves a call out, since it may hold a key.
func (f Function) String() string {
	if f.Name == "" {
		return f.File
	}
	return f.File + ":" + f.Name
}

// IsOctave reports whether the code is in that language, and not in Python.
func (f Function) IsOctave() bool { return filepath.Ext(f.File) == octave }

var fileAndRest = regexp.MustCompile(`(?s)^(.+?\.(?:py|m|ipynb))(?::(.+))?$`)

// ParseEncryptions reads FILE, FILE:NAME, FILE:CALL or a folder. A file alone stands for its
// function that encrypts, and for a script if it has none.
func ParseEncryptions(text string) ([]Function, error) {
	return parseEach(text, func(text string) (Function, error) { return parse(text, "encrypt") })
}

// ParseDecryption is [ParseEncryptions] for the one function that decrypts.
func ParseDecryption(text string) (Function, error) {
	f, err := parse(text, "decrypt")
	if err == nil && f.IsScript() {
		return f, fmt.Errorf("%s has no function decrypt; name one, as in %[1]s:NAME", f.File)
	}
	return f, err
}

// ParseScripts reads a file or a folder.
func ParseScripts(text string) ([]Function, error) {
	return parseEach(text, func(text string) (Function, error) {
		if !slices.Contains(languages, filepath.Ext(text)) {
			return Function{}, errors.New("name a script in Python or Octave, or a notebook, as in main.py")
		}
		f, err := parse(text, "")
		return Function{File: f.File}, err
	})
}

func parseEach(text string, parse func(string) (Function, error)) (functions []Function, err error) {
	names := []string{text}
	if info, err := os.Stat(text); err == nil && info.IsDir() {
		names, err = codeIn(text)
		if err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		f, err := parse(name)
		if err != nil {
			return nil, err
		}
		functions = append(functions, f)
	}
	return functions, nil
}

func codeIn(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, failure.Cannot("read", folder, err)
	}
	for _, entry := range entries {
		isHidden := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "__")
		if !entry.IsDir() && !isHidden && slices.Contains(languages, filepath.Ext(entry.Name())) {
			names = append(names, filepath.Join(folder, entry.Name()))
		}
	}
	if names == nil {
		return nil, fmt.Errorf("%s holds no file that ends in .py, .m or .ipynb", folder)
	}
	return names, nil
}

var identifier = regexp.MustCompile(`^\w+$`)

func parse(text, usualName string) (Function, error) {
	parts := fileAndRest.FindStringSubmatch(text)
	if parts == nil {
		return Function{}, errors.New("name a function in Python or Octave, as in mine.py:encrypt or mine.m")
	}
	f, rest := Function{File: parts[1]}, strings.TrimSpace(parts[2])
	if _, err := os.Stat(f.File); err != nil {
		return Function{}, failure.Cannot("read", f.File, err)
	}
	switch {
	case rest == "":
		f.Name = f.usual(usualName)
	case identifier.MatchString(rest):
		f.Name = rest
	case f.IsOctave() && strings.Contains(rest, pillowMark):
		return Function{}, errors.New("only Python has {pil}; use {image} or {in}")
	default:
		f.Call = rest
	}
	return f, nil
}

// usual returns the file's function of some name, or else its only one with that in its name. A
// file of Octave that begins with a function is that function. A notebook is run as a whole.
func (f Function) usual(name string) string {
	if filepath.Ext(f.File) == notebook && name == "encrypt" {
		return ""
	}
	definitions := f.definitions()
	var alike []string
	for _, d := range definitions {
		switch {
		case d.class != "":
		case d.name == name, d.isMain && name == "encrypt":
			return d.name
		case strings.Contains(strings.ToLower(d.name), name):
			alike = append(alike, d.name)
		}
	}
	if len(alike) == 1 {
		return alike[0]
	}
	if len(definitions) > 0 && definitions[0].isMain {
		return definitions[0].name
	}
	return ""
}

// Inverse returns the function that decrypts, if the file has one to go with f, or else zero.
func (f Function) Inverse() Function {
	if f.Name == "" {
		return Function{}
	}
	name := strings.NewReplacer("encrypt", "decrypt", "Encrypt", "Decrypt").Replace(f.Name)
	isOctavesMain := f.IsOctave() && f.Name == f.usual("encrypt")
	for _, d := range f.definitions() {
		fits := d.name == name || isOctavesMain && d.name == "decrypt"
		if fits && d.class == "" && d.name != f.Name {
			return Function{File: f.File, Name: d.name}
		}
	}
	return Function{}
}
