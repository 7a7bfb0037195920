package imgio

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/scramble/imgio/internal/meta"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/slow"
)

// An inspection is what outside programs say of a file.
type inspection struct {
	complaints []string
	tags       map[string]string // those of comparedTags that it has
}

// comparedTags must have the same value in a file and in what is written from it.
var comparedTags = []string{
	"Make", "Model", "DateTimeOriginal", "ExposureTime", "GPSLatitude", "Rating", "XPKeywords",
	"CopyrightNotice", "Caption-Abstract", "Keywords", "CreatorTool", "Source", "MacroMode",
}

// inspect runs ExifTool, pngcheck and ImageMagick's libpng, each once for all the files.
func inspect(t *testing.T, paths []string) map[string]*inspection {
	results := map[string]*inspection{}
	var pngs []string
	for _, path := range paths {
		results[path] = &inspection{tags: map[string]string{}}
		if filepath.Ext(path) == ".png" {
			pngs = append(pngs, path)
		}
	}

	options := strings.Fields("-quiet -json -duplicates -G4 -validate -warning -error")
	for _, tag := range comparedTags {
		options = append(options, "-"+tag)
	}
	var files []map[string]any
	if err := json.Unmarshal(saidBy(t, "exiftool", options, paths), &files); err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		result := results[fmt.Sprint(file["SourceFile"])]
		for key, value := range file {
			group, tag, _ := strings.Cut(key, ":")
			if tag == "Warning" || tag == "Error" {
				result.complaints = append(result.complaints, fmt.Sprint(value))
			} else if !strings.HasPrefix(group, "Copy") && slices.Contains(comparedTags, tag) {
				result.tags[tag] = fmt.Sprint(value)
			}
		}
	}

	// These two name the file in each line of complaint.
	lines := saidBy(t, "pngcheck", []string{"-q"}, pngs)
	lines = append(lines, saidBy(t, "identify", []string{"-format", "\n"}, pngs)...)
	for line := range strings.Lines(string(lines)) {
		for _, path := range pngs {
			if strings.Contains(line, path) {
				results[path].complaints = append(results[path].complaints, strings.ReplaceAll(line, path, ""))
			}
		}
	}
	return results
}

// saidBy returns all that a program prints. A failure is only its way to complain.
func saidBy(t *testing.T, program string, options, paths []string) []byte {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("needs " + program)
	}
	command := exec.Command(program, slices.Concat(options, paths)...)
	command.Env = append(os.Environ(), "LC_ALL=C")
	out, _ := command.CombinedOutput()
	return out
}

// unavoidable reports whether a complaint asks for what only the camera could know, or
// is about deflate, which Adobe added to TIFF after the version that ExifTool checks.
func unavoidable(complaint string) bool {
	return complaint == "Missing required TIFF GPS tag 0x001b GPSProcessingMethod" ||
		complaint == "Invalid value for IFD0 tag 0x0103 Compression"
}

// savedAs writes an image in a format, and returns the path.
func savedAs(t *testing.T, dir, name string, m *Image, format Format) string {
	path := filepath.Join(dir, name+"."+string(format))
	if err := os.WriteFile(path, encoded(t, m, &EncodeOptions{Format: format, Lossy: true}), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestValidatorsPassWhatWeWrite(t *testing.T) {
	t.Parallel()
	images := map[string]*Image{
		"camera":    imageWith(raster.RGB8, cameraEXIF(be, meta.RightTop)).Upright(1),
		"grey":      imageWith(raster.Gray8, profileChunk(fakeProfile("RGB ", 400))),
		"xmp":       imageWith(raster.RGB8, longXMP()),
		"scrambled": imageWith(rgba16, TextChunk(meta.CommentKeyword, "scramble/1")),
	}
	for name, c := range iptcSources() {
		images["iptc-"+name] = imageWith(raster.RGB8, c)
	}
	dir := t.TempDir()
	paths := []string{savedAs(t, dir, "animation", greyAnimation(), PNG)}
	for name, m := range images {
		for _, format := range richFormats {
			paths = append(paths, savedAs(t, dir, name, m, format))
		}
	}
	for name, c := range chunksToMend() {
		paths = append(paths, savedAs(t, dir, name, imageWith(raster.RGB8, c.given...), PNG))
	}

	for path, result := range inspect(t, paths) {
		name := filepath.Base(path)
		for _, complaint := range result.complaints {
			if !strings.HasSuffix(complaint, "Non-standard IFD0 tag 0x4746 Rating") { // where Windows has it
				t.Errorf("%s: %s", name, complaint)
			}
		}
		if strings.HasPrefix(name, "iptc") && result.tags["CopyrightNotice"] != "(c) you" {
			t.Errorf("%s: ExifTool finds %q", name, result.tags)
		}
		if strings.HasPrefix(name, "xmp") && !strings.HasPrefix(result.tags["Source"], "far away") {
			t.Errorf("%s: ExifTool does not find the XMP", name)
		}
	}
}

func TestCorpusDrawsNoNewComplaint(t *testing.T) {
	slow.Test(t)
	t.Parallel()
	corpus := os.Getenv("SCRAMBLE_CORPUS")
	if corpus == "" {
		t.Skip("needs SCRAMBLE_CORPUS")
	}
	names, _ := filepath.Glob(filepath.Join(corpus, "*", "*"))
	dir := t.TempDir()
	sourceOf := map[string]string{}
	seen := map[string]bool{}
	for i, name := range names {
		file, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		m, err := Decode(bytes.NewReader(file), &DecodeOptions{Frame: 1})
		if err != nil {
			continue // other tests pin down which files are refused
		}

		// What is written depends on the layout and the metadata, so one row of one
		// file stands for all that share those.
		kind := fmt.Sprintf("%s %v %x", m.Type(), m.Transparent(), m.Meta)
		onlyGamma := len(m.Meta) == 1 && m.Meta[0].Type == "gAMA" // as most of PngSuite has
		if seen[kind] || onlyGamma {
			continue
		}
		seen[kind] = true
		m.Frames = []Frame{{Pix: m.Row(0)}}
		m.Height = 1

		for _, format := range richFormats {
			path := savedAs(t, dir, fmt.Sprint(i, "-", filepath.Base(name)), m, format)
			sourceOf[path] = name
			if format == PNG {
				checkSRGBIsAChunk(t, name, path)
			}
		}
	}
	if len(sourceOf) < 200 {
		t.Fatalf("only %d files were written", len(sourceOf))
	}

	sources := slices.Compact(slices.Sorted(maps.Values(sourceOf)))
	results := inspect(t, slices.AppendSeq(sources, maps.Keys(sourceOf)))
	for path, source := range sourceOf {
		for _, complaint := range results[path].complaints {
			if !slices.Contains(results[source].complaints, complaint) && !unavoidable(complaint) {
				t.Errorf("%s: %s", filepath.Base(path), complaint)
			}
		}
		if filepath.Ext(source) == ".gif" {
			continue // only a GIF's comments are read
		}
		for tag, want := range results[source].tags {
			if got := results[path].tags[tag]; got != want {
				t.Errorf("%s: %s is %q, and was %q", filepath.Base(path), tag, got, want)
			}
		}
	}
}

// checkSRGBIsAChunk stands in for a warning of libpng's that ImageMagick turns off.
func checkSRGBIsAChunk(t *testing.T, source, path string) {
	hasOldSRGB := []string{"Canon_40D.jpg", "hopper.iccprofile.tif"} // one for each intent
	intent := slices.Index(hasOldSRGB, filepath.Base(source))
	if intent < 0 {
		return
	}
	file, _ := os.ReadFile(path)
	metadata := decoded(t, file).Meta
	if metadata.Profile() != nil || !bytes.Equal(metadata.Find("sRGB"), []byte{byte(intent)}) {
		t.Errorf("%s: the profile is not an sRGB chunk", source)
	}
}
