package mode

import (
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
)

// This file decides what a scrambled file hides of the original's metadata, and what it shows.

// Hide returns the records for an image that is about to be scrambled.
func (c *Call) Hide(m *imgio.Image) header.Records {
	hidden := header.Records(slices.Clone(m.Meta))
	if c.Strip {
		hidden = header.Records(append(header.Only(m.Meta), c.Visible(m.Meta)...))
	}
	if c.Format.Lossy() { // the colours will not fit the layout again
		return hidden
	}
	keepsIndexes := c.Format.HoldsChunks() && !c.Scheme.ChangesValues()
	return append(hidden, header.LayoutRecords(m, keepsIndexes)...)
}

// colourChunks are the metadata that tell a viewer which colours the samples mean.
var colourChunks = []string{"iCCP", "sRGB", "gAMA", "cHRM", "cICP", "cLLI", "mDCV"}

// Visible returns what a scrambled file shows of the original's metadata.
// Around regions the picture should keep its colours. All else stays hidden, since
// a thumbnail or a caption may give away what a region held.
func (c *Call) Visible(meta imgio.Metadata) imgio.Metadata {
	if len(c.Regions) == 0 {
		return nil
	}
	staysHidden := func(chunk imgio.Chunk) bool { return !slices.Contains(colourChunks, chunk.Type) }
	return slices.DeleteFunc(slices.Clone(meta), staysHidden)
}
