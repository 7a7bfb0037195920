package page

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image/jpeg"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute/envelope"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMessagesAreShortAndPlain(t *testing.T) {
	var messages []string
	for _, a := range append(whenHiding, whenRestoring...) {
		messages = append(messages, a.reason+"; "+a.step)
	}
	for _, note := range inPlainWords {
		messages = append(messages, note)
	}
	for job := range Jobs() {
		messages = append(messages, TooLarge(job))
	}
	for _, message := range messages {
		if utf8.RuneCountInString(message) > threeLines || jargon.MatchString(message) {
			t.Error(message)
		}
	}
}

func TestOwnBoardsAreChecked(t *testing.T) {
	tour := do(t, "tour", Form{Fields: fields{"width": "5", "height": "5", "seed": "1", "start": "Any"}}).Value.(film)
	for _, c := range []struct {
		job, text, summary, lastCounter string
		isRight                         bool
	}{
		{"check-tour", tour.Log, "Read as a log. It is an open tour of 5×5.", "Move 25 of 25", true},
		{"check-tour", "a1 b3 c5", "covers only 3 of", "Move 3 of 3", false},
		{"check-tour", "a1 b3 c5 c6", "It is read as a list of squares: line 1", "Move 4, to c6, is wrong", false},
		{"check-tour", "a1 a2 b4", "It is read as a list of squares: line 1", "Move 2, to a2, is wrong", false},
		{"check-queens", "1 3 0 2", "It is a solution.", "Queen 4 of 4: 0 conflicts", true},
		{"check-queens", "1 3 0 2\n0 1 2 3", "Board 2 of 2 has 6 conflicts.", "Queen 4 of 4: 6 conflicts", false},
	} {
		got := do(t, c.job, Form{File: []byte(c.text)}).Value.(film)
		isPlayable := len(got.Counters) == got.Steps && strings.HasPrefix(got.Counters[got.Steps-1], c.lastCounter)
		if !strings.Contains(got.Summary, c.summary) || got.Failed == c.isRight || !isPlayable {
			t.Errorf("%q: %s %q", c.text, got.Summary, got.Counters)
		}
	}
}

func TestOnlyTheTourThatIsDrawnIsTheKey(t *testing.T) {
	form := Form{Fields: fields{"width": "6", "height": "6", "method": "random", "closed": "on", "seed": "1"}}
	found := do(t, "tour", form).Value.(film)
	all := must(knight.LogReader{}.Read(strings.NewReader(found.Log)))
	key := must(knight.LogReader{}.Read(strings.NewReader(found.Tour)))
	if len(all.Tours) < 2 || len(key.Tours) != 1 || !key.Tours[0].Closed() {
		t.Errorf("the log has %d tours, and the key %d", len(all.Tours), len(key.Tours))
	}
}

func TestTheMovesThatAreCountedCanBePlayed(t *testing.T) {
	search := do(t, "queens", Form{Fields: fields{"size": "20", "method": "random", "seed": "1"}}).Value.(film)
	var moves, playable int
	_, counts, _ := strings.Cut(search.Detail, "Of the")
	must(fmt.Sscanf(counts, " %d moves that changed the board, %d can", &moves, &playable))
	if playable >= search.Steps || playable < search.Steps/2 || moves <= playable {
		t.Errorf("%d steps: %s", search.Steps, search.Detail)
	}
}

func TestAZipGivesBackWhatWentIn(t *testing.T) {
	const entries = `[{"name":"a.scrambled.png","size":2},{"name":"../A.scrambled.png","size":3}]`
	zipped := do(t, "zip", Form{File: []byte("hello"), Fields: fields{"entries": entries}})
	opened := do(t, "unzip", Form{File: zipped.File})
	if got := fmt.Sprint(opened.Entries, string(opened.File)); got != "[{a.scrambled.png 2} {A-2.scrambled.png 3}]hello" {
		t.Error(got)
	}
	for _, file := range []string{"hell", "hello!"} {
		if _, err := makeZip(t.Context(), Form{File: []byte(file), Fields: fields{"entries": entries}}); err == nil {
			t.Errorf("%s is taken for five bytes", file)
		}
	}
}

func TestAZipIsReadAsPeopleMakeIt(t *testing.T) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range []string{"trip/", "trip/a.png", "trip/.DS_Store", "__MACOSX/trip/._a.scrambled.png"} {
		_, _ = must(archive.Create(name)).Write([]byte("data")) // A folder takes none.
	}
	must(0, archive.Close())
	if opened := do(t, "unzip", Form{File: file.Bytes()}); fmt.Sprint(opened.Entries) != "[{a.png 4}]" {
		t.Error(opened.Entries)
	}

	file.Reset()
	archive = zip.NewWriter(&file)
	must(archive.CreateRaw(&zip.FileHeader{Name: "huge", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	must(0, archive.Close())
	if _, err := openZip(t.Context(), Form{File: file.Bytes()}); err == nil || err.Error() != TooLarge("unzip") {
		t.Error(err)
	}
}

// withoutMetadata drops a JPEG's application segments and comments, as a stripping tool does.
func withoutMetadata(file []byte) []byte {
	const startOfScan, firstApplication = 0xda, 0xe0
	out, rest := bytes.Clone(file[:2]), file[2:]
	for rest[1] != startOfScan {
		length := 2 + int(rest[2])<<8 + int(rest[3])
		if rest[1] < firstApplication {
			out = append(out, rest[:length]...)
		}
		rest = rest[length:]
	}
	return append(out, rest...)
}

func TestAStrippedJPEGWithRegionsIsKnown(t *testing.T) {
	var photo bytes.Buffer
	sample := must(imgio.Decode(bytes.NewReader(must(os.ReadFile("../../../testdata/sample.png"))), nil))
	must(0, jpeg.Encode(&photo, sample.Std(0), nil))
	form := Form{FileName: "a.jpg", File: photo.Bytes(), Fields: fields{"seed": "1", "regions": "64,64,96x96"}}
	hidden := do(t, "encrypt", form)
	if !strings.Contains(strings.Join(hidden.Notes, "\n"), "send it as a file") {
		t.Error(hidden.Notes)
	}
	stripped := withoutMetadata(hidden.File)
	if found := do(t, "inspect", Form{File: stripped}).Value.(inspection); !found.Scrambled || found.Mode == "" {
		t.Errorf("it is taken for a plain picture: %q", found.Mode)
	}
}

func TestNoScreenshotLooksScrambled(t *testing.T) {
	// A table whose cells lie on the grid of tiles has seams as sharp as theirs.
	shot := must(imgio.Decode(bytes.NewReader(must(os.ReadFile("../../../testdata/vectors/plain/screenshot.png"))), nil))
	table, _ := shot.Convert(imgio.Layout{Color: imgio.Gray, Depth: 8})
	for i, ink := range table.Pix() {
		x, y := i%table.Width/16, i/table.Width/16
		table.Pix()[i] = ink/8 + []byte{20, 220}[(x*x*x/3+y*y*7/2+x*y)%2]
	}
	if envelope.LooksScrambled(table) {
		t.Error("a table looks scrambled")
	}
}
