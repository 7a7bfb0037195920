package envelope

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/fixture"
)

func TestAFormatMeansTheSameHoweverItIsSpelt(t *testing.T) {
	t.Parallel()
	file := fixture.PNG(t, randomImage(120, 40, 1, "rgb8"))
	for _, c := range []struct {
		scheme       string
		spelt, plain imgio.Format
	}{
		{"default", "PNG", imgio.PNG},
		{"default", ".TIF", imgio.TIFF},
		{"tiles", "JPG", imgio.JPEG},
		{"mosaic", "jpeg", imgio.JPEG},
	} {
		got := encrypted(t, file, Options{Scheme: scheme(t, c.scheme), Format: c.spelt})
		if !bytes.Equal(got, encrypted(t, file, Options{Scheme: scheme(t, c.scheme), Format: c.plain})) {
			t.Errorf("%s gives another file than %s", c.spelt, c.plain)
		}
	}

	unrestorable := bytes.NewReader(fixture.PNG(t, forgedSeal(make([]byte, 300))))
	o := Options{Scheme: scheme(t, "blocks,block=1"), Format: "BMP"}
	if _, err := Encrypt(t.Context(), io.Discard, unrestorable, key, &o); !errors.Is(err, imgio.ErrInexact) {
		t.Errorf("BMP gives %v", err)
	}
}

func TestAModeStandsAloneInAScheme(t *testing.T) {
	if got := scheme(t, "cells=48,mosaic").String(); got != "mosaic,cells=48" {
		t.Errorf("got %s", got)
	}
	for _, text := range []string{"dct,xor", "default,dct", "mosaic,dct"} {
		if _, err := permute.ParseScheme(text); err == nil || !strings.Contains(err.Error(), "stands alone") {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func TestEverySchemeWordIsAMode(t *testing.T) {
	for _, stage := range permute.Stages() {
		if got := askedFor(Scrambling, scheme(t, stage.Name)).Name; (got == stage.Name) != stage.Alone {
			t.Errorf("the scheme %s has the mode %s", stage.Name, got)
		}
	}
}

func TestAnOptionThatNoStageReadsIsNamed(t *testing.T) {
	t.Parallel()
	png, jpeg := fixture.Read(t, samplePath), asJPEG(t, sample(t))
	for _, c := range []struct {
		file                  []byte
		scheme, regions, idle string
	}{
		{file: jpeg, scheme: "cells=8", idle: "cells=8"},
		{file: png, scheme: "cells=8", idle: "cells=8"},
		{file: png, scheme: "cells=8", regions: "9,9,60x60", idle: "cells=8"},
		{file: jpeg, scheme: "dct,block=4", idle: "block=4"},
		{file: jpeg, scheme: "dct,per-channel", idle: "per-channel"},
		{file: png, scheme: "region,same-tour", regions: "9,9,60x60", idle: "same-tour"},
		{file: png, scheme: "mosaic,block=4", idle: "block=4"},
		{file: png, scheme: "queens,block=4", idle: "block=4"},
	} {
		o := Options{Scheme: scheme(t, c.scheme), Regions: regionsOf(t, c.regions)}
		want := "the option " + c.idle + " has no effect"
		if notes := notesOfEncrypt(t, c.file, o); strings.Count(notes, want) != 1 {
			t.Errorf("%s: encrypt notes %q", c.scheme, notes)
		}
		_, notes, err := decrypt(t, encrypted(t, c.file, o), key, Options{Scheme: o.Scheme})
		if err != nil || strings.Count(notes, want) != 1 {
			t.Errorf("%s: decrypt notes %q, %v", c.scheme, notes, err)
		}
	}
}
