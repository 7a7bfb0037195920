package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A classroom is a bench with the ciphers of one language, and small pictures.
type classroom struct {
	bench
	file string
}

// inBothLanguages runs a test for each row of a table, by its function's name.
func inBothLanguages[Row any](t *testing.T, rows map[string]Row, test func(c classroom, function string, row Row)) {
	for file, probe := range map[string]string{"ciphers.py": needsNumPy, "ciphers.m": "octave-cli --version"} {
		source := readFile(t, "testdata/ciphers/"+file)
		for name, row := range rows {
			function, _, _ := strings.Cut(name, " ")
			if function == "sbox" && file == "ciphers.m" {
				function = "ciphers"
			}
			if !regexp.MustCompile(`(def|=) ` + function + `\(`).MatchString(source) {
				continue // Some faults are of one language.
			}
			t.Run(file+" "+name, func(t *testing.T) {
				t.Parallel()
				c := classroom{bench: newBench(t, probe+" && convert -version"), file: file}
				if err := os.WriteFile(filepath.Join(c.folder, file), []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
				c.must("convert img.png -resize 64x64 PNG24:small.png; convert small.png -colorspace gray grey.png")
				test(c, file+":"+function, row)
			})
		}
	}
}

func (c classroom) must(script string) string {
	stdout, err := c.shell("TMPDIR=$PWD; export TMPDIR\n" + strings.ReplaceAll(script, "FILE", c.file))
	if err != nil {
		c.Fatalf("%s: %v", script, err)
	}
	return string(stdout)
}

func (c classroom) holds(text string, patterns ...string) {
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(text) {
			c.Errorf("no %s in %s", pattern, text)
		}
	}
}

// encrypt has a report make the victim, with no time for its own attack.
func (c classroom) encrypt(picture, function, flags string) {
	c.must(fmt.Sprintf("scramble report %s --cipher-function %s %s --budget 1ms --figures f", picture, function, flags))
	c.must("cp f/1-pictures-encrypted.png victim.png")
}

func TestFunctionsAreBroken(t *testing.T) {
	type row struct{ picture, flags, kind string }
	inBothLanguages(t, map[string]row{
		"sbox":     {"img.png", "--key 0.37", "substitution at each place, then chaining by addition"},
		"by_turns": {"small.png", "--key 0.37", "substitution at each place"},
		"feedback": {"grey.png", "--key 0.37", "chaining by XOR in row order, then a fixed substitution"},
		"rounds":   {"small.png", "--key 0.37", "affine under XOR"},
		"hill":     {"grey.png", "--key '[3 3; 2 5]'", "affine under addition"},
		"rounds with the decryption": {
			"img.png", "--key 0.37 --decipher-function FILE:undo_rounds", "three chosen ciphertexts",
		},
	}, func(c classroom, function string, r row) {
		c.encrypt(r.picture, function, r.flags)
		found := c.must("scramble attack cipher victim.png -o found.png --json --cipher-function " + function + " " + r.flags)
		c.holds(found, `"broken":true`, r.kind)
		if !bytes.Equal(c.pixels("found.png"), c.pixels(r.picture)) {
			c.Error("the result is wrong")
		}
	})
}

func TestFunctionsThatHoldOutAreExplained(t *testing.T) {
	const notAffine = `"random":false,"affine_under":"",`
	inBothLanguages(t, map[string]string{
		"parity": notAffine + `"moves_samples":true.*"equal_blocks":false`,
		"hashed": notAffine + `"moves_samples":false,"least_spread":12\d\d\d,.*"equal_blocks":false`,
		"ecb":    notAffine + `.*"most_spread":16,.*"equal_blocks":true`,
		"nonce":  `"random":true`,
		"rounds": `affine under XOR, and the attack on that needs about 1544 runs`,
	}, func(c classroom, function, want string) {
		c.encrypt("small.png", function, "--key 0.37")
		const attack = "! scramble attack cipher victim.png --json --key 0.37 --budget 1s --cipher-function "
		c.holds(c.must(attack+function+"; test ! -e victim.attacked.png"), `"broken":false`, want)
	})
}

func TestADrawnKeyIsNotTakenForTheVictims(t *testing.T) {
	inBothLanguages(t, map[string]bool{"fresh": true}, func(c classroom, function string, _ bool) {
		c.must("scramble encrypt small.png --seed 1 --scheme xor -o victim.png")
		said := c.must("! scramble attack cipher victim.png --cipher-function " + function + " 2>&1")
		c.holds(said, "seeded alike", "mask by XOR, but the result is no picture")
	})
}

func TestReportsOnFunctionsAreTrue(t *testing.T) {
	type row struct {
		flags string
		want  []string
	}
	inBothLanguages(t, map[string]row{
		"fresh": {"--decipher-function FILE:undo_fresh", []string{
			"seeded alike", "differential: fail", "decryption: pass", "attacks: fail: .*if one key is used for them all",
		}},
		"nonce": {"--key 1 --decipher-function FILE:undo_nonce", []string{
			"differential: withheld", "key sensitivity: withheld", "decryption: pass", "attacks: not broken",
		}},
		"colour_only": {"--key 0.37", []string{"differs by 1e-14", "attacks: fail: .*permutation of pixels"}},
		"grey_only":   {"--key 0.37", []string{"made grey because the cipher failed", "attacks: fail"}},
		"greying":     {"--key 0.37", []string{"made grey because the cipher image is grey", "attacks: fail"}},
		"fails_on_black": {"--key 0.37", []string{
			"differential: pass", "attacks: not broken: .*failed in", `by zero \(line \d+ of ciphers`, "scramble-input-",
		}},
	}, func(c classroom, function string, r row) {
		printed := c.must("scramble report small.png --json --name Mine --cipher-function " + function + " " + r.flags)
		var report struct {
			Summary []struct{ Test, Verdict, Result string }
		}
		if err := json.Unmarshal([]byte(printed), &report); err != nil {
			c.Fatal(err)
		}
		page := regexp.MustCompile(`(?s)<svg.*?</svg>|<img[^>]*>`).ReplaceAllString(c.must("cat small.report.html"), "")
		if ours := regexp.MustCompile(`(?i)knight|queen|tour`).FindString(page); ours != "" {
			c.Errorf("the page speaks of a %s", ours)
		}
		seen := page + c.must("ls")
		for _, check := range report.Summary {
			seen += fmt.Sprintf("%s: %s: %s\n", check.Test, check.Verdict, check.Result)
		}
		c.holds(seen, append(r.want, "report: Mine", c.must("sha256sum FILE")[:64], c.must("sha256sum small.png")[:64])...)
	})
}

func TestAFunctionThatFailsIsExplained(t *testing.T) {
	type row struct{ flags, want string }
	inBothLanguages(t, map[string]row{
		"asks":                  {"", `input\(\) has nobody to ask`},
		"leaves":                {"", "ended the interpreter"},
		"overflows":             {"", "values run from 3.. to 555"},
		"kind_of_key as a list": {"--key 1,.5", `\[1, ?0.5\]`},
		"kind_of_key as text":   {`--key '"1"'`, `['"]1['"]`},
		"same":                  {"--interpreter nowhere", "could not be started"},
	}, func(c classroom, function string, r row) {
		c.holds(c.must("! scramble report small.png --cipher-function "+function+" "+r.flags+" 2>&1"), r.want)
	})
}
