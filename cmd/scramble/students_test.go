package main

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const needsLibraries = "/usr/bin/python3 -c 'import numpy, PIL, cv2, imageio, skimage, matplotlib, Cryptodome' && " +
	"octave-cli --version && convert -version"

// withCopyOf returns a classroom that has a folder's copy as "theirs", and the small picture lena.png.
func withCopyOf(t *testing.T, folder string) classroom {
	t.Parallel()
	c := classroom{bench: newBench(t, needsLibraries), file: "FILE"}
	if err := os.CopyFS(filepath.Join(c.folder, "theirs"), os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	c.must("convert img.png -resize 32x32 PNG24:lena.png")
	return c
}

// Each victim is made as the student would make it, with nothing of ours in between.
func TestProgramsAreBrokenUntouched(t *testing.T) {
	python := func(code string) string {
		return `python3 -c "import numpy as np, cv2; from PIL import Image; a = np.array(Image.open('lena.png'))` +
			"\n" + `save = lambda a: Image.fromarray(a).save('cipher.png')` + "\n" + code + `"`
	}
	octave := func(code string) string { return `octave-cli --eval "A = imread('lena.png'); ` + code + `"` }
	type row struct{ make, flags string }
	rows := map[string]row{
		"a path, to a tuple": {
			python("from paths import *; cv2.imshow = cv2.waitKey = print; returns_tuple('lena.png', 7)"),
			"--cipher-function theirs/paths.py:returns_tuple --key 7",
		},
		"a path, to an array": {
			python("from paths import *; cv2.imwrite('cipher.png', returns_array('lena.png', 7))"),
			"--cipher-function 'theirs/paths.py:returns_array({in}, 7)'",
		},
		"two paths": {
			python("from paths import *; writes('lena.png', 'cipher.png', 7)"),
			"--cipher-function 'theirs/paths.py:writes({in}, {out}, {key})' --key 7",
		},
		"a path that is overwritten": {
			"cp lena.png cipher.png; " + python("from paths import *; overwrites('cipher.png', 7)"),
			"--cipher-function theirs/paths.py:overwrites --key 7",
		},
		"a script that asks": {
			`printf 'lena.png\n7\n' | python3 asks.py`,
			"--cipher-script theirs/asks.py --answer any.png --answer {key} --key 7 --result cipher.png",
		},
		"a Pillow image": {
			python("from package.pillow import *; encrypt(Image.open('lena.png'), b'pear').save('cipher.png')"),
			`--cipher-function 'theirs/package/pillow.py:encrypt({pil}, b"pear")'`,
		},
		"a method": {
			python("from method import *; save(Shuffler(7).encode(a))"),
			"--cipher-function 'theirs/method.py:Shuffler({key}).encode({image})' --key 7",
		},
		"a notebook": {
			python("y, x = np.indices((32, 32))\nfor _ in range(5): a = a[(x + y) % 32, (x + 2 * y) % 32]\nsave(a)"),
			"--cipher-script theirs/arnold.ipynb",
		},
		"settings": {
			python("from settings import *; save(encrypt(a, b'pear', Settings(2)))"),
			`--cipher-function 'theirs/settings.py:encrypt({image}, {key}, Settings(rounds=2))' --key 'b"pear"'`,
		},
		"Octave, two paths": {
			octave("of_path('lena.png', 'cipher.png', 7)"), "--cipher-function theirs/of_path.m --key 7",
		},
		"Octave, a script": {octave("imwrite(bitxor(flip(A, 2), 90), 'cipher.png')"), "--cipher-script theirs/fixed.m"},
		"Octave, a script that asks": {
			`printf 'lena.png\n7\n' | ` + octave("asks; imwrite(C, 'cipher.png')"),
			"--cipher-script theirs/asks.m --answer any.png --answer 7 --result C",
		},
		"Octave, a method": {
			octave("s = Shifter(7); imwrite(s.encode(A), 'cipher.png')"),
			"--cipher-function 'theirs/Shifter.m:Shifter({key}).encode({image})' --key 7",
		},
		"Octave, settings": {
			octave("imwrite(with_settings(A, 'pear', struct('rounds', 2)), 'cipher.png')"),
			`--cipher-function 'theirs/with_settings.m:with_settings({image}, {key}, struct("rounds", 2))' --key pear`,
		},
	}
	for _, library := range []string{"PIL", "cv2", "imageio", "skimage", "matplotlib"} {
		rows["a script with "+library] = row{"python3 fixed.py", "--cipher-script theirs/fixed.py"}
	}

	for name, r := range rows {
		t.Run(name, func(t *testing.T) {
			c := withCopyOf(t, "testdata/students")
			setting := "export MPLBACKEND=Agg LIBRARY='" + strings.TrimPrefix(name, "a script with ") + "'\n"
			c.must(setting + "cp -r theirs own; cp lena.png own; cd own\n" + r.make)
			const listing = "find theirs -type f | sort | xargs sha256sum"
			before := c.must(listing)
			c.must(setting + "scramble attack cipher own/cipher.png -o found.png " + r.flags)
			if !bytes.Equal(c.pixels("found.png"), c.pixels("lena.png")) {
				t.Error("the result is wrong")
			}
			if after := c.must(listing); after != before {
				t.Errorf("the student's folder has changed:\n%s", after)
			}
		})
	}
}

func TestAProgramThatCannotBeCalledGetsAHint(t *testing.T) {
	for flags, want := range map[string][]string{
		"--cipher-function theirs/method.py": {
			`--cipher-function 'theirs/method.py:Shuffler\(\{key\}\).encode\(\{image\}\)'`,
		},
		"--cipher-function theirs/settings.py":                             {`encrypt\(\{image\}, \{key\}, settings\)`},
		"--cipher-function 'theirs/settings.py:encrypt({image}, 7, None)'": {`line 13 of settings.py`},
		"--cipher-script theirs/asks.py":                                   {"--answer TEXT", "line 6 of asks.py"},
		"--cipher-script theirs/asks.py --answer a.png --answer 7": {
			"the files back.png and cipher.png, and the variables plain and encrypted", "--result NAME",
		},
		"--cipher-script theirs/asks.m --answer a.png --answer 7": {"the variables C and I", "--result NAME"},
		"--cipher-script theirs/asks.m --answer a.png":            {"--answer TEXT", "line 3 of asks.m"},
	} {
		t.Run(flags, func(t *testing.T) {
			c := withCopyOf(t, "testdata/students")
			c.holds(c.must("! scramble attack cipher lena.png "+flags+" 2>&1"), want...)
		})
	}
}

func withFaultyCiphers(t *testing.T) classroom {
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("needs SCRAMBLE_CORPUS")
	}
	return withCopyOf(t, filepath.Join(corpus, "../faults/ciphers"))
}

func TestVerdictsOnFaultyCiphers(t *testing.T) {
	const broken = `"test":"attacks","result":"broken in`
	const encrypted = "scramble report g.png -q --figures f --key 42 --cipher-function "
	const attack = "; scramble attack cipher f/1-pictures-encrypted.png -o found.png --key 42 --cipher-function "
	const report = "scramble report g.png --json --cipher-function "
	for script, want := range map[string][]string{
		encrypted + "class/by_sum.py" + attack + "class/by_sum.py; scramble analyze g.png found.png": {
			`in 3\d\d runs: .*keyed by the picture's sum`, "identical",
		},
		encrypted + "lossy.py" + attack + "lossy.py; scramble analyze g.png found.png --json": {
			"loses information.* 4096 of 4096 samples in doubt. The nearest picture", `"mse":0\.[45]`,
		},
		report + "keyparts.py:first --key 0.3,0.7": {
			`for part 2 of 2","verdict":"fail"`, `"NPCR %":99[^}]*part 1"`,
			`"NPCR %":0,[^}]*part 2","the key differs":"by 1e-14"`,
		},
		"scramble attack cipher bgr-victim.png --cipher-function bgr.py --key 42 -o found.png\n" +
			"scramble analyze c.png found.png": {"OpenCV's order", "identical"},
		report + "rubik.py > said; ! grep 'not random' said; cat said": {`"result":"it draws a new key on each run`},
		"! scramble attack cipher g.png --json --cipher-function flaky.py": {
			`"keyed_by":"whole picture"`, `"crashes":[1-9]`, "line 3 of flaky.py",
		},
		report + "big.m --key 12345678901234567890": {
			`"key sensitivity","result":"[^"]*","verdict":"pass"`, "by 2048",
		},
		"convert g.png -resize 60x60 g.png; " + report + "pad.py --key 1": {"padded to 64×64", broken},
		report + "aeskey.py --key 0123456789abcdef":                       {"stops within 16 pixels, as in ECB"},
		report + "path.py --key 4":                                        {broken},
		report + "script.m":                                               {broken},
		report + "plots.m --key 1":                                        {broken},
		"scramble attack cipher g.png --cipher-function pool.py":          {"a permutation of pixels"},
	} {
		t.Run(script[max(len(script)-40, 0):], func(t *testing.T) {
			c := withFaultyCiphers(t)
			c.holds(c.must("exec 2>&1; cd theirs; "+script), want...)
		})
	}
}

func TestAClassIsMarkedInOneCommand(t *testing.T) {
	c := withFaultyCiphers(t)
	c.must(`cd theirs
		echo 'def encrypt(a, key): return 1 / 0' > class/crashes.py
		printf 'def encrypt(a, key):\n  while True: pass' > class/loops.py
		scramble report g.png --cipher-function class --key 42 --timeout 10s --author 'A <b>marker'`)
	rows, err := csv.NewReader(strings.NewReader(c.must("cat theirs/reports/summary.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}

	// These are the histogram, correlation, key, differential, decryption, attacks and remarks.
	want := []string{
		`^by_sum: pass,pass,pass,pass,,fail,.*keyed by the picture's sum`,
		`^cbc: pass,pass,pass,fail,pass,not broken,$`,
		`^crashes: ,,,,,,.*ZeroDivisionError.*line 1 of crashes.py`,
		`^logistic: pass,pass,pass,fail,,fail,.*a permutation of pixels, then a mask by XOR`,
		`^loops: ,,,,,,.*was stopped after 10s`,
		`^mod255: pass,pass,pass,fail,fail,fail,.*loses information`,
		`^remembers: pass,pass,pass,pass,fail,not broken,decryption: `,
		`^tour: fail,fail,fail,fail,pass,fail,.*a permutation of pixels$`,
	}
	if len(rows) != 1+len(want) {
		t.Fatal(rows)
	}
	for i, row := range rows[1:] {
		c.holds(row[0]+": "+strings.Join(row[len(row)-7:], ","), want[i])
	}
	c.holds(c.must("cd theirs/reports; cat summary.html summary.tex summary.json cbc.report.html"),
		`href="./by_sum.report.html"`, `by\\_sum & g.png & 7.9`, `"cipher":"tour"`, "as in CBC mode", "A &lt;b&gt;marker")
}
