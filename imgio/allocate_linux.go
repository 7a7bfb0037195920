package imgio

import (
	"os"
	"syscall"
	"unsafe"
)

// allocate asks for huge pages under a large image. Faulting it in 4 KiB at a
// time, and missing the TLB on every row of a column, is slow.
func allocate(n int) []byte {
	const hugePage = 2 << 20
	pix := make([]byte, n)
	if n >= 4*hugePage {
		toPage := -uintptr(unsafe.Pointer(&pix[0])) % uintptr(os.Getpagesize())
		_ = syscall.Madvise(pix[toPage:], syscall.MADV_HUGEPAGE) // only advice
	}
	return pix
}
