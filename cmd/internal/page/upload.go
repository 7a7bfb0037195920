package page

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/knight"
	"example.com/scramble/permute"
	"example.com/scramble/permute/envelope"
)

// An upload is a form that holds a file and a key, read and checked.
type upload struct {
	name  string
	file  []byte
	key   permute.Key
	seed  string        // empty if the key is tours
	tours []knight.Walk // nil if the key is a seed
	opts  envelope.Options
	notes []string // gathered while the file is worked on
}

var errNoFile = errors.New("choose a picture first")

func readUpload(f Form) (*upload, error) {
	u := &upload{name: f.FileName, file: f.File}
	if u.file == nil {
		return nil, errNoFile
	}
	if err := u.readKey(f); err != nil {
		return nil, err
	}
	var err error
	u.opts, err = f.options()
	u.opts.Note = u.note
	return u, err
}

func (u *upload) readKey(f Form) error {
	if f.Tours == nil {
		u.seed = f.Fields["seed"]
		u.key = permute.NewKey(u.seed)
		if u.seed == "" {
			return refuse(remedySeed, "type a seed first")
		}
		return nil
	}
	log, err := knight.LogReader{Transpose: f.Fields["transpose"] != ""}.Read(bytes.NewReader(f.Tours))
	if err != nil {
		return refuse(remedyTours, "the tour file cannot be the key: %v; mend it, or choose another", err)
	}
	if len(log.Tours) == 0 {
		return refuse(remedyTours, "the tour file holds no complete tour of %v; find one under Knight", log.Board)
	}
	u.tours = log.Tours
	u.key, err = permute.NewTourKey(log.Tours)
	return err
}

// options reads the fields that say how to scramble or restore.
func (f Form) options() (envelope.Options, error) {
	opts := envelope.Options{MaxPixels: maxPixels}
	var err error
	if text := f.Fields["scheme"]; text != "" {
		opts.Scheme, err = permute.ParseScheme(text)
		if err != nil {
			return opts, err
		}
	}
	if text := f.Fields["frame"]; text != "" {
		opts.Frame, err = strconv.Atoi(text)
		if err != nil || opts.Frame < 1 {
			return opts, refuse(remedyFrame, "give the page as a whole number, from 1")
		}
	}
	if text := f.Fields["size"]; text != "" {
		// A size is written as that of a region is.
		whole, err := envelope.ParseRegion("0,0," + strings.NewReplacer("×", "x", " ", "").Replace(text))
		if err != nil {
			return opts, refuse(remedyDetails, "write the original size in pixels, as in 4000x3000")
		}
		opts.OriginalSize = whole.Size()
	}
	for text := range strings.FieldsFuncSeq(f.Fields["regions"], func(c rune) bool { return c == ';' }) {
		region, err := envelope.ParseRegion(strings.TrimSpace(text))
		if err != nil {
			return opts, err
		}
		opts.Regions = append(opts.Regions, region)
	}
	return opts, nil
}

// stem returns the file's name without its extension.
func (u *upload) stem() string { return strings.TrimSuffix(u.name, path.Ext(u.name)) }

// note drops the clauses that name a flag of the command, which the page does not have.
func (u *upload) note(text string) {
	clauses := slices.DeleteFunc(strings.Split(text, "; "), func(clause string) bool {
		return strings.Contains(clause, " --")
	})
	if len(clauses) > 0 {
		u.notes = append(u.notes, strings.Join(clauses, "; "))
	}
}

func firstFrame(file []byte, frame int) (*imgio.Image, error) {
	m, err := imgio.Decode(bytes.NewReader(file), &imgio.DecodeOptions{MaxPixels: maxPixels, Frame: frame})
	if err != nil {
		return nil, err
	}
	m.Frames = m.Frames[:1]
	return m, nil
}

func sizeOf(m *imgio.Image) image.Point { return image.Pt(m.Width, m.Height) }

// nextSteps holds what to do about each cause that a job with a file may meet. The first match is taken.
var nextSteps = []struct {
	cause        error
	remedy, step string
}{
	{cause: envelope.ErrNotJPEG, remedy: remedyExact, step: "choose Exact, which takes any picture"},
	{cause: envelope.ErrVersion, step: "get a newer scramble"},
	{cause: envelope.ErrRegion, step: "remove that region, and draw it again on the picture"},
	{
		cause: envelope.ErrEdited,
		step: "ask for it again, as a file and not as a photo; " +
			"the command may save a part: scramble decrypt --anyway FILE",
	},
	{cause: imgio.ErrFrame, remedy: remedyFrame, step: "pick a page"},
	{cause: imgio.ErrTooLarge, step: "the command takes more: scramble encrypt FILE, or scramble decrypt FILE"},
	{cause: imgio.ErrUnsupported, remedy: remedySeal, step: "Seal, the mode Really secret, hides any file"},
	{cause: imgio.ErrMalformed, step: "get a whole copy of the file, or open it in an editor and save it again"},
}

// explained adds the user's next step to a job's errors.
func explained(job Job) Job {
	return func(ctx context.Context, f Form) (Reply, error) {
		reply, err := job(ctx, f)
		for _, next := range nextSteps {
			if errors.Is(err, next.cause) {
				return Reply{}, &Refusal{Message: fmt.Sprintf("%v; %s", err, next.step), Remedy: next.remedy}
			}
		}
		return reply, err
	}
}
