#include "textflag.h"

// BLEND leaves 3·near + far for sixteen samples in sum, as words.
#define BLEND(offset, sum) \
	VPMOVZXBW offset(SI), Y2; \
	VPMOVZXBW offset(DX), sum; \
	VPADDW    Y2, sum, sum;   \
	VPADDW    Y2, Y2, Y2;     \
	VPADDW    Y2, sum, sum

// PIXEL turns a blended sample into the pixel beside it, given in Y2 the sum of
// the samples on both sides of the gap.
#define PIXEL(sample, rounding) \
	VPADDW sample, sample, sample;   \
	VPADDW Y2, sample, sample;       \
	VPADDW rounding, sample, sample; \
	VPSRLW $4, sample, sample

// func doubleInteriorAVX2(dst, near, far []byte, even, odd int)
TEXT ·doubleInteriorAVX2(SB), NOSPLIT, $0-88
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         near_base+24(FP), SI
	MOVQ         far_base+48(FP), DX
	VMOVQ        even+72(FP), X4
	VMOVQ        odd+80(FP), X5
	VPBROADCASTW X4, Y4
	VPBROADCASTW X5, Y5

gaps:
	BLEND(0, Y0) // on the left of each gap
	BLEND(1, Y1) // on its right
	VPADDW Y0, Y1, Y2
	PIXEL(Y0, Y5)
	PIXEL(Y1, Y4)

	// Each word takes both pixels of its gap.
	VPSLLW  $8, Y1, Y1
	VPOR    Y1, Y0, Y0
	VMOVDQU Y0, (DI)

	ADDQ $16, SI
	ADDQ $16, DX
	ADDQ $32, DI
	SUBQ $32, CX
	JNZ  gaps
	VZEROUPPER
	RET
