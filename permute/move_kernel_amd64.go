package permute

import (
	"math"

	"golang.org/x/sys/cpu"
)

const (
	rgbSize = 3 // bytes
	lanes   = 8 // the pixels that a register holds, once each is widened to four bytes
)

// rgbKernel returns the fastest kernel for pixels of three bytes.
func rgbKernel() kernel {
	if cpu.X86.HasAVX2 {
		return avx2Kernel{}
	}
	return kernelOf[[rgbSize]byte]{}
}

// avx2Kernel moves pixels of three bytes eight at a time, where the compiler takes
// two loads and two stores for each. It leaves awkward shapes to the portable kernel.
// Together with prefetching, it halves the time of the default scheme in BenchmarkApply.
type avx2Kernel struct{ kernelOf[[rgbSize]byte] }

func (k avx2Kernel) gather(dst, src []byte, order []int32, width, stride int) {
	if len(order) < max(width, lanes) || width%lanes != 0 || len(src) <= rgbSize {
		k.kernelOf.gather(dst, src, order, width, stride)
		return
	}

	// The assembly does not check the bounds of dst, so they are checked here.
	rows := len(order) / width
	_ = dst[((rows-1)*stride+width)*rgbSize-1]

	// It reads four bytes for a pixel, so it must leave alone one that ends src.
	maxIndex := min((len(src)-1)/rgbSize-1, math.MaxInt32)
	if !gatherAVX2(dst, src, order[:rows*width], width, stride, maxIndex) {
		k.kernelOf.gather(dst, src, order, width, stride)
	}
}

func (k avx2Kernel) transpose(dst, src []byte, starts []int, length, stride int) {
	if len(starts) < lanes || length < lanes {
		k.kernelOf.transpose(dst, src, starts, length, stride)
		return
	}

	// The assembly checks no bounds, so they are checked here.
	_ = dst[((length-1)*stride+len(starts))*rgbSize-1]
	for _, start := range starts {
		_ = src[start*rgbSize:][length*rgbSize-1]
	}

	for i := 0; i < len(starts); i += lanes {
		// The last eight lines may overlap the eight before them.
		first := min(i, len(starts)-lanes)
		lines := (*[lanes]int)(starts[first:])
		transposeAVX2(dst[first*rgbSize:], src, lines, length, stride)
	}
}

// gatherAVX2 needs a width that is a multiple of eight, and at least one row. It
// stops and returns false on meeting an index that is not from 0 to maxIndex.
//
//go:noescape
func gatherAVX2(dst, src []byte, order []int32, width, stride, maxIndex int) bool

// transposeAVX2 needs a length of at least eight.
//
//go:noescape
func transposeAVX2(dst, src []byte, starts *[lanes]int, length, stride int)
