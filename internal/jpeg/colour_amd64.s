#include "go_asm.h"
#include "textflag.h"

// A factor must fit 16 bits, so a whole Cb or Cr is taken out of the larger ones and
// added apart. VPMULHRSW keeps 15 bits after the point, so its factors are halved.
// Red's loses a bit by that, which changes no result.
DATA factors<>+0(SB)/2, $((const_redOfCr-0x10000+1)/2)
DATA factors<>+2(SB)/2, $((const_blueOfCb-0x10000)/2)
DATA factors<>+4(SB)/2, $const_greenOfCb
DATA factors<>+6(SB)/2, $(const_greenOfCr+0x10000)
DATA factors<>+8(SB)/4, $(1<<(const_colourBits-1))
DATA factors<>+12(SB)/2, $const_neutralChroma
GLOBL factors<>(SB), RODATA|NOPTR, $16

#define RED_FACTOR    Y10
#define BLUE_FACTOR   Y11
#define GREEN_FACTORS Y12
#define HALF          Y13
#define NEUTRAL       Y14

// CONVERT computes sixteen pixels as words. Y0, Y1 and Y2 hold Y, Cb and Cr.
#define CONVERT(offset, red, green, blue) \
	VPMOVZXBW  offset(SI), Y0;                 \
	VPMOVZXBW  offset(AX), Y1;                 \
	VPMOVZXBW  offset(BX), Y2;                 \
	VPSUBW     NEUTRAL, Y1, Y1;                \
	VPSUBW     NEUTRAL, Y2, Y2;                \
	                                           \
	VPMULHRSW  RED_FACTOR, Y2, red;            \
	VPADDW     Y2, red, red;                   \
	VPADDW     Y0, red, red;                   \
	                                           \
	VPMULHRSW  BLUE_FACTOR, Y1, blue;          \
	VPADDW     Y1, blue, blue;                 \
	VPADDW     Y0, blue, blue;                 \
	                                           \
	VPUNPCKLWD Y2, Y1, green;                  \
	VPUNPCKHWD Y2, Y1, Y1;                     \
	VPMADDWD   GREEN_FACTORS, green, green;    \
	VPMADDWD   GREEN_FACTORS, Y1, Y1;          \
	VPADDD     HALF, green, green;             \
	VPADDD     HALF, Y1, Y1;                   \
	VPSRAD     $const_colourBits, green, green; \
	VPSRAD     $const_colourBits, Y1, Y1;      \
	VPACKSSDW  Y1, green, green;               \
	VPSUBW     Y2, green, green;               \
	VPADDW     Y0, green, green

// CLAMP leaves the words of first and second in first, as bytes and in order.
#define CLAMP(first, second) \
	VPACKUSWB second, first, first; \
	VPERMQ    $0xd8, first, first

// STORE writes one part of the first sixteen pixels, and of the second sixteen.
#define STORE(part) \
	VPSHUFB      (96*part)(DX), Y3, Y0;    \
	VPSHUFB      (96*part+32)(DX), Y4, Y1; \
	VPSHUFB      (96*part+64)(DX), Y5, Y2; \
	VPOR         Y1, Y0, Y0;               \
	VPOR         Y2, Y0, Y0;               \
	VMOVDQU      X0, (16*part)(DI);        \
	VEXTRACTI128 $1, Y0, (16*part+48)(DI)

// func fromYCbCrAVX2(dst, luma, cb, cr []byte, shuffles *shuffleTable)
TEXT ·fromYCbCrAVX2(SB), NOSPLIT, $0-104
	MOVQ dst_base+0(FP), DI
	MOVQ luma_base+24(FP), SI
	MOVQ luma_len+32(FP), CX
	MOVQ cb_base+48(FP), AX
	MOVQ cr_base+72(FP), BX
	MOVQ shuffles+96(FP), DX

	VPBROADCASTW factors<>+0(SB), RED_FACTOR
	VPBROADCASTW factors<>+2(SB), BLUE_FACTOR
	VPBROADCASTD factors<>+4(SB), GREEN_FACTORS
	VPBROADCASTD factors<>+8(SB), HALF
	VPBROADCASTW factors<>+12(SB), NEUTRAL

pixels:
	CONVERT(0, Y3, Y4, Y5)
	CONVERT(16, Y6, Y7, Y8)
	CLAMP(Y3, Y6)
	CLAMP(Y4, Y7)
	CLAMP(Y5, Y8)
	STORE(0)
	STORE(1)
	STORE(2)

	ADDQ $32, SI
	ADDQ $32, AX
	ADDQ $32, BX
	ADDQ $96, DI
	SUBQ $32, CX
	JNZ  pixels
	VZEROUPPER
	RET
