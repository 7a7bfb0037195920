package jpeg

import (
	"bytes"
	"errors"
	"slices"

	"example.com/scramble/internal/fault"
)

// An Ending is what a file holds besides its picture and its [File.Segments].
type Ending struct {
	Segments []Segment // the application segments and comments after the first scan
	Marked   bool      // the end marker is there
	Offset   int       // where the bytes after the picture begin
}

// Ending reads on from the last scan, which Parse has no need to do.
func (f *File) Ending() Ending {
	lastScan := f.scans[len(f.scans)-1]
	p := &parser{File: f, at: lastScan.data.end}
	segments := slices.Clip(f.lateSegments)
	for {
		s, err := p.nextSegment()
		switch {
		case errors.Is(err, errEndMarker):
			return Ending{Segments: segments, Marked: true, Offset: p.at}
		case err != nil: // what looked like segments was other data
			return Ending{Segments: f.lateSegments, Offset: lastScan.data.end}
		case isMetadata(s.Marker):
			segments = append(segments, s)
		}
	}
}

// Diagnose takes an error from decoding f. Coded data that runs out means that the
// file is truncated only if it lacks its end. Otherwise it is damaged on the way there.
func (f *File) Diagnose(err error) error {
	if !errors.Is(err, fault.ErrTruncated) || len(f.scans) == 0 {
		return err
	}
	// Damage can spell a segment whose length leads past the end marker.
	endsInMarker := bytes.HasSuffix(f.data, []byte{markerPrefix, markerEnd})
	if endsInMarker || f.Ending().Marked {
		return malformed("a part of its coded data is wrong or missing")
	}
	return err
}

// isMetadata tells an application segment or a comment.
func isMetadata(marker byte) bool {
	return markerJFIF <= marker && marker <= markerLastApp || marker == markerComment
}
