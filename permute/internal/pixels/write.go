package pixels

import (
	"context"
	"fmt"
	"io"
	"slices"

	"example.com/scramble/imgio"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/looks"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/seal"
)

// Write scrambles a picture, and writes it with a header that hides some records. It overwrites m's pixels.
func (c Cipher) Write(
	ctx context.Context, dst io.Writer, m *imgio.Image, hidden header.Records,
) (header.Header, error) {
	format := c.Job.Format
	visible := c.Job.Visible(m.Meta)
	if !format.HoldsComment() {
		c.noteNoHeader(m)
	}
	before := samplesOf(m, c.Regions)
	m, err := c.Scramble(ctx, m)
	if err != nil {
		return header.Header{}, err
	}
	c.noteLittleHidden(before, m)
	if !format.HoldsComment() {
		if err := c.checkRestorableBlind(m); err != nil {
			return header.Header{}, err
		}
	}

	h := c.Describe(m)
	if !format.Lossy() {
		h.Checksum = header.Checksum(m, c.Jobs)
	}
	line, err := c.Job.Sign(&h, c.Key, hidden)
	if err != nil {
		return header.Header{}, err
	}
	m.Meta = slices.Concat(visible, header.Carrier(format, line))
	return h, imgio.Encode(dst, m, c.Job.Encoding(format.Lossy()))
}

// noteNoHeader says what Decrypt will need for a picture that is about to be scrambled.
func (c Cipher) noteNoHeader(plain *imgio.Image) {
	j := c.Job
	needs := "will judge the result by its looks"
	if j.Study {
		needs = fmt.Sprintf("needs the scheme (%v)", c.Scheme)
	}
	j.Note(imgio.NoteLeftOut, "%s has no room for the header or metadata: decrypt cannot check the seed, and %s",
		j.Format.Name(), needs)
	if len(c.Regions) > 0 {
		j.Note(mode.NoteRegionsNeeded, "the file does not say where its regions lie")
	}

	// Where the scheme is not given, the picture has to win against other guesses.
	verdict := c.Judge(plain).Verdict
	if verdict == looks.Noise || verdict == looks.CannotTell && !j.Study && !plain.Solid() {
		j.Note(mode.NoteAnywayNeeded,
			"this picture is too noisy or too small to be told from the result of a wrong seed")
	}
}

// checkRestorableBlind refuses to write a scrambled image without a header if
// Decrypt, given the same options, would then misread it.
func (c Cipher) checkRestorableBlind(m *imgio.Image) error {
	refuse := func(mistake string) error {
		return fmt.Errorf("%w: %s has no room for the header, and without it this image would be %s",
			imgio.ErrInexact, c.Job.Format.Name(), mistake)
	}
	if seal.IsMarked(m) {
		return refuse("taken for a sealed one")
	}

	// BMP has 8 bits a sample, and a colour image of very few pixels may come out grey.
	mixesChannels := c.Scheme.ChangesValues() && !c.Scheme.SurvivesJPEG()
	if mixesChannels && (m.Depth > 8 || IsGreyInRGBA(m)) {
		return refuse("restored with the wrong channels or depth")
	}
	return nil
}

// IsGreyInRGBA reports whether an image is stored as BMP stores grey with alpha.
func IsGreyInRGBA(m *imgio.Image) bool {
	return m.Color == imgio.RGBA && m.Depth == 8 && m.Fits(imgio.Layout{Color: imgio.GrayAlpha, Depth: 8})
}
