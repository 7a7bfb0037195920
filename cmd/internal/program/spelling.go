package program

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// This file guesses how a user's function is called. It reads the code as text, and runs none of it.

// A definition is a function or a method in a file.
type definition struct {
	class, name string
	parameters  []string // without those that have a default
	isMain      bool     // the first in a file of Octave that is no script
}

var (
	pythonDefinition = regexp.MustCompile(`(?m)^class\s+(\w+)` +
		`|^([ \t]*)def\s+(\w+)\s*\(([^)]*)\)` +
		`|^(\w+)\s*=\s*lambda([^:]*):`)
	octaveDefinition = regexp.MustCompile(`(?m)^[ \t]*function\s+(?:[^=(\n]*=\s*)?(\w+)\s*(?:\(([^)]*)\))?`)
	octaveComments   = regexp.MustCompile(`(?ms)^\s*[%#]\{.*?[%#]\}|[%#][^\n]*`)
)

func (f Function) definitions() (found []definition) {
	source := f.source()
	if f.IsOctave() {
		source = strings.TrimSpace(octaveComments.ReplaceAllString(source, ""))
		for _, match := range octaveDefinition.FindAllStringSubmatch(source, -1) {
			isMain := found == nil && strings.HasPrefix(source, "function")
			found = append(found, definition{name: match[1], parameters: required(match[2]), isMain: isMain})
		}
		return found
	}
	class := ""
	for _, match := range pythonDefinition.FindAllStringSubmatch(source, -1) {
		switch {
		case match[1] != "":
			class = match[1]
		case match[2] == "":
			class = ""
			found = append(found, definition{name: match[3] + match[5], parameters: required(match[4] + match[6])})
		case class != "":
			found = append(found, definition{class: class, name: match[3], parameters: required(match[4])})
		}
	}
	return found
}

// source returns "" for a file that cannot be read, which running it will report.
func (f Function) source() string {
	data, _ := os.ReadFile(f.File)
	text := strings.TrimPrefix(string(data), "\ufeff")
	if filepath.Ext(f.File) != notebook {
		return text
	}
	var parsed struct{ Cells []struct{ Source []string } }
	_ = json.Unmarshal([]byte(text), &parsed)
	text = ""
	for _, cell := range parsed.Cells {
		text += strings.Join(cell.Source, "") + "\n"
	}
	return text
}

func required(parameters string) (names []string) {
	for parameter := range strings.SplitSeq(parameters, ",") {
		name, _, _ := strings.Cut(strings.TrimSpace(parameter), ":")
		if identifier.MatchString(name) && name != "self" && !strings.Contains(parameter, "=") {
			names = append(names, name)
		}
	}
	return names
}

// roles tell from a parameter's name what it takes. The first match counts.
var roles = []struct {
	name *regexp.Regexp
	mark string
}{
	{regexp.MustCompile(`(?i)key|seed|pass|secret|^k$`), keyMark},
	{regexp.MustCompile(`(?i)out|dst|dest|save|target`), outputMark},
	{regexp.MustCompile(`(?i)path|file|name|src|source`), inputMark},
	{regexp.MustCompile(`(?i)im|pic|photo|pix|arr|data|plain|^[aip]$`), imageMark},
}

func (d definition) call() string {
	arguments := slices.Clone(d.parameters)
	for i, name := range d.parameters {
		for _, role := range roles {
			if role.name.MatchString(name) {
				arguments[i] = role.mark
				break
			}
		}
	}
	return d.name + "(" + strings.Join(arguments, ", ") + ")"
}

var encrypts = regexp.MustCompile(`(?i)enc|^scrambl|cipher|permut|transform`)

// likelyCall spells the call that the user probably wants, or returns "". A parameter that it
// cannot place keeps its name.
func (f Function) likelyCall() string {
	all := f.definitions()
	isNamed := func(d definition) bool {
		return d.name == f.Name || strings.Contains(f.Call, d.name+"(") && d.name != "__init__"
	}
	i := slices.IndexFunc(all, isNamed)
	if i < 0 {
		i = slices.IndexFunc(all, func(d definition) bool { return encrypts.MatchString(d.name) })
	}
	if i < 0 {
		return ""
	}
	if all[i].class == "" {
		return all[i].call()
	}
	maker := definition{name: all[i].class}
	for _, d := range all {
		if d.class == maker.name && d.name == "__init__" {
			maker.parameters = d.parameters
		}
	}
	return maker.call() + "." + all[i].call()
}

// otherSpellings lists the calls to try if a function will not take an array and the key as it is.
func (f Function) otherSpellings(hasKey bool) (calls []string) {
	pictures := []string{imageMark + "KEY", inputMark + "KEY", inputMark + ", " + outputMark + "KEY"}
	keys := []string{""}
	if hasKey {
		pictures = append(pictures, inputMark+"KEY, "+outputMark)
		keys = []string{", {key}", ""}
	}
	if !f.IsOctave() {
		pictures = append(pictures, pillowMark+"KEY")
		if hasKey {
			keys = slices.Insert(keys, 1, ", str({key}).encode()", ", str({key})", ", *{key}")
		}
	}
	for _, key := range keys {
		for _, picture := range pictures {
			calls = append(calls, f.Name+"("+strings.Replace(picture, "KEY", key, 1)+")")
		}
	}
	return calls[1:] // The first is the usual one.
}

// inCode puts the server's variables in place of a call's placeholders. A key is thus never code.
var inCode = strings.NewReplacer(
	imageMark, "scramble_picture_image", pillowMark, "scramble_picture_pil", inputMark, "scramble_picture_in",
	outputMark, "scramble_out", keyMark, "scramble_key",
).Replace

// usualCall has the server fit the key to the function's parameters.
func (f Function) usualCall() string {
	if f.IsOctave() {
		return `scramble_usual("` + f.Name + `", ` + imageMark + ")"
	}
	return "scramble_usual(" + f.Name + ", " + imageMark + ")"
}
