package imgio

import (
	"hash/crc32"
	"slices"
)

// Where an ICC colour profile's header has its fields (ICC.1, section 7.2).
const (
	iccSpaceOffset     = 16 // four letters for the pixels that it describes
	iccSignatureOffset = 36
	iccIntentOffset    = 64
	iccLeastSize       = 132 // the header and a count of tags
)

// profileHead begins the chunk of a profile that came from another format: a name
// that ends in a zero, and the compression method (PNG, section 11.3.2.3). The name
// is not one that editors use, so that it tells such a profile from a PNG's own.
const profileHead = "Embedded ICC profile\x00\x00"

// profileSpace returns "RGB ", "GRAY" or the like, or "" if icc is no profile.
func profileSpace(icc []byte) string {
	if len(icc) < iccLeastSize || !matches(icc[iccSignatureOffset:], "acsp") {
		return ""
	}
	return string(icc[iccSpaceOffset:][:4])
}

// profileSuits reports whether a profile describes pixels in a layout. A palette
// counts as colour, even if it holds only greys.
func profileSuits(icc []byte, l Layout) bool {
	if l.Color.hasColour() {
		return profileSpace(icc) == "RGB "
	}
	return profileSpace(icc) == "GRAY"
}

// suitProfile returns meta without a profile that cannot describe pixels in
// layout l, and notes the loss. Readers would ignore it, and libpng warns of it.
func (e *encoder) suitProfile(meta Metadata, l Layout) Metadata {
	if meta.find("iCCP") == nil {
		return meta
	}
	icc := meta.Profile()
	chunks := meta.only("iCCP")
	switch {
	case profileSpace(icc) == "" || int64(be.Uint32(icc)) > int64(len(icc)):
		e.leaveOut("a damaged colour profile", chunks...)
	case profileSuits(icc, l):
		return meta
	case l.Color.hasColour():
		e.leaveOut("a colour profile that is not for RGB pixels", chunks...)
	default:
		e.leaveOut("a colour profile that is not for grey pixels", chunks...)
	}
	return meta.without("iCCP")
}

// layoutForProfile returns m's layout, or for an animation the colour type that its
// profile describes, if no pixel changes by it. Composing the frames chose a type by
// their colours alone.
func layoutForProfile(m *Image) Layout {
	if len(m.Frames) == 1 {
		return m.Layout
	}
	other := direct(!m.Color.hasColour(), m.transparent(), max(m.Depth, 8))
	if profileSuits(m.Meta.Profile(), other) && m.fits(other) {
		return other
	}
	return m.Layout
}

// oldSRGBSums holds the CRC-32 of the sRGB profile of 1998, which many cameras
// embed, with each of its two rendering intents. Its white point is wrong, so
// libpng warns of a "known incorrect sRGB profile".
var oldSRGBSums = []uint32{0x182ea552, 0xf29e526d}

// profileForPNG returns the chunk for a profile that suitProfile has passed. A
// PNG's own stays as it came.
func profileForPNG(c Chunk) Chunk {
	if !matches(c.Data, profileHead) {
		return c
	}
	icc := Metadata{c}.Profile()
	length := be.Uint32(icc)
	if length >= iccLeastSize && int(length) < len(icc) { // a JPEG may pad its last part
		icc = icc[:length]
		c.Data = append([]byte(profileHead), deflate(icc)...)
	}
	if slices.Contains(oldSRGBSums, crc32.ChecksumIEEE(icc)) {
		intent := be.Uint32(icc[iccIntentOffset:])
		return Chunk{Type: "sRGB", Data: []byte{byte(intent)}}
	}
	return c
}
