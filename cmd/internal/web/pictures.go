package web

import (
	"bytes"
	"context"
	"errors"
	"path"
	"strings"

	"example.com/scramble/cmd/internal/draw"
	"example.com/scramble/cmd/internal/report"
	"example.com/scramble/cmd/internal/seed"
	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/analysis"
	"example.com/scramble/permute/envelope"
)

// settings reads the key and the scheme. The reply collects the notes.
func (f form) settings(r *reply) (key permute.Key, opts *envelope.Options, err error) {
	opts = &envelope.Options{MaxPixels: maxPixels, Note: func(note string) { r.notes = append(r.notes, note) }}
	switch {
	case f.file == nil:
		err = errors.New("choose a picture first")
	case f.fields["seed"] == "":
		err = errors.New("type a seed first")
	case f.fields["scheme"] != "":
		opts.Scheme, err = permute.ParseScheme(f.fields["scheme"])
	}
	return permute.NewKey(f.fields["seed"]), opts, err
}

func (f form) stem() string { return strings.TrimSuffix(f.name, path.Ext(f.name)) }

func (f form) firstFrame() (*imgio.Image, error) {
	m, err := imgio.Decode(bytes.NewReader(f.file), &imgio.DecodeOptions{MaxPixels: maxPixels})
	if err == nil {
		m.Frames = m.Frames[:1]
	}
	return m, err
}

func encrypt(ctx context.Context, f form) (r reply, err error) {
	key, opts, err := f.settings(&r)
	if err != nil {
		return r, err
	}
	var out bytes.Buffer
	if f.fields["seal"] == "" {
		_, err = envelope.Encrypt(ctx, &out, bytes.NewReader(f.file), key, opts)
	} else if _, err = envelope.Seal(&out, bytes.NewReader(f.file), path.Ext(f.name), key, opts); seed.Weak(f.fields["seed"]) {
		opts.Note(seed.WeakWarning)
	}
	r.name, r.file = f.stem()+".scrambled.png", out.Bytes()
	return r, err
}

func decrypt(ctx context.Context, f form) (r reply, err error) {
	key, opts, err := f.settings(&r)
	if err != nil {
		return r, err
	}
	var out bytes.Buffer
	result, err := envelope.Decrypt(ctx, &out, bytes.NewReader(f.file), key, opts)
	if !result.Sealed {
		result.Extension = "png"
	}
	r.name, r.file = strings.TrimSuffix(f.stem(), ".scrambled")+".restored."+result.Extension, out.Bytes()
	return r, err
}

func makeReport(ctx context.Context, f form) (r reply, err error) {
	if _, _, err := f.settings(&r); err != nil {
		return r, err
	}
	m, err := f.firstFrame()
	if err != nil {
		return r, err
	}
	page, err := report.New(ctx, m, f.name, f.fields["seed"])
	if err != nil {
		return r, err
	}
	var out bytes.Buffer
	err = page.WriteHTML(&out)
	return reply{name: f.stem() + ".report.html", file: out.Bytes()}, err
}

type stageView struct {
	Name      string             `json:"name"`
	Picture   string             `json:"picture"`
	Histogram string             `json:"histogram"`
	Channels  []analysis.Channel `json:"channels"`
}

// stages shows the first frame as it is, and after each stage.
func stages(ctx context.Context, f form) (r reply, err error) {
	key, opts, err := f.settings(&r)
	if err != nil {
		return r, err
	}
	plain, err := f.firstFrame()
	if err != nil {
		return r, err
	}
	var views []stageView
	for i, name := range append([]string{"original"}, opts.Scheme.Stages()...) {
		m := plain
		if i > 0 {
			if m, err = envelope.Apply(ctx, plain, key, opts.Scheme.Prefix(i)); err != nil {
				return r, err
			}
		}
		channels := analysis.Describe(m)
		views = append(views, stageView{name, draw.DataURL(draw.Thumbnail(m, 512)), string(draw.Histogram("histogram", channels).SVG()), channels})
	}
	return reply{value: views}, nil
}
