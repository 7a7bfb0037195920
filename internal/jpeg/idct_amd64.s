#include "go_asm.h"
#include "textflag.h"

// A pass does eight transforms at once, one in each 32-bit lane. Y0 to Y3 hold the
// frequencies in pairs of 16 bits: 0 and 4, 1 and 5, 2 and 6, 3 and 7.

// WEIGHT is the entry [i][k] of the weightTable.
#define WEIGHT(i, k) (128*i+32*k)(R8)

// MIRRORED computes value i into front, and value 7-i into back.
#define MIRRORED(i, half, shift, front, back) \
	VPMADDWD WEIGHT(i, 0), Y0, back;  \
	VPMADDWD WEIGHT(i, 2), Y2, front; \
	VPADDD   half, back, back;        \
	VPADDD   front, back, back;       \
	VPMADDWD WEIGHT(i, 1), Y1, Y12;   \
	VPMADDWD WEIGHT(i, 3), Y3, front; \
	VPADDD   front, Y12, Y12;         \
	VPADDD   Y12, back, front;        \
	VPSUBD   Y12, back, back;         \
	VPSRAD   $shift, front, front;    \
	VPSRAD   $shift, back, back

// PASS leaves values 0 to 7 in Y4 to Y11, rounded and shifted.
#define PASS(half, shift) \
	MIRRORED(0, half, shift, Y4, Y11); \
	MIRRORED(1, half, shift, Y5, Y10); \
	MIRRORED(2, half, shift, Y6, Y9);  \
	MIRRORED(3, half, shift, Y7, Y8)

// DEQUANTISE loads two rows, with their left halves in the low half of the register.
#define DEQUANTISE(offset, rows) \
	VMOVDQU offset(SI), rows;       \
	VPMULLW offset(DX), rows, rows; \
	VPERMQ  $0xd8, rows, rows

// PAIR_UP clamps two rows to 16 bits, and leaves one in each half of upper, with
// its frequencies in pairs.
#define PAIR_UP(upper, lower) \
	VPACKSSDW lower, upper, upper; \
	VPERMQ    $0xd8, upper, upper; \
	VPSHUFB   Y13, upper, upper

// TO_ROWS clamps four columns to signed bytes, and leaves them in a, row by row.
#define TO_ROWS(a, b, c, d) \
	VPACKSSDW b, a, a; \
	VPACKSSDW d, c, c; \
	VPACKSSWB c, a, a; \
	VPSHUFB   Y0, a, a

// The words 0, 4, 1, 5, 2, 6, 3, 7.
DATA pairs<>+0(SB)/8, $0x0b0a030209080100
DATA pairs<>+8(SB)/8, $0x0f0e07060d0c0504
GLOBL pairs<>(SB), RODATA|NOPTR, $16

// The transpose of 4×4 bytes.
DATA transpose<>+0(SB)/8, $0x0d0905010c080400
DATA transpose<>+8(SB)/8, $0x0f0b07030e0a0602
GLOBL transpose<>(SB), RODATA|NOPTR, $16

DATA columnHalf<>+0(SB)/4, $(1<<(const_columnShift-1))
GLOBL columnHalf<>(SB), RODATA|NOPTR, $4

DATA rowHalf<>+0(SB)/4, $(1<<(const_rowShift-1))
GLOBL rowHalf<>(SB), RODATA|NOPTR, $4

DATA levelShifts<>+0(SB)/4, $(const_levelShift*0x01010101)
GLOBL levelShifts<>(SB), RODATA|NOPTR, $4

// func inverseDCTAVX2(dst *byte, stride int, blocks *denseBlock, count int, quant *[64]uint16, weights *weightTable)
TEXT ·inverseDCTAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ stride+8(FP), BX
	MOVQ blocks+16(FP), SI
	MOVQ count+24(FP), CX
	MOVQ quant+32(FP), DX
	MOVQ weights+40(FP), R8
	LEAQ (BX)(BX*2), R9     // three rows

	VBROADCASTI128 pairs<>(SB), Y13
	VPBROADCASTD   columnHalf<>(SB), Y14
	VPBROADCASTD   rowHalf<>(SB), Y15

block:
	// Each lane is a column.
	DEQUANTISE(0, Y4)
	DEQUANTISE(32, Y5)
	DEQUANTISE(64, Y6)
	DEQUANTISE(96, Y7)
	VPUNPCKLWD Y6, Y4, Y0
	VPUNPCKHWD Y6, Y4, Y1
	VPUNPCKLWD Y7, Y5, Y2
	VPUNPCKHWD Y7, Y5, Y3
	PASS(Y14, const_columnShift)

	// Transpose the pairs, so that each lane is a row.
	PAIR_UP(Y4, Y8)
	PAIR_UP(Y5, Y9)
	PAIR_UP(Y6, Y10)
	PAIR_UP(Y7, Y11)
	VPUNPCKLDQ  Y5, Y4, Y8
	VPUNPCKHDQ  Y5, Y4, Y9
	VPUNPCKLDQ  Y7, Y6, Y10
	VPUNPCKHDQ  Y7, Y6, Y11
	VPUNPCKLQDQ Y10, Y8, Y0
	VPUNPCKHQDQ Y10, Y8, Y1
	VPUNPCKLQDQ Y11, Y9, Y2
	VPUNPCKHQDQ Y11, Y9, Y3
	PASS(Y15, const_rowShift)

	// Transpose back, and shift the level.
	VBROADCASTI128 transpose<>(SB), Y0
	VPBROADCASTD   levelShifts<>(SB), Y1
	TO_ROWS(Y4, Y5, Y6, Y7)
	TO_ROWS(Y8, Y9, Y10, Y11)
	VPADDB         Y1, Y4, Y4
	VPADDB         Y1, Y8, Y8
	VPUNPCKLDQ     Y8, Y4, Y0 // rows 0, 1, 4 and 5
	VPUNPCKHDQ     Y8, Y4, Y1 // rows 2, 3, 6 and 7
	VEXTRACTI128   $1, Y0, X2
	VEXTRACTI128   $1, Y1, X3

	LEAQ    (DI)(BX*4), AX
	VMOVQ   X0, (DI)
	VMOVHPS X0, (DI)(BX*1)
	VMOVQ   X1, (DI)(BX*2)
	VMOVHPS X1, (DI)(R9*1)
	VMOVQ   X2, (AX)
	VMOVHPS X2, (AX)(BX*1)
	VMOVQ   X3, (AX)(BX*2)
	VMOVHPS X3, (AX)(R9*1)

	ADDQ $128, SI
	ADDQ $8, DI
	DECQ CX
	JNZ  block
	VZEROUPPER
	RET
