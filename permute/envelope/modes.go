package envelope

import (
	"errors"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/chat"
	"example.com/scramble/permute/internal/dct"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/mosaic"
	"example.com/scramble/permute/internal/pixels"
	"example.com/scramble/permute/internal/region"
	"example.com/scramble/permute/internal/seal"
	"example.com/scramble/permute/internal/study"
)

// This file is the only one that names a mode.

// modes is the table of modes. A file without a header is shown to them in this order.
var modes = []*mode.Mode{
	&seal.Mode,
	&region.Mode,
	&chat.Mode,
	&mosaic.Mode,
	&dct.Mode,
	&pixels.Mode,
	&study.Mode,
}

// choose returns the mode for a job whose source's format is known.
func choose(action Action, j mode.Job) *mode.Mode {
	switch {
	case action == Sealing:
		return &seal.Mode
	case j.Study:
		return &study.Mode
	case len(j.Regions) > 0 && j.Names(forChat):
		return &chat.Regions
	case len(j.Regions) > 0:
		return &region.Mode
	case !j.Scheme.Named() && j.Source == dct.Mode.Native && staysAsItIs(j):
		return &dct.Mode
	}
	return askedFor(action, j.Scheme)
}

// reconsider has the rule of the plain command: a picture is scrambled, by the mode that [choose] has
// given, if that loses nothing and gives no text away. Otherwise it is encrypted.
func reconsider(m *mode.Mode, s *source) (_ *mode.Mode, because string, err error) {
	keepsBlocks := m == &dct.Mode
	if s.wantsFile() {
		because, err = s.loss(keepsBlocks)
		if because != "" || err != nil {
			return forLoss, because, err
		}
	}
	hasText, err := s.hasText(keepsBlocks)
	if hasText {
		return forText, "it looks like a screenshot, whose text would show in its histogram", nil
	}
	return m, "", err
}

// reconsiderChat sends a file as it is if that fits, and otherwise its picture.
func reconsiderChat(s *source) (*mode.Mode, error) {
	size, err := s.Size()
	if err != nil {
		return nil, err
	}
	asksForPicture := s.job.Strip || s.job.Frame != 0
	if size <= int64(chat.Room) && !asksForPicture {
		return &chat.File, nil
	}
	_, err = s.Image()
	if size > int64(chat.Room) && errors.Is(err, imgio.ErrUnsupported) {
		const format = "a chat takes %d kB, and the file has %d kB and is no picture that can be made to fit"
		return nil, fault.New(ErrNoRoom, format, chat.Room/1000, (size+999)/1000)
	}
	return forChat, err
}

var forChat = &chat.Mode

// The modes in which the plain command encrypts.
var (
	forLoss = &seal.Quick
	forText = &region.Whole
)

// askedFor returns the mode that an action or a scheme names, or else that of the default stages.
func askedFor(action Action, s permute.Scheme) *mode.Mode {
	if action == Sealing {
		return &seal.Mode
	}
	for _, m := range modes {
		if s.Alone() && m.Name == s.Stages()[0] {
			return m
		}
	}
	return &pixels.Mode
}

func (h Header) mode() *mode.Mode {
	switch {
	case h.Sealed:
		return &seal.Mode
	case h.Salt == "" && !h.Scheme.Alone():
		return &study.Mode
	}
	return askedFor(Restoring, h.Scheme)
}

// Mode returns "pixels" for a picture with a key of its own, "study" for a list of stages, "seal",
// or a name such as "dct" that stands alone in the scheme.
func (h Header) Mode() string { return h.mode().Name }

// SurvivesResizing reports whether the image is a panel or a mosaic: it has another size
// than the picture, and can be restored after it has been scaled.
func (h Header) SurvivesResizing() bool { return h.mode().Resizes }

// IsPanel reports whether the image was made with Options.Chat.
func (h Header) IsPanel() bool { return h.mode() == forChat }

// SealsRegions reports whether the image's regions are really encrypted.
func (h Header) SealsRegions() bool { return h.mode() == &region.Mode }
