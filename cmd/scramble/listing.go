package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/scramble/cmd/internal/console"
	"example.com/scramble/cmd/internal/failure"
	"example.com/scramble/cmd/internal/files"
	"example.com/scramble/cmd/internal/flags"
	"example.com/scramble/cmd/internal/table"
)

// This file serves the commands that give a row for each of several files.

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir() && name != files.Stdio
}

// listFiles replaces each folder by the files in it that are wanted, and not hidden.
func listFiles(operands []string, kind string, wanted func(string) bool) (names []string, hasFolder bool, err error) {
	for _, operand := range operands {
		if !isFolder(operand) {
			names = append(names, operand)
			continue
		}
		hasFolder = true
		entries, err := os.ReadDir(operand)
		if err != nil {
			return nil, false, failure.Cannot("read", operand, err)
		}
		for _, entry := range entries {
			name := filepath.Join(operand, entry.Name())
			info, err := os.Stat(name)
			isFile := err != nil || info.Mode().IsRegular() // A broken link is reported in its turn.
			if isFile && wanted(name) && !strings.HasPrefix(entry.Name(), ".") {
				names = append(names, name)
			}
		}
	}
	if len(names) == 0 {
		return nil, false, failure.WithHint(fmt.Errorf("found no %s", kind), "name the files themselves")
	}
	return names, hasFolder, nil
}

// A checkTable is the form in which a check prints a row for each file.
type checkTable struct {
	json, csv bool
}

func (t *checkTable) declare(set *flags.Set) {
	declareJSON(set, &t.json)
	set.Flag("csv", "print a row for each file, for a spreadsheet").Toggle(&t.csv)
	set.Exclusive(&t.json, &t.csv)
}

// print checks each file. A bad one gets its error in place of the other columns, and does not stop the rest.
func (t checkTable) print(operands, columns []string, check func(name string) (map[string]any, error)) error {
	names, _, err := listFiles(operands, "files", func(string) bool { return true })
	if err != nil {
		return err
	}
	columns = slices.Concat([]string{"file"}, columns, []string{"error"})
	rows := [][]string{columns}
	var results []map[string]any
	refused := 0
	for _, name := range names {
		result, err := check(name)
		if err != nil {
			result = map[string]any{"error": strings.TrimPrefix(err.Error(), files.InputName(name)+": ")}
			refused++
		}
		result["file"] = name
		results = append(results, result)
		row := make([]string, len(columns))
		for i, column := range columns {
			if value, has := result[column]; has {
				row[i] = console.Printable(fmt.Sprint(value))
			}
		}
		rows = append(rows, row)
	}

	switch {
	case t.json:
		err = console.PrintJSON(map[string]any{"files": results})
	case t.csv:
		err = console.Printf("%s", table.CSV(rows))
	default:
		err = console.Print(console.Table(rows))
	}
	if err == nil && refused > 0 {
		err = fmt.Errorf("%d of %d files could not be read, or have a fault", refused, len(names))
	}
	return err
}
