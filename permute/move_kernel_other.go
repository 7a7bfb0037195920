//go:build !amd64

package permute

// rgbKernel has assembly only on amd64.
func rgbKernel() kernel { return kernelOf[[3]byte]{} }
