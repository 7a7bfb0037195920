package imgio

import (
	"bytes"
	"testing"

	"example.com/scramble/imgio/raster"
)

// A flawedFile breaks its format's rules, and lacks no pixel.
type flawedFile struct {
	name string
	file []byte
	like []byte // a flawless file with the same frames
	note string // words of the note that is due, or "" if none is
}

func checkFlawed(t *testing.T, tests []flawedFile) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var notes noteList
			opts := &DecodeOptions{Note: notes.add}
			want := decodedWith(t, test.like, opts)
			if len(notes) > 0 {
				t.Fatalf("the flawless file draws the notes %q", notes)
			}
			got := decodedWith(t, test.file, opts)
			if !sameColours(got, want) {
				t.Errorf("got %v %v, want %v %v", got.Layout, got.Frames, want.Layout, want.Frames)
			}
			if !notes.mention(test.note) || (test.note == "" && len(notes) > 0) {
				t.Errorf("got the notes %q, want %q", notes, test.note)
			}
			if again := decoded(t, encoded(t, got, nil)); !sameColours(again, got) {
				t.Error("the image does not survive being written")
			}
		})
	}
}

func TestACutFileIsRefusedOrWhole(t *testing.T) {
	still := pattern(9, 7, raster.Gray8, noise)
	animation := still.Clone()
	animation.Frames = append(animation.Frames, pattern(9, 7, raster.Gray8, ramp).Frames...)
	files := map[string][]byte{
		"PNG":           encoded(t, still, nil),
		"animated PNG":  encoded(t, animation, nil),
		"GIF":           encoded(t, still, &EncodeOptions{Format: GIF}),
		"WebP":          webpFile(lossyPixels + riffChunk("XMP ", "<xmp/>")),
		"animated WebP": animatedWebP(),
	}
	for name, file := range files {
		want := decoded(t, file)
		for size := range len(file) {
			var notes noteList
			got, err := Decode(bytes.NewReader(file[:size]), &DecodeOptions{Note: notes.add})
			if err == nil && (!sameColours(got, want) || len(notes) == 0) {
				t.Errorf("%s cut to %d bytes: other pixels, or no note (%q)", name, size, notes)
			}
		}
	}
}
