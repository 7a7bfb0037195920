package envelope

import (
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute/internal/drawn"
	"example.com/scramble/permute/internal/header"
	"example.com/scramble/permute/internal/mode"
)

// A source is a file that is to be scrambled, with what its reader has had to say.
type source struct {
	*mode.File
	job    mode.Job // as it was asked for
	notes  []imgio.Note
	losses []string
}

// newSource holds the reader's notes back, since none applies if the file is sealed.
func newSource(j mode.Job, src io.Reader) (*source, error) {
	s := &source{job: j}
	decoding := j.Decoding()
	decoding.Note = func(note imgio.Note) { s.notes = append(s.notes, note) }

	// A scheme that is named asks for the picture's samples and no more, so its reader need not look for losses.
	if !j.Study && !j.Scheme.Named() {
		decoding.Lose = func(what string) { s.losses = append(s.losses, what) }
	}
	f, err := mode.NewFile(src, decoding)
	if err != nil {
		return nil, err
	}
	s.File, s.job.Source = f, f.Format
	return s, nil
}

// isPlain reports whether the choice of a cipher is left to us.
func (s *source) isPlain() bool {
	return !s.job.Study && !s.job.Scheme.Named() && len(s.job.Regions) == 0
}

// wantsFile reports whether the whole file is to come back. These options ask for the picture.
func (s *source) wantsFile() bool {
	j := s.job
	return s.isPlain() && !j.Strip && j.Frame == 0 && j.Format != imgio.JPEG && j.Format != imgio.GIF
}

// loss says what of the file would not come back if it were scrambled, or returns "".
func (s *source) loss(keepsBlocks bool) (because string, err error) {
	var m *imgio.Image
	if keepsBlocks {
		_, _, err = s.Blocks()
	} else {
		m, err = s.Image()
	}
	format, _, isPicture := imgio.PictureKind(s.Head)
	switch {
	case errors.Is(err, imgio.ErrFrame):
		return "scrambling would lose all its pages but one", nil
	case errors.Is(err, imgio.ErrUnsupported) && isPicture:
		return "its kind of " + format + " cannot be scrambled", nil
	case err != nil || keepsBlocks:
		return "", err
	}
	if lost := s.lostOf(m); lost != "" {
		return "scrambling would lose " + lost, nil
	}
	return "", nil
}

// lostOf names the first thing that decoding the file and writing it again would lose.
func (s *source) lostOf(m *imgio.Image) string {
	if len(m.Frames) > 1 { // This spares planning how to write them all.
		return "the way its frames are stored"
	}
	j := s.job
	hidden, lost := j.KeepAll(m)
	keepsFormat := j.Source == imgio.PNG || hidden.Format() != ""
	hasNoHeader := j.Format != "" && !j.Format.HoldsComment()
	switch {
	case !keepsFormat:
		return "its format"
	case len(s.losses) > 0:
		return s.losses[0]
	case len(lost) > 0:
		return lost[0]
	case slices.ContainsFunc(s.notes, func(note imgio.Note) bool { return note.Kind == imgio.NoteFlaw }):
		return "parts that break its format's rules"
	case len(s.notes) > 0:
		return "some of its samples or metadata"
	case hasNoHeader && len(m.Meta.Without("pHYs")) > 0: // Every BMP has a resolution.
		return "its metadata"
	}
	return ""
}

func (s *source) hasText(keepsBlocks bool) (bool, error) {
	if keepsBlocks {
		_, blocks, err := s.Blocks()
		return err == nil && drawn.BlocksHaveText(blocks, s.job.Jobs), err
	}
	m, err := s.Image()
	return err == nil && drawn.HasText(m, s.job.Jobs), err
}

// tell passes on what the reader has said.
func (s *source) tell() {
	for _, note := range s.notes {
		s.job.Tell(note)
	}
	if len(s.losses) > 0 {
		s.job.Note(imgio.NoteLeftOut, "this will not come back: %s", strings.Join(s.losses, "; "))
	}
}

// check refuses what could not be refused before the source was known. The job is settled for its mode.
func (s *source) check(m *mode.Mode, j mode.Job) error {
	named := askedFor(Scrambling, s.job.Scheme)
	canKeepBytes := m.Native != "" && m.Native == j.Source && j.Frame == 0
	switch {
	case named.WritesOnlyNative() && !canKeepBytes:
		return ErrNotJPEG
	case canKeepBytes && j.Format == m.Native:
		_, err := s.JPEG()
		return err
	case j.Format.Lossy() && !j.Scheme.SurvivesJPEG():
		return tooLossy(j.Format)
	}
	picture, err := s.Image()
	if err != nil {
		return err
	}
	return checkInner(m, j, picture)
}

// checkInner refuses a source that is scrambled already, if it could no longer be restored after
// this call and its undoing. The source has been decoded to pixels.
func checkInner(m *mode.Mode, j mode.Job, source *imgio.Image) error {
	// Searching for marks takes time, and most calls lose nothing.
	hasHeader := header.Find(source.Meta) != ""
	if !hasHeader && !j.Format.Lossy() && !m.Shrinks {
		return nil
	}
	inner, err := HeaderOf(source)
	if err != nil {
		return nil
	}

	var harm string
	switch {
	case m.Shrinks:
		harm = "making it fit a chat"
	case inner.mode().Native != "" && inner.mode().Native == j.Source:
		harm = "decoding it to pixels"
	case j.Format.Lossy() && (inner.Sealed || !inner.Scheme.SurvivesJPEG()):
		harm = "writing it as a " + j.Format.Name()
	case inner.Frames > len(source.Frames):
		harm = "taking one frame of it"
	case hasHeader && !j.Format.HoldsComment():
		harm = "losing its header in a " + j.Format.Name()
	default:
		return nil
	}
	return fault.New(ErrRuinsInner, "the file is scrambled already, and %s would ruin that", harm)
}
