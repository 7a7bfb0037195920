package envelope

import (
	"bytes"
	"cmp"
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
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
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
	Expect   string `json:"expect"`
	Checksum string `json:"checksum,omitempty"`
}

func pixelHash(m *imgio.Image) string {
	hash := sha256.New()
	for _, f := range m.Frames {
		hash.Write(f.Pix)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func (v vector) run(t *testing.T) (outcome, checksum string) {
	key, file := permute.NewKey(v.Seed), fixture.Read(t, filepath.Join(vectorsDir, v.File))
	if v.Tours != "" {
		log, err := knight.ReadLog(bytes.NewReader(fixture.Read(t, filepath.Join(vectorsDir, v.Tours))), knight.Board{})
		fixture.Check(t, err)
		key, err = permute.NewTourKey(log.Tours)
		fixture.Check(t, err)
	}
	var o Options
	if v.Scheme != "" {
		o.Scheme = scheme(t, v.Scheme)
	}
	var out bytes.Buffer
	do := map[string]func() (Result, error){
		"encrypt": func() (Result, error) { return Encrypt(t.Context(), &out, bytes.NewReader(file), key, &o) },
		"decrypt": func() (Result, error) { return Decrypt(t.Context(), &out, bytes.NewReader(file), key, &o) },
	}
	result, err := do[v.Do]()
	for name, kind := range map[string]error{"wrong key": ErrWrongKey, "edited": ErrEdited, "newer version": ErrVersion} {
		if errors.Is(err, kind) {
			return name, ""
		}
	}
	if fixture.Check(t, err); result.Sealed {
		return fmt.Sprintf("%x", sha256.Sum256(out.Bytes())), ""
	}
	return pixelHash(fixture.Decode(t, out.Bytes())), result.Checksum
}

func TestVectors(t *testing.T) {
	name := filepath.Join(vectorsDir, "vectors.jsonl")
	var lines []byte
	var schemes string
	for line := range bytes.Lines(fixture.Read(t, name)) {
		var v vector
		fixture.Check(t, json.Unmarshal(line, &v))
		outcome, checksum := v.run(t)
		if *complete && v.Expect == "" {
			v.Expect, v.Checksum = outcome, checksum
		}
		if outcome != v.Expect || checksum != cmp.Or(v.Checksum, checksum) {
			t.Errorf("%s: got %s, checksum %s", bytes.TrimSpace(line), outcome, checksum)
		}
		line, _ = json.Marshal(v)
		lines, schemes = append(append(lines, line...), '\n'), schemes+","+v.Scheme+","
	}
	for _, item := range strings.Fields("blocks grid board queens tiles xor diffuse default same-tour block=5") {
		if !strings.Contains(schemes, ","+item+",") {
			t.Errorf("no vector covers %s", item)
		}
	}
	if *complete {
		fixture.Check(t, os.WriteFile(name, lines, 0o600))
	}
}
