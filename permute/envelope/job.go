package envelope

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/internal/fault"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/mode"
	"example.com/scramble/permute/internal/permuter"
)

// This file checks the options, and resolves them into the job that a mode is given.

func (o *Options) orDefault() Options {
	if o == nil {
		return Options{}
	}
	opts := *o
	if opts.Chat && opts.Scheme == (permute.Scheme{}) {
		opts.Scheme = mode.SchemeNamed(forChat.Name)
	}
	return opts
}

// given lists the options that are set. Tours are the key's to tell.
func (o Options) given() []Option {
	var given []Option
	add := func(option Option, isSet bool) {
		if isSet {
			given = append(given, option)
		}
	}
	add(OptionScheme, o.Scheme != permute.Scheme{})
	add(OptionRegions, len(o.Regions) > 0)
	add(OptionFormat, o.Format != "")
	add(OptionQuality, o.Quality != 0)
	add(OptionStrip, o.Strip)
	add(OptionFrame, o.Frame != 0)
	add(OptionOriginalSize, o.OriginalSize != image.Point{})
	return given
}

// Check returns the error that an action would give for these options, whatever the
// file, so that a program can refuse them before it asks for a seed. tours says that
// the key is made of tours. The error is an [*OptionError], or wraps [imgio.ErrInexact].
func (o *Options) Check(action Action, tours bool) error {
	opts := o.orDefault()
	m := askedFor(action, opts.Scheme)
	if opts.Chat && action != Sealing && m != forChat {
		return &OptionError{Option: OptionScheme, Mode: forChat.Name, Reason: "encrypts, and has no stages"}
	}
	given := opts.given()
	if tours {
		given = append(given, OptionTours)
	}
	for _, option := range given {
		if reason, refused := m.Refuses[option]; refused {
			return &OptionError{Option: option, Mode: m.Name, Reason: reason}
		}
	}

	// A sealed file may come back under any extension, so only writing tells if that is wrong.
	if opts.Format != "" && action != Restoring {
		if err := checkFormat(m, opts, tours || opts.Scheme.Named()); err != nil {
			return err
		}
	}
	mayBeLossy := opts.Format.Lossy() || opts.Format == "" && slices.ContainsFunc(m.Writes, imgio.Format.Lossy)
	if opts.Quality != 0 && !mayBeLossy {
		const reason = "applies only to a JPEG that is compressed anew, as a mosaic is"
		return &OptionError{Option: OptionQuality, Reason: reason}
	}
	return nil
}

// checkFormat refuses a format from which the scrambled image could not be restored. Unless
// the cipher is named, that depends on the source.
func checkFormat(m *mode.Mode, opts Options, isNamed bool) error {
	format, err := imgio.ParseFormat(string(opts.Format))
	switch {
	case err != nil:
		return err
	case format == m.Native:
		return nil
	case m.WritesOnlyNative():
		reason := fmt.Sprintf("writes only %s, not %s", m.Native.Name(), format)
		return &OptionError{Option: OptionFormat, Mode: m.Name, Reason: reason}
	case format.Lossy() && isNamed && !opts.Scheme.SurvivesJPEG():
		return tooLossy(format)
	}
	return nil
}

func tooLossy(format imgio.Format) error {
	const why = "cannot write a %s: it is lossy, and this image can be restored only from its exact pixels"
	return fault.New(ErrLossy, why, format.Name())
}

// begin checks the options for an action, and returns its job.
func (o *Options) begin(action Action, key permute.Key) (mode.Job, error) {
	_, seeded := key.Seed()
	j := o.job(!seeded)
	j.Origin = o.orDefault().originFor(action)
	return j, o.Check(action, !seeded)
}

// job fills in the defaults that depend on no file.
func (o *Options) job(tours bool) mode.Job {
	opts := o.orDefault()
	j := mode.Job{
		Scheme:       opts.Scheme,
		Regions:      opts.Regions,
		Format:       opts.Format,
		Quality:      opts.Quality,
		Strip:        opts.Strip,
		Frame:        opts.Frame,
		MaxPixels:    opts.MaxPixels,
		Jobs:         opts.Jobs,
		Anyway:       opts.Anyway,
		OldFormat:    opts.OldFormat,
		OriginalSize: opts.OriginalSize,
		Plans:        permuter.PlansBefore(opts.Plans),
		Study:        tours || opts.Scheme.Named() && !opts.Scheme.Alone(),
		Log:          &mode.Log{Given: opts.given(), OnNote: opts.Note},
	}
	if format, err := imgio.ParseFormat(string(j.Format)); err == nil {
		j.Format = format // "JPEG" and ".jpeg" are "jpg"
	}
	if j.MaxPixels < 1 {
		j.MaxPixels = imgio.DefaultMaxPixels
	}
	return j
}

// settle fills in the rest of a job for its mode.
func settle(m *mode.Mode, j mode.Job) mode.Job {
	source := j.Source
	canKeepFormat := m.Native != source || staysAsItIs(j)
	if slices.Contains(m.Writes, source) && canKeepFormat {
		j.Format = cmp.Or(j.Format, source)
	}
	j.Format = cmp.Or(j.Format, m.Writes[0])
	if word, err := permute.ParseScheme(m.Name); err == nil && !j.Names(m) {
		j.Scheme = word
	}
	return j
}

// staysAsItIs reports whether nothing in a job calls for the source to be decoded.
func staysAsItIs(j mode.Job) bool { return j.Frame == 0 && j.Allows(j.Source) }

// ScrambledFormat returns the format that [Encrypt] would write for a source in some
// format, as [imgio.FormatOf] tells it. tours is as for [Options.Check]. A JPEG that proves to
// need sealing becomes a PNG all the same.
func (o *Options) ScrambledFormat(source imgio.Format, tours bool) imgio.Format {
	j := o.job(tours)
	j.Source = source
	return settle(choose(Scrambling, j), j).Format
}

// noteIdleOptions names the options of a scheme that the one in use does not read.
func noteIdleOptions(j mode.Job, given, used permute.Scheme) {
	stages := strings.Join(used.Stages(), ",")
	for _, option := range given.IgnoredBy(used) {
		j.Note(NoteIgnored, "the option %s has no effect on the scheme %s", option, stages)
	}
}

func ignoreQuality(j mode.Job, written imgio.Format) {
	if !written.Lossy() {
		j.Ignore("the output is no JPEG", OptionQuality)
	}
}
