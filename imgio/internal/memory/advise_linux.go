package memory

import (
	"os"
	"syscall"
	"unsafe"
)

func adviseHugePages(buffer []byte) {
	// The advice must begin on a page. Nothing is lost if the kernel refuses it.
	address := uintptr(unsafe.Pointer(&buffer[0]))
	toNextPage := -address % uintptr(os.Getpagesize())
	_ = syscall.Madvise(buffer[toNextPage:], syscall.MADV_HUGEPAGE)
}
