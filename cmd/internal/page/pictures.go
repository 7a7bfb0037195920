package page

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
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

const (
	maxPixels     = 50_000_000
	thumbnailSide = 512
)

// An upload is a form that holds a file and a seed, read and checked.
type upload struct {
	name   string
	file   []byte
	seed   string
	scheme permute.Scheme
	notes  []string // gathered while the file is worked on
}

func readUpload(f Form) (*upload, error) {
	u := &upload{name: f.FileName, file: f.File, seed: f.Fields["seed"]}
	if u.file == nil {
		return nil, errors.New("choose a picture first")
	}
	if u.seed == "" {
		return nil, errors.New("type a seed first")
	}
	if text := f.Fields["scheme"]; text != "" {
		scheme, err := permute.ParseScheme(text)
		if err != nil {
			return nil, err
		}
		u.scheme = scheme
	}
	return u, nil
}

func (u *upload) key() permute.Key { return permute.NewKey(u.seed) }

// stem returns the file's name without its extension.
func (u *upload) stem() string { return strings.TrimSuffix(u.name, path.Ext(u.name)) }

func (u *upload) note(text string) { u.notes = append(u.notes, text) }

func (u *upload) options() *envelope.Options {
	return &envelope.Options{Scheme: u.scheme, MaxPixels: maxPixels, Note: u.note}
}

func firstFrame(file []byte) (*imgio.Image, error) {
	m, err := imgio.Decode(bytes.NewReader(file), &imgio.DecodeOptions{MaxPixels: maxPixels})
	if err != nil {
		return nil, err
	}
	m.Frames = m.Frames[:1]
	return m, nil
}

func encrypt(ctx context.Context, f Form) (Reply, error) {
	u, err := readUpload(f)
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
	return Reply{FileName: u.stem() + ".scrambled." + extension(result), File: file, Notes: u.notes}, nil
}

// extension returns that of the file which Encrypt or Decrypt has written.
func extension(result envelope.Result) string { return cmp.Or(result.Extension, string(imgio.PNG)) }

func (u *upload) scramble(ctx context.Context) ([]byte, envelope.Result, error) {
	var out bytes.Buffer
	result, err := envelope.Encrypt(ctx, &out, bytes.NewReader(u.file), u.key(), u.options())
	if errors.Is(err, envelope.ErrNotJPEG) {
		err = fmt.Errorf("%w; choose the mode Default, which takes any picture", err)
	}
	return out.Bytes(), result, err
}

func (u *upload) seal() (Reply, error) {
	var out bytes.Buffer
	_, err := envelope.Seal(&out, bytes.NewReader(u.file), path.Ext(u.name), u.key(), u.options())
	if err != nil {
		return Reply{}, err
	}
	if seed.Weak(u.seed) {
		u.note(seed.WeakWarning)
	}
	return Reply{FileName: u.stem() + ".scrambled.png", File: out.Bytes(), Notes: u.notes}, nil
}

func decrypt(ctx context.Context, f Form) (Reply, error) {
	u, err := readUpload(f)
	if err != nil {
		return Reply{}, err
	}
	var out bytes.Buffer
	result, err := envelope.Decrypt(ctx, &out, bytes.NewReader(u.file), u.key(), u.options())
	if errors.Is(err, envelope.ErrWrongKey) {
		return Reply{}, fmt.Errorf("%w; type the very seed that the picture was made with", err)
	}
	if err != nil {
		return Reply{}, err
	}

	name := strings.TrimSuffix(u.stem(), ".scrambled") + ".restored." + extension(result)
	return Reply{FileName: name, File: out.Bytes(), Notes: u.notes}, nil
}

func makeReport(ctx context.Context, f Form) (Reply, error) {
	u, err := readUpload(f)
	if err != nil {
		return Reply{}, err
	}
	m, err := firstFrame(u.file)
	if err != nil {
		return Reply{}, err
	}
	r, err := report.New(ctx, m, u.name, u.seed, nil)
	if err != nil {
		return Reply{}, err
	}
	var out bytes.Buffer
	if err := r.WriteHTML(&out); err != nil {
		return Reply{}, err
	}
	return Reply{FileName: u.stem() + ".report.html", File: out.Bytes()}, nil
}

// A stageView is the picture at one point of a scheme.
type stageView struct {
	Name      string             `json:"name"`
	Picture   string             `json:"picture"`   // a data URL
	Histogram string             `json:"histogram"` // SVG
	Channels  []analysis.Channel `json:"channels"`
}

func newStageView(name string, m *imgio.Image) stageView {
	channels := analysis.Describe(m)
	return stageView{
		Name:      name,
		Picture:   draw.DataURL(draw.Thumbnail(m, thumbnailSide)),
		Histogram: string(draw.Histogram("histogram", channels).SVG()),
		Channels:  channels,
	}
}

// showStages shows the first frame as it is, and after each stage.
func showStages(ctx context.Context, f Form) (Reply, error) {
	u, err := readUpload(f)
	if err != nil {
		return Reply{}, err
	}
	plain, err := firstFrame(u.file)
	if err != nil {
		return Reply{}, err
	}
	views := []stageView{newStageView("original", plain)}
	for i, stage := range u.scheme.Stages() {
		m, err := u.afterStages(ctx, plain, i+1)
		if err != nil {
			return Reply{}, err
		}
		views = append(views, newStageView(stage, m))
	}
	return Reply{Value: views}, nil
}

// afterStages returns the picture after so many stages of the scheme. A stage that
// stands alone works on the file and not on its pixels, so its output is decoded.
func (u *upload) afterStages(ctx context.Context, plain *imgio.Image, count int) (*imgio.Image, error) {
	if !u.scheme.Alone() {
		return envelope.Apply(ctx, plain, u.key(), u.scheme.Prefix(count))
	}
	file, _, err := u.scramble(ctx)
	if err != nil {
		return nil, err
	}
	return firstFrame(file)
}
