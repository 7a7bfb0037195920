// Package memory allocates the large buffers of images.
package memory

import "unsafe"

// Allocate returns n zeroed elements, and asks for huge pages under a large
// buffer. Faulting it in 4 KiB at a time, and missing the TLB on every row of a
// column, is slow.
func Allocate[T any](n int) []T {
	const hugePage = 2 << 20
	buffer := make([]T, n)
	var element T
	size := n * int(unsafe.Sizeof(element))
	if size >= 2*hugePage {
		adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&buffer[0])), size))
	}
	return buffer
}
