package mode

import (
	"slices"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
)

// This file decides what a scrambled file hides of the original's metadata, and what it shows.

// A Keeper returns the records for as much of an image's metadata as can come back, and names the rest.
type Keeper func(*imgio.Image) (hidden header.Records, lost []string)

// Hide returns the records for an image that is about to be scrambled, and names what
// will not come back.
func (j Job) Hide(m *imgio.Image, keep Keeper) header.Records {
	if j.Strip {
		m = m.WithMeta(append(header.Only(m.Meta), j.Visible(m.Meta)...))
	}
	hidden, lost := keep(m)
	if len(lost) > 0 {
		j.Note(imgio.NoteLeftOut, "this will not come back: %s", strings.Join(lost, "; "))
	}
	if j.Source.Lossy() && !j.Format.Lossy() {
		j.Note(NoteDecoded, "the JPEG will come back as its decoded pixels, in a far larger file")
	}
	if j.Format.Lossy() { // the colours will not fit the layout again
		return hidden
	}
	keepsIndexes := j.Study && j.Format.HoldsChunks() && !j.Scheme.ChangesValues()
	return append(hidden, header.LayoutRecords(m, keepsIndexes)...)
}

// KeepAll is the [Keeper] of all that the original's format holds. It adds the record of that format.
func (j Job) KeepAll(m *imgio.Image) (hidden header.Records, lost []string) {
	own := j.Source
	if own == imgio.PNM && m.Depth > 1 { // People know these by the narrower names.
		own = map[imgio.Color]imgio.Format{imgio.Gray: imgio.PGM, imgio.RGB: imgio.PPM}[m.Color]
	}
	if own != "" && own != imgio.PNG && !j.Format.Lossy() {
		if meta, lost, err := own.Keep(m); err == nil {
			return append(header.Records(meta), header.FormatRecord(own)), lost
		}
	}
	meta, lost, _ := imgio.PNG.Keep(m) // It holds every image.
	return header.Records(meta), lost
}

// colourChunks are the metadata that tell a viewer which colours the samples mean.
var colourChunks = []string{"iCCP", "sRGB", "gAMA", "cHRM", "cICP", "cLLI", "mDCV"}

// Visible returns what a scrambled file shows of the original's metadata.
// Around regions the picture should keep its colours. All else stays hidden, since
// a thumbnail or a caption may give away what a region held.
func (j Job) Visible(meta imgio.Metadata) imgio.Metadata {
	if len(j.Regions) == 0 {
		return nil
	}
	staysHidden := func(chunk imgio.Chunk) bool { return !slices.Contains(colourChunks, chunk.Type) }
	return slices.DeleteFunc(slices.Clone(meta), staysHidden)
}

// WithoutColours returns the metadata of a picture that has been converted to sRGB.
func WithoutColours(meta imgio.Metadata) imgio.Metadata { return meta.Without(colourChunks...) }
