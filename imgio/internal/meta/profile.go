package meta

import "example.com/scramble/imgio/internal/raw"

// Where an ICC colour profile's header has its fields (ICC.1, section 7.2).
const (
	iccSpaceOffset     = 16 // four letters for the pixels that it describes
	iccSignatureOffset = 36
	ICCIntentOffset    = 64
	ICCLeastSize       = 132 // the header and a count of tags
)

// ProfileHead begins the chunk of a profile that came from another format: a name
// that ends in a zero, and the compression method (PNG, section 11.3.2.3). The name
// is not one that editors use, so that it tells such a profile from a PNG's own.
const ProfileHead = "Embedded ICC profile\x00\x00"

// profileSpace returns "RGB ", "GRAY" or the like, or "" if icc is no profile.
func profileSpace(icc []byte) string {
	if len(icc) < ICCLeastSize || !raw.Matches(icc[iccSignatureOffset:], "acsp") {
		return ""
	}
	return string(icc[iccSpaceOffset:][:4])
}

// ProfileSuits reports whether a profile describes pixels in colour, or else in grey.
// A palette counts as colour, even if it holds only greys.
func ProfileSuits(icc []byte, colour bool) bool {
	if colour {
		return profileSpace(icc) == "RGB "
	}
	return profileSpace(icc) == "GRAY"
}

// ProfileIsWhole reports whether icc is a profile, and as long as it says.
func ProfileIsWhole(icc []byte) bool {
	return profileSpace(icc) != "" && int64(be.Uint32(icc)) <= int64(len(icc))
}
