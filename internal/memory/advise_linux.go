package memory

import (
	"os"
	"syscall"
	"unsafe"
)

// Nothing is lost if the kernel refuses either advice.

func adviseHugePages(buffer []byte) { _ = syscall.Madvise(wholePages(buffer), syscall.MADV_HUGEPAGE) }

func adviseUnused(buffer []byte) { _ = syscall.Madvise(wholePages(buffer), syscall.MADV_DONTNEED) }

// wholePages returns the pages that lie wholly within a large buffer. The kernel
// takes advice by the page, and the pages at the ends may hold other data too.
func wholePages(buffer []byte) []byte {
	pageSize := os.Getpagesize()
	address := uintptr(unsafe.Pointer(&buffer[0]))
	toNextPage := -address % uintptr(pageSize)
	pages := buffer[toNextPage:]
	return pages[:len(pages)-len(pages)%pageSize]
}
