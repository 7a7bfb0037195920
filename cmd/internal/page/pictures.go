package page

import (
	"bytes"
	"context"
	"errors"
	"path"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/naming"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/imgio"
	"example.com/scramble/internal/otherkeys"
	"example.com/scramble/permute/envelope"
)

// This file holds the jobs that hide a picture and restore it.

// An inspection is what the page needs to know of a file that has just been chosen.
type inspection struct {
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Preview   string `json:"preview"`   // a data URL of the upright picture, on which regions are drawn
	Scrambled bool   `json:"scrambled"` // by its header or label, or else by its looks
	Mode      string `json:"mode"`      // empty if there is no header or label
	Tours     bool   `json:"tours"`     // its key is a file of tours
}

func inspect(_ context.Context, f Form) (Reply, error) {
	const previewSide = 800
	if f.File == nil {
		return Reply{}, errNoFile
	}
	opts, err := f.options()
	if err != nil {
		return Reply{}, err
	}
	m, err := firstFrame(f.File, opts.Frame)
	_, _, isPicture := imgio.PictureKind(f.File[:min(len(f.File), imgio.HeadSize)])
	if errors.Is(err, imgio.ErrUnsupported) && isPicture {
		return Reply{}, refuse(remedyExact, "%v; “Exact” hides it whole", err)
	} else if err != nil {
		return Reply{}, err
	}
	found := inspection{Width: m.Width, Height: m.Height, Preview: draw.DataURL(draw.Thumbnail(m, previewSide))}
	header, err := envelope.HeaderOf(m)
	found.Scrambled = !errors.Is(err, envelope.ErrNoHeader) || envelope.LooksScrambled(m)
	if err == nil {
		found.Mode, found.Tours = describeMode(header), header.Tours
	}
	return Reply{Value: found}, nil
}

func encrypt(ctx context.Context, f Form) (Reply, error) {
	u, err := readUpload(f, envelope.Scrambling)
	if err != nil {
		return Reply{}, err
	}
	if f.Fields["seal"] != "" {
		return u.seal()
	}
	file, result, err := u.scramble(ctx)
	if err != nil {
		return Reply{}, err
	}
	reply := fileReply(u.stem()+".scrambled."+result.Extension, file, result)
	if u.tours != nil && len(result.Scheme.Stages()) == 1 {
		reply.Notes = append(reply.Notes, "a tour alone hides little, because a knight stays near where it was")
	}
	if result.Because != "" {
		reply.Notes = append(reply.Notes, "it was encrypted and not scrambled, because "+result.Because)
	}
	if (result.SealsRegions() || result.Sealed || result.IsPanel()) && seed.Weak(u.seed) {
		reply.Notes = append(reply.Notes, seed.WeakWarning)
	}
	return reply, nil
}

func fileReply(name string, file []byte, result envelope.Result) Reply {
	return Reply{File: file, About: About{FileName: name, Mode: describeMode(result.Header), Notes: notesOn(result)}}
}

func (u *upload) scramble(ctx context.Context) ([]byte, envelope.Result, error) {
	var out bytes.Buffer
	u.opts.Extension = path.Ext(u.name)
	result, err := envelope.Encrypt(ctx, &out, bytes.NewReader(u.file), u.key, &u.opts)
	return out.Bytes(), result, err
}

func (u *upload) seal() (Reply, error) {
	u.opts.Frame = 0 // It has only picked the preview, and a seal takes every page.
	var out bytes.Buffer
	result, err := envelope.Seal(&out, bytes.NewReader(u.file), path.Ext(u.name), u.key, &u.opts)
	if err != nil {
		return Reply{}, err
	}
	reply := fileReply(u.stem()+".scrambled.png", out.Bytes(), result)
	if seed.Weak(u.seed) {
		reply.Notes = append(reply.Notes, seed.WeakWarning)
	}
	return reply, nil
}

func decrypt(ctx context.Context, f Form) (Reply, error) {
	u, err := readUpload(f, envelope.Restoring)
	if err != nil {
		return Reply{}, err
	}
	var out bytes.Buffer
	result, err := envelope.Decrypt(otherkeys.With(ctx, u.others), &out, bytes.NewReader(u.file), u.key, &u.opts)
	switch {
	case errors.Is(err, envelope.ErrWrongKey) && !errors.Is(err, envelope.ErrNoPicture):
		return Reply{}, explainWrongKey(err)
	case errors.Is(err, imgio.ErrArchive):
		return Reply{}, refuse("", "%v; %s", err, unzip)
	case errors.Is(err, imgio.ErrUnsupported):
		return Reply{}, refuse("", "%v; a scrambled file is a PNG or a JPEG, so ask for the one that was made", err)
	case err != nil:
		return Reply{}, err
	}
	name := naming.Join(strings.TrimSuffix(u.stem(), ".scrambled")+".restored", result.Extension)
	reply := fileReply(name, out.Bytes(), result)
	reply.IsDoubtful = result.LooksScrambled
	return reply, nil
}

func explainWrongKey(err error) error {
	switch {
	case errors.Is(err, envelope.ErrNeedsTours):
		return refuse(remedyTours, "this picture's key is a tour and no seed; choose that tour's file")
	case errors.Is(err, envelope.ErrWrongTours):
		return refuse(remedyTours, "this is not the tour that the picture was scrambled with; choose that tour's file")
	}
	return refuse(remedySeed, "%v; type the very seed that the picture was made with, as case and spaces count", err)
}
