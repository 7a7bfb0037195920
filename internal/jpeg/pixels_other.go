//go:build !amd64

package jpeg

// These have assembly only on amd64.

func inverseDCT(dst []byte, stride int, blocks []denseBlock, quant *[64]uint16) {
	inverseDCTPortable(dst, stride, blocks, quant)
}

func doubleInterior(dst, near, far []byte, r rounding) { doubleInteriorPortable(dst, near, far, r) }

func fromYCbCr(dst, luma, cb, cr []byte) { fromYCbCrPortable(dst, luma, cb, cr) }
