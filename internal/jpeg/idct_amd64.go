package jpeg

import "golang.org/x/sys/cpu"

// inverseDCT is [inverseDCTPortable], in assembly where the processor allows.
func inverseDCT(dst []byte, stride int, blocks []denseBlock, quant *[64]uint16) {
	if !cpu.X86.HasAVX2 || len(blocks) == 0 {
		inverseDCTPortable(dst, stride, blocks, quant)
		return
	}
	_ = dst[(dctSide-1)*stride+len(blocks)*dctSide-1] // the assembly checks no bounds
	inverseDCTAVX2(&dst[0], stride, &blocks[0], len(blocks), quant, &dctWeights)
}

//go:noescape
func inverseDCTAVX2(dst *byte, stride int, blocks *denseBlock, count int, quant *[64]uint16, weights *weightTable)

// A weightTable holds at [i][k] what frequencies k and k+4 add to value i. The pair
// is repeated to fill a register.
type weightTable [dctSide / 2][dctSide / 2][dctSide][2]int16

// dctWeights is inverseDCT8 as a matrix. That function rounds nothing, so the matrix
// gives exactly its results, and suits an instruction that multiplies and adds pairs.
var dctWeights = func() (table weightTable) {
	const half = dctSide / 2
	for frequency := range dctSide {
		var response [dctSide]int32
		response[frequency] = 1
		inverseDCT8(&response)
		for i := range half {
			for lane := range dctSide {
				table[i][frequency%half][lane][frequency/half] = int16(response[i])
			}
		}
	}
	return table
}()
