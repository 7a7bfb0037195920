package imgio

import "slices"

// Keep says what [Encode] would do with m in format f, without encoding or copying
// the pixels.
//
// kept is the metadata that comes back, and Encode leaves none of it out. lost names
// the rest, as [Metadata.WithoutExtras] does. err wraps [ErrInexact] if the pixels,
// frames or timing would change. If [EncodeOptions.Lossy] allows that change, kept
// and lost are valid even so.
func (f Format) Keep(m *Image) (kept Metadata, lost []string, err error) {
	e := &encoder{EncodeOptions: EncodeOptions{Format: f, Lossy: true}}
	if _, err := e.prepare(m); err != nil {
		return nil, nil, err
	}
	if len(e.leftOut) == 0 { // then it may stay as the file had it
		kept, _ = m.Meta.withExtrasOf(e.codec.writes)
		return kept, nil, e.inexact
	}

	key := func(c Chunk) string { return c.Type + string(c.Data) }
	dropped := map[string]bool{}
	for _, c := range e.dropped {
		dropped[key(c)] = true
	}
	isDropped := func(c Chunk) bool { return len(dropped) > 0 && dropped[key(c)] }
	kept = slices.DeleteFunc(e.offered, isDropped)
	return append(kept, e.remnants...), summarise(e.leftOut), e.inexact
}
