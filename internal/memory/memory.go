// Package memory allocates, prefetches and releases the large buffers of images.
package memory

import "unsafe"

// large is the least size that is worth a word to the kernel: two huge pages.
const large = 4 << 20

// Allocate returns n zeroed elements, and asks for huge pages under a large
// buffer. Faulting it in 4 KiB at a time, and missing the TLB on every row of a
// column, is slow.
func Allocate[T any](n int) []T {
	buffer := make([]T, n)
	var element T
	size := n * int(unsafe.Sizeof(element))
	if size >= large {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&buffer[0])), size))
	}
	return buffer
}

// Release gives the pages of a large buffer back to the system, and leaves its
// contents undefined. A run allocates so seldom that the garbage collector would
// not get to the buffer before the next one is taken.
func Release(buffer []byte) {
	if len(buffer) >= large {
		adviseUnused(buffer)
	}
}

// Prefetch asks the processor to bring some elements into its cache, and does not wait for
// them. It changes nothing but the time that reading them takes.
func Prefetch[T any](elements []T) {
	var element T
	prefetch(unsafe.Pointer(unsafe.SliceData(elements)), uintptr(len(elements))*unsafe.Sizeof(element))
}
