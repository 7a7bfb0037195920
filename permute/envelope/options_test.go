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
