package header

import "fmt"

// NewestFormat is the latest version of the header. A file is written at the lowest
// version that can express it, so that older releases open all they can.
const NewestFormat = 4

// LowestVersion returns the first format that can express a header.
func (h Header) LowestVersion() int {
	const firstWithRegions, firstWithSalt, firstWithWholeOrOrigin = 2, 3, 4
	switch {
	case h.Whole, h.HasOrigin:
		return max(h.Scheme.Version(), firstWithWholeOrOrigin)
	case h.Salt != "":
		return max(h.Scheme.Version(), firstWithSalt)
	case h.Regions != "":
		return max(h.Scheme.Version(), firstWithRegions)
	}
	return h.Scheme.Version()
}

// NeedsNewer returns the error for a file that a later release wrote.
func NeedsNewer(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrVersion, fmt.Sprintf(format, args...))
}

// unknown returns the error for a header that names something unknown. Format 1
// is closed, so there it is damage. Later formats may gain stages and fields.
func unknown(version int, what string) error {
	if version == 1 {
		return damagedHeader("it has " + what)
	}
	return NeedsNewer("it has %s", what)
}

// checkVersion compares the version that a header states with the one that its
// content needs. Since writers state the lowest, the two must be equal.
func (h Header) checkVersion() error {
	switch needed := h.LowestVersion(); {
	case h.Version < needed:
		return damagedHeader(fmt.Sprintf("it says format %d, and its content needs %d", h.Version, needed))
	case h.Version > needed:
		return NeedsNewer("it needs format %d for a reason that this version does not know", h.Version)
	}
	return nil
}
