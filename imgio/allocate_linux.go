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
	if n < 4*hugePage {
		return pix
	}
	// The advice must begin on a page. Nothing is lost if the kernel refuses it.
	address := uintptr(unsafe.Pointer(&pix[0]))
	toNextPage := -address % uintptr(os.Getpagesize())
	_ = syscall.Madvise(pix[toNextPage:], syscall.MADV_HUGEPAGE)
	return pix
}
