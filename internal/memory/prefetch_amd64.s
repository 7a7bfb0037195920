#include "textflag.h"

// func prefetch(start unsafe.Pointer, size uintptr)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ start+0(FP), SI
	MOVQ size+8(FP), CX
	PREFETCHT0 -1(SI)(CX*1) // steps of a line from the start may miss the last one
line:
	PREFETCHT0 (SI)
	ADDQ $64, SI
	SUBQ $64, CX
	JG   line
	RET
