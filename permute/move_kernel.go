package permute

import "unsafe"

// A kernel has the inner loops of the moves, compiled for one size of pixel, so
// that a pixel is copied by a plain assignment. Indexes and steps count pixels.
type kernel interface {
	// gather fills dst with src[order[0]], src[order[1]] and so on. It fills rows
	// of width pixels, which begin stride pixels apart.
	gather(dst, src []byte, order []int32, width, stride int)

	// scatter is the inverse of gather.
	scatter(dst, src []byte, order []int32, width, stride int)

	// transpose reads lines of length pixels, which begin at starts in src. Line i
	// becomes column i of dst, whose rows begin stride pixels apart.
	transpose(dst, src []byte, starts []int, length, stride int)
}

// kernelFor returns nil for a size that no pixel has.
func kernelFor(pixelSize int) kernel {
	switch pixelSize {
	case 1:
		return kernelOf[uint8]{}
	case 2:
		return kernelOf[[2]byte]{}
	case 3:
		return rgbKernel()
	case 4:
		return kernelOf[[4]byte]{}
	case 6:
		return kernelOf[[6]byte]{}
	case 8:
		return kernelOf[[8]byte]{}
	}
	return nil
}

// kernelOf is the kernel for pixels of type P.
type kernelOf[P any] struct{}

// pixelsOf views bytes as pixels, without copying. P is an array of bytes, so
// any slice of bytes is aligned for it.
func pixelsOf[P any](bytes []byte) []P {
	var pixel P
	first := (*P)(unsafe.Pointer(unsafe.SliceData(bytes)))
	return unsafe.Slice(first, len(bytes)/int(unsafe.Sizeof(pixel)))
}

func (kernelOf[P]) gather(dst, src []byte, order []int32, width, stride int) {
	out, in := pixelsOf[P](dst), pixelsOf[P](src)
	for rowStart := 0; len(order) > 0; rowStart += stride {
		row := out[rowStart:][:width]
		for i, from := range order[:width] {
			row[i] = in[from]
		}
		order = order[width:]
	}
}

func (kernelOf[P]) scatter(dst, src []byte, order []int32, width, stride int) {
	out, in := pixelsOf[P](dst), pixelsOf[P](src)
	for rowStart := 0; len(order) > 0; rowStart += stride {
		row := in[rowStart:][:width]
		for i, to := range order[:width] {
			out[to] = row[i]
		}
		order = order[width:]
	}
}

func (kernelOf[P]) transpose(dst, src []byte, starts []int, length, stride int) {
	out, in := pixelsOf[P](dst), pixelsOf[P](src)
	for y := range length {
		row := out[y*stride:][:len(starts)]
		for i, start := range starts {
			row[i] = in[start+y]
		}
	}
}
