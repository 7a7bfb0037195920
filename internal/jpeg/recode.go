package jpeg

import "example.com/scramble/internal/parallel"

// A recoder codes a scan again while it is being decoded, for [File.Recipe]. Most files are one
// sequential scan with no restart markers. Only one core can decode that, and another has time.
type recoder struct {
	*scanEncoder
	turns []chan struct{} // each is closed when all the bands above its own have been coded
}

// newRecoder returns nil unless a core would be idle.
func (f *File) newRecoder(c *Coefficients, jobs int) *recoder {
	s := f.scans[0]
	if len(f.scans) > 1 || s.kind != sequential || s.intervalCount() > 1 || parallel.Jobs(jobs) == 1 {
		return nil
	}
	r := &recoder{scanEncoder: newScanEncoder(c, s)}
	r.out = make([]byte, 0, f.codedSize())
	for range f.bandCount() + 1 {
		r.turns = append(r.turns, make(chan struct{}))
	}
	close(r.turns[0])
	return r
}

// recode takes a band whose blocks have been stored.
func (r *recoder) recode(b *band) {
	<-r.turns[b.index]
	units := extent{start: r.firstUnit(b.top), end: r.firstUnit(b.top + b.rows)}
	r.eachBlock(r.scan, units, true, r.encodeBlock)
	if units.end == r.units() {
		r.finish()
		r.recoded = [][][]byte{{r.out}}
	}
	close(r.turns[b.index+1])
}
