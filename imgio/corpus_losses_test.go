package imgio

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/internal/slow"
)

// lossesOf returns a file's picture, and all that Decode and Keep say it would lose in its own format.
func lossesOf(file []byte) (m *Image, losses noteList, err error) {
	lose := func(what string) { losses = append(losses, what) }
	m, err = Decode(bytes.NewReader(file), &DecodeOptions{Note: losses.add, Lose: lose})
	if err != nil {
		return nil, nil, err
	}
	format := FormatOf(file)
	if format == "" || format.Lossy() || len(m.Frames) > 1 {
		return m, append(losses, "its format or frames"), nil
	}
	_, lost, err := format.Keep(m)
	if err != nil {
		lose(err.Error())
	}
	return m, append(losses, lost...), nil
}

// picturesBeside returns the pictures in the corpus, and in the folders of hard cases beside it.
func picturesBeside(t *testing.T, corpus string) map[string][]byte {
	files := map[string][]byte{}
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.ReadFile(path)
		if _, _, isPicture := PictureKind(file); isPicture {
			files[path] = file
		}
		return err
	}
	for _, folder := range []string{".", "../cases", "../faults"} {
		err := filepath.WalkDir(filepath.Join(corpus, folder), visit)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
	}
	return files
}

// damaged lists the files that other readers find damaged too.
var damaged = []string{"last-frame-cut.gif", "cut-at-90.jpg", "damaged-middle.jpg"}

func TestWhatLosesNothingIsTheSameToOtherReaders(t *testing.T) {
	slow.Test(t)
	needImageMagick(t)
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if _, err := exec.LookPath("exiftool"); err != nil || corpus == "" {
		t.Skip("needs ExifTool and SCRAMBLE_CORPUS")
	}
	copies := map[string]string{} // by their sources
	var paths []string
	folder := t.TempDir()
	for path, file := range picturesBeside(t, corpus) {
		m, losses, err := lossesOf(file)
		if errors.Is(err, ErrMalformed) != slices.Contains(damaged, filepath.Base(path)) {
			t.Errorf("%s: got the error %v", path, err)
		}
		if err != nil || len(losses) > 0 {
			continue
		}
		copies[path] = filepath.Join(folder, fmt.Sprint(len(copies), filepath.Ext(path)))
		written := encoded(t, m, &EncodeOptions{Format: FormatOf(file)})
		if err := os.WriteFile(copies[path], written, 0o600); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path, copies[path])
	}
	if len(copies) < 150 {
		t.Fatalf("only %d files lose nothing", len(copies))
	}

	samples := sampleSums(t, paths)
	if len(samples) < len(paths)*9/10 { // a few pass its limits
		t.Fatalf("ImageMagick read only %d of %d files", len(samples), len(paths))
	}
	fields := allFields(t, paths)
	for source, written := range copies {
		if samples[source] != samples[written] {
			t.Errorf("%s: ImageMagick reads %q, and then %q", source, samples[source], samples[written])
		}
		for name, value := range fields[source] {
			got := fmt.Sprint(fields[written][name])
			if got != fmt.Sprint(value) && !isAboutStorage(name, fmt.Sprint(value)) {
				t.Errorf("%s: %s was %.60v, and is %.60s", source, name, value, got)
			}
		}
	}
	t.Logf("compared %d files", len(copies))
}

// sampleSums returns each file's size and a hash of its pixels, as ImageMagick reads them.
func sampleSums(t *testing.T, paths []string) map[string]string {
	sums := map[string]string{}
	said := saidBy(t, "identify", []string{"-quiet", "-alpha", "set", "-format", "%i\t%wx%h %#\n"}, paths)
	for line := range strings.Lines(string(said)) {
		if path, sum, found := strings.Cut(line, "\t"); found {
			sums[path] += sum
		}
	}
	return sums
}

// allFields returns all that ExifTool finds in each file, known to it or not.
func allFields(t *testing.T, paths []string) map[string]map[string]any {
	options := strings.Fields("-quiet -json -duplicates -unknown -binary -n -G1 --System:all --Composite:all")
	var files []map[string]any
	if err := json.Unmarshal(saidBy(t, "exiftool", options, paths), &files); err != nil {
		t.Fatal(err)
	}
	fields := map[string]map[string]any{}
	for _, file := range files {
		fields[fmt.Sprint(file["SourceFile"])] = file
	}
	return fields
}

// isAboutStorage tells ExifTool's fields that only say how the samples are packed, or that
// say what holds without them.
func isAboutStorage(name, value string) bool {
	storage := strings.Fields(`SourceFile ExifTool:Warning PNG:Interlace GIF:GIFVersion GIF:ColorResolutionDepth
		File:ExifByteOrder File:BMPVersion File:Compression File:ImageLength File:NumColors File:NumImportantColors
		File:CurrentIPTCDigest File:BitDepth File:RedMask File:GreenMask File:BlueMask File:AlphaMask
		IFD0:Compression IFD0:Predictor IFD0:FillOrder IFD0:PlanarConfiguration
		IFD0:RowsPerStrip IFD0:StripOffsets IFD0:StripByteCounts
		IFD0:TileWidth IFD0:TileLength IFD0:TileOffsets IFD0:TileByteCounts`)
	defaults := []string{
		"IFD0:Orientation 1", "IFD0:SubfileType 0", "IFD0:SampleFormat 1", "IFD0:SampleFormat 1 1 1",
		"File:ColorSpace sRGB", "File:RenderingIntent 4",
	}
	return slices.Contains(storage, name) || slices.Contains(defaults, name+" "+value)
}
