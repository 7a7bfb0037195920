package envelope

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/imgio/raster"
	"example.com/scramble/internal/keycost"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/rects"
)

var complete = flag.Bool("complete", false, "fill in the hashes of new vectors; those present never change")

const vectorsDir = "../../testdata/vectors"

// A vector is described in docs/format.md.
type vector struct {
	Do       string `json:"do"`
	File     string `json:"file"`
	Seed     string `json:"seed,omitempty"`
	Tours    string `json:"tours,omitempty"`
	Scheme   string `json:"scheme,omitempty"`
	Regions  string `json:"regions,omitempty"`
	Expect   string `json:"expect"`
	Checksum string `json:"checksum,omitempty"`
	Origin   string `json:"origin,omitempty"`
	Written  string `json:"written,omitempty"`
}

func pixelHash(m *imgio.Image) string {
	hash := sha256.New()
	for _, f := range m.Frames {
		hash.Write(f.Pix)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func readTourKey(t *testing.T, name string) permute.Key {
	log, err := knight.LogReader{}.Read(bytes.NewReader(fixture.Read(t, name)))
	fixture.Check(t, err)
	key, err := permute.NewTourKey(log.Tours)
	fixture.Check(t, err)
	return key
}

func (v vector) run(t *testing.T) (outcome, checksum string) {
	key := permute.NewKey(v.Seed)
	if v.Tours != "" {
		key = readTourKey(t, filepath.Join(vectorsDir, v.Tours))
	}
	if v.Written != "" {
		return v.runRetired(t, key)
	}
	var o Options
	if v.Scheme != "" {
		o.Scheme = scheme(t, v.Scheme)
	}
	o.Regions = regionsOf(t, v.Regions)
	convert := Encrypt
	if v.Do == "decrypt" {
		convert = Decrypt
	}

	var out bytes.Buffer
	file := fixture.Read(t, filepath.Join(vectorsDir, v.File))
	result, err := convert(t.Context(), &out, bytes.NewReader(file), key, &o)
	switch {
	case errors.Is(err, ErrWrongKey):
		return "wrong key", ""
	case errors.Is(err, ErrEdited):
		return "edited", ""
	case errors.Is(err, ErrUnreadable):
		return "unreadable", ""
	case errors.Is(err, ErrVersion):
		return "newer version", ""
	}
	fixture.Check(t, err)
	origin := fmt.Sprint(result.Origin.Name, " ", result.Origin.Modified.Unix())
	if v.Origin != "" && origin != v.Origin {
		t.Errorf("%s is from %s", v.File, origin)
	}
	if result.IsPanel() && result.Regions != "" {
		return coveredPixels(t, out.Bytes(), result.Regions), ""
	}
	if result.Identical || result.IsPanel() {
		return fmt.Sprintf("%x", sha256.Sum256(out.Bytes())), ""
	}
	return outcomeOf(t, out.Bytes(), result.Checksum)
}

// coveredPixels hashes what a panel's regions hold. The picture around them depends on how it is scaled.
func coveredPixels(t *testing.T, file []byte, regions string) string {
	m, _ := fixture.Decode(t, file).Convert(raster.RGB8)
	covered := &imgio.Image{}
	for _, part := range rects.List(regionsOf(t, regions)).Parts(m) {
		covered.Frames = append(covered.Frames, part.Frames...)
	}
	return pixelHash(covered)
}

func outcomeOf(t *testing.T, file []byte, headersSum string) (outcome, checksum string) {
	if imgio.FormatOf(file) == imgio.JPEG {
		return header.BlockChecksum(blocksOf(t, file)), ""
	}
	return pixelHash(fixture.Decode(t, file)), headersSum
}

// runRetired is for what Encrypt no longer writes. The file that a release wrote for
// the vector has its outcome, and must give its input back.
func (v vector) runRetired(t *testing.T, key permute.Key) (outcome, checksum string) {
	input := fixture.Read(t, filepath.Join(vectorsDir, v.File))
	written := fixture.Read(t, filepath.Join(vectorsDir, v.Written))
	var out bytes.Buffer
	result, err := Decrypt(t.Context(), &out, bytes.NewReader(written), key, nil)
	fixture.Check(t, err)
	isSame := bytes.Equal(out.Bytes(), input)
	if imgio.FormatOf(input) != imgio.JPEG {
		isSame = sameColours(fixture.Decode(t, out.Bytes()), fixture.Decode(t, input))
	}
	if !isSame {
		t.Errorf("%s does not give %s back", v.Written, v.File)
	}
	return outcomeOf(t, written, result.Checksum)
}

func TestVectors(t *testing.T) {
	keycost.Real(t)
	name := filepath.Join(vectorsDir, "vectors.jsonl")
	var completed []byte
	covered := map[string]bool{}
	for line := range bytes.Lines(fixture.Read(t, name)) {
		var v vector
		fixture.Check(t, json.Unmarshal(line, &v))
		outcome, checksum := v.run(t)
		if *complete && v.Expect == "" {
			v.Expect, v.Checksum = outcome, checksum
		}
		if outcome != v.Expect || v.Checksum != "" && checksum != v.Checksum {
			t.Errorf("%s: got %s, checksum %s", bytes.TrimSpace(line), outcome, checksum)
		}

		covered["region"] = covered["region"] || strings.HasPrefix(v.File, "written/sealed-regions") // they are random
		covered["chat"] = covered["chat"] || strings.HasPrefix(v.File, "received/")
		for item := range strings.SplitSeq(v.Scheme, ",") {
			covered[item] = true
		}
		line, err := json.Marshal(v)
		fixture.Check(t, err)
		completed = fmt.Appendf(completed, "%s\n", line)
	}

	needed := []string{"default", "same-tour", "block=5", "per-channel"}
	for _, stage := range permute.Stages() {
		needed = append(needed, stage.Name)
	}
	for _, item := range needed {
		if !covered[item] {
			t.Errorf("no vector covers %s", item)
		}
	}
	if *complete {
		fixture.Check(t, os.WriteFile(name, completed, 0o600))
	}
}
