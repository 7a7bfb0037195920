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
	if errors.Is(err, imgio.ErrUnsupported) && isPicture && !f.isStudy() {
		return Reply{}, refuse(remedyExact, "this kind of picture cannot be shown or marked; “Exact” hides it whole")
	} else if err != nil {
		return Reply{}, err
	}
	found := inspection{Width: m.Width, Height: m.Height, Preview: draw.DataURL(draw.Thumbnail(m, previewSide))}
	header, err := envelope.HeaderOf(m)
	if errors.Is(err, envelope.ErrNoHeader) && m.Lossy { // A JPEG's labels are in its blocks, and not in its pixels.
		if labelled, _, labelErr := envelope.Inspect(bytes.NewReader(f.File), &opts); labelErr == nil {
			header, err = labelled, nil
		}
	}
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
		return u.seal(f)
	}
	file, result, err := u.scramble(ctx)
	if err != nil {
		return Reply{}, err
	}
	reply := f.fileReply(stemOf(u.name)+".scrambled."+result.Extension, file, result)
	if u.tours != nil && len(result.Scheme.Stages()) == 1 {
		reply.Notes = append(reply.Notes, "a tour alone hides little, because a knight stays near where it was")
	}
	if result.Because != "" {
		reply.Notes = append(reply.Notes, "it was encrypted, because "+result.Because)
	}
	if result.Extension == string(imgio.JPEG) && !result.IsPanel() {
		reply.Notes = append(reply.Notes, "send it as a file: copied as a picture, it cannot be restored")
	}
	if (result.SealsRegions() || result.Sealed || result.IsPanel()) && seed.Weak(u.seed) {
		reply.Notes = append(reply.Notes, seed.WeakWarning)
	}
	return reply, nil
}

func (f Form) fileReply(name string, file []byte, result envelope.Result) Reply {
	about := About{FileName: name, Mode: describeMode(result.Header), Notes: f.notesOn(result)}
	return Reply{File: file, About: about}
}

func (u *upload) scramble(ctx context.Context) ([]byte, envelope.Result, error) {
	var out bytes.Buffer
	u.opts.Extension = path.Ext(u.name)
	result, err := envelope.Encrypt(ctx, &out, bytes.NewReader(u.file), u.key, &u.opts)
	return out.Bytes(), result, err
}

func (u *upload) seal(f Form) (Reply, error) {
	u.opts.Frame = 0 // It has only picked the preview, and a seal takes every page.
	var out bytes.Buffer
	result, err := envelope.Seal(&out, bytes.NewReader(u.file), path.Ext(u.name), u.key, &u.opts)
	if err != nil {
		return Reply{}, err
	}
	reply := f.fileReply(stemOf(u.name)+".scrambled.png", out.Bytes(), result)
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
	if err != nil {
		return Reply{}, err
	}
	name := naming.Join(strings.TrimSuffix(stemOf(u.name), ".scrambled")+".restored", result.Extension)
	reply := f.fileReply(name, out.Bytes(), result)
	reply.IsDoubtful = result.LooksScrambled
	return reply, nil
}
