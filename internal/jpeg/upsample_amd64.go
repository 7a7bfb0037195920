package jpeg

import "golang.org/x/sys/cpu"

// doubleInterior is [doubleInteriorPortable], in assembly where the processor allows.
func doubleInterior(dst, near, far []byte, r rounding) {
	const step = 16 // gaps between samples
	gaps := (len(near) - 1) / step * step
	if cpu.X86.HasAVX2 && gaps > 0 {
		doubleInteriorAVX2(dst[:2*gaps], near[:gaps+1], far[:gaps+1], r.even, r.odd)
		dst = dst[2*gaps:]
		near = near[gaps:]
		far = far[gaps:]
	}
	doubleInteriorPortable(dst, near, far, r)
}

//go:noescape
func doubleInteriorAVX2(dst, near, far []byte, even, odd int)
