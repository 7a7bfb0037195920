// Frozen: this file reads "The header" of docs/format.md. It may learn new
// fields, and must go on taking every line that a release has written.

package header

import (
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/scramble/imgio"
	"example.com/scramble/permute"
	"example.com/scramble/permute/internal/rects"
)

// fieldNames are the fields that this version knows.
var fieldNames = []string{
	"scheme", "size", "frames", "type", "key", "salt", "regions", "whole", "sum", "origin", "data", "check",
}

func damagedHeader(how string) error {
	return fmt.Errorf("the header is %w: %s", imgio.ErrMalformed, how)
}

// Parse reads a line that [Find] has returned.
func Parse(line string) (*Signed, error) {
	number, rest, _ := strings.Cut(strings.TrimPrefix(line, headerPrefix), " ")
	version, err := strconv.Atoi(number)
	if err != nil || version < 1 {
		return nil, damagedHeader("it names no version")
	}
	if version > NewestFormat {
		return nil, NeedsNewer("it has format %d, and this version reads up to format %d",
			version, NewestFormat)
	}

	fields := map[string]string{}
	for field := range strings.FieldsSeq(rest) {
		name, value, _ := strings.Cut(field, "=")
		if !slices.Contains(fieldNames, name) {
			return nil, unknown(version, fmt.Sprintf("the unknown field %.20q", name))
		}
		fields[name] = value
	}

	h := &Signed{Header: Header{Version: version}}
	h.text, h.check, _ = strings.Cut(line, checkField)
	if err := h.readFields(fields); err != nil {
		return nil, err
	}
	if err := h.checkVersion(); err != nil {
		return nil, err
	}
	return h, nil
}

func (h *Signed) readFields(fields map[string]string) (err error) {
	h.Scheme, err = permute.ParseScheme(fields["scheme"])
	if errors.Is(err, permute.ErrUnknownStage) {
		return unknown(h.Version, "an "+err.Error())
	} else if err != nil {
		return damagedHeader(err.Error())
	}

	width, height, _ := strings.Cut(fields["size"], "x")
	h.Width = positive(width)
	h.Height = positive(height)
	h.Frames = positive(fields["frames"])
	if h.Width == 0 || h.Height == 0 || h.Frames == 0 || h.Width > math.MaxInt32/h.Height {
		return damagedHeader("its size is not valid")
	}

	h.Type = fields["type"]
	h.Layout = LayoutNamed(h.Type)
	if h.Layout.Depth == 0 {
		return damagedHeader("its pixel type is not valid")
	}

	if text, present := fields["regions"]; present {
		if err := h.readRegions(text); err != nil {
			return err
		}
	}

	h.Tours = fields["key"] == toursKey
	h.Salt = fields["salt"]
	h.Whole = fields["whole"] != ""
	h.Checksum = fields["sum"]
	h.Metadata = fields["data"] != ""
	h.HasOrigin = fields["origin"] != ""
	var dataErr, originErr error
	h.data, dataErr = base64.StdEncoding.DecodeString(fields["data"])
	h.origin, originErr = base64.StdEncoding.DecodeString(fields["origin"])
	err = errors.Join(dataErr, originErr)
	isAbsentOrDigest := func(field string) bool { return field == "" || isDigest(field) }
	if err != nil || !isDigest(h.check) || !isAbsentOrDigest(h.Checksum) || !isAbsentOrDigest(h.Salt) {
		return damagedHeader("it is cut short or garbled")
	}
	return nil
}

// ErrDamagedRegions is the error for regions that do not fit the picture.
var ErrDamagedRegions = damagedHeader("its regions are not valid")

// readRegions needs the scheme and the size to have been read.
func (h *Signed) readRegions(text string) error {
	for item := range strings.SplitSeq(text, ";") {
		region, err := rects.Parse(item)
		if err != nil || len(h.Rects) == rects.Most {
			return ErrDamagedRegions
		}
		h.Rects = append(h.Rects, region)
	}
	h.Regions = h.Rects.String()

	// A mode that works on the file may leave a picture as it is stored, which may be on its side.
	fitsOnItsSide := h.Scheme.Alone() && h.Rects.Within(image.Pt(h.Height, h.Width))
	if !h.Rects.Within(h.Size()) && !fitsOnItsSide {
		return ErrDamagedRegions
	}
	return nil
}

func isDigest(text string) bool {
	return len(text) == 2*DigestSize && strings.Trim(text, "0123456789abcdef") == ""
}

// positive returns 0 for anything but a positive number that fits an int32.
func positive(text string) int {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0
	}
	return int(n)
}

// LayoutNamed returns the layout of a type such as "rgb8", or the zero layout for an unknown name.
func LayoutNamed(name string) imgio.Layout {
	for _, color := range []imgio.Color{imgio.Gray, imgio.GrayAlpha, imgio.RGB, imgio.RGBA, imgio.Paletted} {
		for _, depth := range []int{1, 2, 4, 8, 16} {
			layout := imgio.Layout{Color: color, Depth: depth}
			if layout.Type() == name {
				return layout
			}
		}
	}
	return imgio.Layout{}
}
