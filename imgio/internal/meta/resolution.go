package meta

import (
	"math"
	"slices"

	"example.com/scramble/imgio/internal/raw"
)

// The units in which other formats count pixels.
const (
	InchesPerMetre      = 1 / 0.0254
	CentimetresPerMetre = 100
)

// A Resolution is the data of a pHYs chunk: the pixels to a unit across and down, in
// four bytes each, and then the unit (PNG, section 11.3.4.3).
type Resolution []byte

const (
	physSize  = 9
	physMetre = 1
)

// NewResolution takes pixels to the metre. It returns nil for a senseless value.
func NewResolution(x, y float64) Resolution {
	sensible := func(v float64) bool { return v >= 1 && v < math.MaxInt32 }
	if !sensible(x) || !sensible(y) {
		return nil
	}
	return append(raw.Uint32s(uint32(math.Round(x)), uint32(math.Round(y))), physMetre)
}

// PerMetre returns pixels to the metre, or zeros.
func (r Resolution) PerMetre() (x, y uint32) {
	if len(r) != physSize || r[8] != physMetre {
		return 0, 0
	}
	return be.Uint32(r[0:4]), be.Uint32(r[4:8])
}

// PixelShape returns the pixels across and down to a length that is not named.
// They are 1 and 1 unless r says otherwise.
func (r Resolution) PixelShape() (x, y uint32) {
	if len(r) != physSize {
		return 1, 1
	}
	return max(be.Uint32(r[0:4]), 1), max(be.Uint32(r[4:8]), 1)
}

// Transposed returns a copy with across and down exchanged, or r itself if it is damaged.
func (r Resolution) Transposed() Resolution {
	if len(r) != physSize {
		return r
	}
	return slices.Concat(r[4:8], r[0:4], r[8:])
}

// SetResolution sets the three fields that TIFF and EXIF both require. With no
// unit, they give only the shape of a pixel.
func (d *Directory) SetResolution(r Resolution) {
	x, y := r.PerMetre()
	unit := uint32(UnitCentimetre)
	divisor := uint32(CentimetresPerMetre)
	switch {
	case x == 0:
		x, y = r.PixelShape()
		unit = UnitNone
		divisor = 1
	case isWholePerInch(x) && isWholePerInch(y):
		x = uint32(PerInch(x))
		y = uint32(PerInch(y))
		unit = UnitInch
		divisor = 1
	}
	d.Set(TagXResolution, TypeRational, x, divisor)
	d.Set(TagYResolution, TypeRational, y, divisor)
	d.Set(TagResolutionUnit, TypeShort, unit)
}

// isWholePerInch reports whether a whole number of pixels to the inch rounds to
// this many to the metre, as 300 does to 11,811.
func isWholePerInch(perMetre uint32) bool {
	return math.Round(float64(PerInch(perMetre))*InchesPerMetre) == float64(perMetre)
}

// PerInch returns the nearest whole number of pixels to the inch.
func PerInch(perMetre uint32) uint16 {
	rounded := math.Round(float64(perMetre) / InchesPerMetre)
	return uint16(min(rounded, math.MaxUint16))
}

// ResolutionOf returns pixels to the metre, or 0 if the page does not say.
func ResolutionOf(page Directory, tag uint16) float64 {
	fraction := page.Numbers(tag)
	if len(fraction) != 2 {
		return 0
	}
	pixels := float64(fraction[0])
	units := float64(fraction[1])
	switch page.Number(TagResolutionUnit, UnitInch) {
	case UnitInch:
		return InchesPerMetre * pixels / units
	case UnitCentimetre:
		return CentimetresPerMetre * pixels / units
	}
	return 0
}
