//go:build !amd64

package permute

// These have assembly only on amd64.

func rgbKernel() kernel { return kernelOf[[3]byte]{} }

func prefetch(_ []byte, _, _, _ int) {}
