package imgio

import (
	"bytes"
	"image"
	"slices"

	"example.com/scramble/imgio/internal/codec"
	"example.com/scramble/imgio/internal/meta"
)

// checkRewriting tells of the metadata of a still picture that its own format's writer would
// change without naming it. Writers tidy in many ways, so this lists none of them: it writes
// the metadata with one pixel, reads it back, and compares.
func checkRewriting(d *codec.Decoder, m *Image) {
	format := FormatOf(d.Head)
	if d.Lose == nil || len(m.Meta) == 0 || format == "" || format.Lossy() {
		return
	}
	pixel := m.Blank(image.Pt(1, 1))
	kept, _, err := format.Keep(pixel)
	if err != nil { // the caller learns of that from Keep
		return
	}
	pixel.Meta = new(codec.Encoder).TidyMetadata(m.WithMeta(kept)) // this step looks at the true size
	back, err := rewritten(pixel, format)
	if err != nil {
		d.Loses("its metadata, which cannot be written again")
		return
	}

	type key struct{ chunkType, data string }
	isBack := map[key]bool{}
	for _, c := range back {
		isBack[key{c.Type, string(c.Data)}] = true
	}
	var changed []string
	for _, c := range kept {
		if !isBack[key{c.Type, string(c.Data)}] {
			changed = append(changed, changesTo(c, back)...)
		}
	}
	for _, what := range meta.Summarise(changed) {
		d.Loses(what)
	}
}

// rewritten returns the metadata that a file written from m has.
func rewritten(m *Image, format Format) (Metadata, error) {
	var file bytes.Buffer
	if err := Encode(&file, m, &EncodeOptions{Format: format, Jobs: 1}); err != nil {
		return nil, err
	}
	return DecodeMetadata(bytes.NewReader(file.Bytes()), &DecodeOptions{Jobs: 1})
}

// changesTo names what is missing of a chunk that did not come back byte for byte.
func changesTo(c Chunk, back Metadata) []string {
	if c.Type == "eXIf" { // its fields may have moved, and required ones may have joined them
		return meta.EXIFDirectory(c.Data).MissingFrom(meta.EXIFDirectory(back.Find("eXIf")))
	}
	// A comment may have gone into another kind of chunk for text.
	if c.HasKeyword(meta.CommentKeyword) {
		_, text := c.Text()
		if slices.Contains(slices.Collect(back.Texts(meta.CommentKeyword)), text) {
			return nil
		}
	}
	if _, lost := (Metadata{c}).WithoutExtras(); len(lost) > 0 {
		return lost
	}
	return []string{"the exact form of its metadata"}
}
