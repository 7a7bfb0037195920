package jpegfile

import (
	"bytes"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/fixture"
	"example.com/scramble/permute/internal/mode"
)

func TestARebuiltFileMustHaveTheOriginalsHash(t *testing.T) {
	var original bytes.Buffer
	sample := fixture.Decode(t, fixture.Read(t, "../../../testdata/sample.png"))
	fixture.Check(t, imgio.Encode(&original, sample, &imgio.EncodeOptions{Format: imgio.JPEG, Lossy: true}))
	job := mode.Job{Log: new(mode.Log)}
	f, err := Read(job, original.Bytes())
	fixture.Check(t, err)
	blocks := f.Blocks
	hidden, err := f.Hide(job)
	fixture.Check(t, err)
	record, _ := hidden.Find(fileRecord)

	if !bytes.Equal(rebuild(record, blocks, 0), original.Bytes()) {
		t.Fatal("the right blocks do not give the file")
	}
	blocks.Planes[0].DC[5]++
	if rebuild(record, blocks, 0) != nil {
		t.Error("other blocks pass for the original")
	}
}
