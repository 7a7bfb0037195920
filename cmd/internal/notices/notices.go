// Package notices gathers the licence notices of what a program is built from. It reads them
// from the modules themselves, so they cannot fall behind go.mod.
package notices

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// licenceFile matches the names under which modules keep their terms. The README of the Go
// fonts is their licence.
var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)|gofont.ttfs.README$`)

// Of returns the notices for a main package, as built with the given changes to the environment.
func Of(pkg string, env ...string) (string, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}|{{.Dir}}|{{$.Dir}}{{end}}{{end}}`
	packages, err := Go(env, "list", "-deps", "-f", format, pkg)
	if err != nil {
		return "", err
	}
	root, err := Go(nil, "env", "GOROOT")
	if err != nil {
		return "", err
	}

	// A package may have terms of its own, in its folder or in any up to that of its module.
	const standard = "The Go standard library and runtime"
	folders := map[string][]string{standard: {root}}
	modules := []string{standard}
	for line := range strings.Lines(packages) {
		fields := strings.Split(strings.TrimSpace(line), "|")
		if len(fields) != 3 {
			continue
		}
		module, moduleFolder, folder := fields[0], fields[1], fields[2]
		if folders[module] == nil {
			modules = append(modules, module)
			folders[module] = []string{moduleFolder, filepath.Join(moduleFolder, "THIRD_PARTY_LICENSES")}
		}
		for ; len(folder) > len(moduleFolder); folder = filepath.Dir(folder) {
			folders[module] = append(folders[module], folder, filepath.Join(folder, "ttfs"))
		}
	}

	text := "scramble is built with the following works of others, under these terms.\n"
	for _, module := range modules {
		terms, err := termsIn(folders[module])
		if err != nil {
			return "", err
		}
		if terms == "" {
			return "", fmt.Errorf("%s has no licence file", module)
		}
		text += fmt.Sprintf("\n%s\n%s\n%s", module, strings.Repeat("=", len(module)), terms)
	}
	return text, nil
}

func termsIn(folders []string) (terms string, err error) {
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		entries, _ := os.ReadDir(folder) // Most of the folders that could hold terms do not exist.
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			isThirdParty := filepath.Base(folder) == "THIRD_PARTY_LICENSES"
			isTerms := isThirdParty || licenceFile.MatchString(entry.Name()) || licenceFile.MatchString(path)
			if entry.IsDir() || !isTerms {
				continue
			}
			text, err := os.ReadFile(path)
			if err != nil {
				return "", err
			}
			terms += "\n" + strings.TrimSpace(string(text)) + "\n"
		}
	}
	return terms, nil
}

// Go runs the go command, and returns what it prints.
func Go(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), env...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
