#include "go_asm.h"
#include "textflag.h"

#define STEP_BYTES (const_lanes*const_rgbSize)

// These are for VPSHUFB, which writes 0 for 0x80. The first two widen four pixels to
// four bytes each: the first four pixels of 16 bytes, and the last four.
DATA widenFirst<>+0(SB)/8, $0x8005040380020100
DATA widenFirst<>+8(SB)/8, $0x800b0a0980080706
GLOBL widenFirst<>(SB), RODATA|NOPTR, $16

DATA widenLast<>+0(SB)/8, $0x8009080780060504
DATA widenLast<>+8(SB)/8, $0x800f0e0d800c0b0a
GLOBL widenLast<>(SB), RODATA|NOPTR, $16

DATA narrow<>+0(SB)/8, $0x0908060504020100
DATA narrow<>+8(SB)/8, $0x808080800e0d0c0a
GLOBL narrow<>(SB), RODATA|NOPTR, $16

// This is for VPERMD. It joins the twelve bytes in each half of a register.
DATA join<>+0(SB)/8, $0x0703060504020100
GLOBL join<>(SB), RODATA|NOPTR, $8

#define WIDEN_FIRST Y11
#define WIDEN_LAST  Y12
#define NARROW      Y13
#define JOIN        Y14

// STORE narrows the eight pixels of Y0, and writes exactly their 24 bytes.
#define STORE(to) \
	VPSHUFB      NARROW, Y0, Y0; \
	VPERMD       Y0, JOIN, Y0;   \
	VMOVDQU      X0, (to);       \
	VEXTRACTI128 $1, Y0, X0;     \
	VMOVQ        X0, 16(to)

// FETCH fills a register with the pixel that the order names for a lane.
#define FETCH(lane, y) \
	MOVL         (4*lane)(AX), R9; \
	LEAQ         (R9)(R9*2), R9;   \
	VPBROADCASTD (SI)(R9*1), y

// BLEND fetches the pixel for a lane of Y0, and leaves the other lanes alone.
#define BLEND(lane) \
	FETCH(lane, Y1); \
	VPBLENDD $(1<<lane), Y1, Y0, Y0

// func gatherAVX2(dst, src []byte, order []int32, width, stride, maxIndex int) bool
TEXT ·gatherAVX2(SB), NOSPLIT, $0-97
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ order_base+48(FP), AX
	MOVQ order_len+56(FP), BX
	LEAQ (AX)(BX*4), BX         // the end of order
	MOVQ stride+80(FP), R8
	LEAQ (R8)(R8*2), R8         // in bytes
	MOVQ maxIndex+88(FP), CX

	VMOVQ          CX, X4
	VPBROADCASTD   X4, Y4
	VBROADCASTI128 narrow<>(SB), NARROW
	VPMOVZXBD      join<>(SB), JOIN

row:
	MOVQ DI, DX
	MOVQ width+72(FP), CX

eight:
	// Y2 is all ones if every index is in range.
	VMOVDQU   (AX), Y1
	VPMAXUD   Y1, Y4, Y2
	VPCMPEQD  Y2, Y4, Y2
	VPMOVMSKB Y2, R9
	CMPL      R9, $-1
	JNE       done

	FETCH(0, Y0)
	BLEND(1)
	BLEND(2)
	BLEND(3)
	BLEND(4)
	BLEND(5)
	BLEND(6)
	BLEND(7)
	STORE(DX)

	ADDQ $(4*const_lanes), AX
	ADDQ $STEP_BYTES, DX
	SUBQ $const_lanes, CX
	JNZ  eight

	ADDQ R8, DI
	CMPQ AX, BX
	JNE  row

done:
	CMPQ  AX, BX
	SETEQ ret+96(FP)
	VZEROUPPER
	RET

// LOAD widens four pixels of each of two lines, into the two halves of a register.
#define LOAD(offset, widen, low, high, x, y) \
	VMOVDQU     offset(SI)(low*1), x;         \
	VINSERTI128 $1, offset(SI)(high*1), y, y; \
	VPSHUFB     widen, y, y

// STORE_ROW writes the next row of dst, which interleave makes of two registers.
#define STORE_ROW(interleave, first, second) \
	interleave second, first, Y0; \
	STORE(DI);                    \
	ADDQ       DX, DI

// FOUR_ROWS turns four pixels of each of the eight lines into four rows of dst. Each
// half of the registers does a transpose of 4×4.
#define FOUR_ROWS(offset, widen) \
	LOAD(offset, widen, AX, R10, X0, Y0); \
	LOAD(offset, widen, BX, R11, X1, Y1); \
	LOAD(offset, widen, R8, R12, X2, Y2); \
	LOAD(offset, widen, R9, R13, X3, Y3); \
	VPUNPCKLDQ Y1, Y0, Y4;                \
	VPUNPCKLDQ Y3, Y2, Y5;                \
	VPUNPCKHDQ Y1, Y0, Y6;                \
	VPUNPCKHDQ Y3, Y2, Y7;                \
	STORE_ROW(VPUNPCKLQDQ, Y4, Y5);       \
	STORE_ROW(VPUNPCKHQDQ, Y4, Y5);       \
	STORE_ROW(VPUNPCKLQDQ, Y6, Y7);       \
	STORE_ROW(VPUNPCKHQDQ, Y6, Y7)

// START finds the offset in bytes of a line.
#define START(line, offset) \
	MOVQ (8*line)(CX), offset; \
	LEAQ (offset)(offset*2), offset

// func transposeAVX2(dst, src []byte, starts *[lanes]int, length, stride int)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ src_base+24(FP), SI
	MOVQ starts+48(FP), CX
	START(0, AX)
	START(1, BX)
	START(2, R8)
	START(3, R9)
	START(4, R10)
	START(5, R11)
	START(6, R12)
	START(7, R13)
	MOVQ length+56(FP), CX   // the pixels left in each line
	MOVQ stride+64(FP), DX
	LEAQ (DX)(DX*2), DX      // in bytes

	VBROADCASTI128 widenFirst<>(SB), WIDEN_FIRST
	VBROADCASTI128 widenLast<>(SB), WIDEN_LAST
	VBROADCASTI128 narrow<>(SB), NARROW
	VPMOVZXBD      join<>(SB), JOIN

eight:
	// The two loads from a line overlap, so that they stay within its 24 bytes.
	FOUR_ROWS(0, WIDEN_FIRST)
	FOUR_ROWS(8, WIDEN_LAST)
	ADDQ $STEP_BYTES, SI
	SUBQ $const_lanes, CX
	JZ   done

stepBack:
	// If fewer than eight pixels are left, the last step overlaps the one before it.
	CMPQ CX, $const_lanes
	JGE  eight
	SUBQ $const_rgbSize, SI
	SUBQ DX, DI
	INCQ CX
	JMP  stepBack

done:
	VZEROUPPER
	RET
