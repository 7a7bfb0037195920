package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	return append(pages, "../../README.md")
}

// The two references are looked up, and not read.
func TestTheManualIsShort(t *testing.T) {
	words := 0
	for _, page := range manualPages(t) {
		if name := filepath.Base(page); name != "format.md" && name != "library.md" {
			words += len(strings.Fields(readFile(t, page)))
		}
	}
	if words > 15_000 {
		t.Errorf("it has %d words", words)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w/.]*)(?:#([\w-]+))?\)`)
	asAnchor := strings.NewReplacer(" ", "-", "'", "", ".", "", ",", "", "`", "")
	for _, page := range manualPages(t) {
		for _, match := range link.FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			text := asAnchor.Replace(strings.ToLower(readFile(t, target)))
			if match[2] != "" && !strings.Contains(text, "#-"+match[2]+"\n") {
				t.Errorf("%s: %s", page, match[0])
			}
		}
	}
}
