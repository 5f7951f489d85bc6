#include "funcdata.h"
#include "textflag.h"

// A stub is entered as any closure is: with its arguments in registers and itself
// in DX. Its frame is the two arguments of dispatch, and then the registers of a Frame.
#define DISPATCH \
	MOVQ AX, 16(SP); \
	MOVQ BX, 24(SP); \
	MOVQ CX, 32(SP); \
	MOVQ DI, 40(SP); \
	MOVQ SI, 48(SP); \
	MOVQ R8, 56(SP); \
	MOVQ R9, 64(SP); \
	MOVQ R10, 72(SP); \
	MOVQ R11, 80(SP); \
	MOVQ DX, 0(SP); \
	LEAQ 16(SP), AX; \
	MOVQ AX, 8(SP); \
	CALL ·dispatch(SB); \
	MOVQ 16(SP), AX; \
	MOVQ 24(SP), BX; \
	MOVQ 32(SP), CX; \
	MOVQ 40(SP), DI; \
	MOVQ 48(SP), SI; \
	MOVQ 56(SP), R8; \
	MOVQ 64(SP), R9; \
	MOVQ 72(SP), R10; \
	MOVQ 80(SP), R11

TEXT ·integerStub(SB), NOSPLIT, $208-0
	NO_LOCAL_POINTERS
	DISPATCH
	RET

TEXT ·stub(SB), NOSPLIT, $208-0
	NO_LOCAL_POINTERS
	MOVSD X0, 88(SP)
	MOVSD X1, 96(SP)
	MOVSD X2, 104(SP)
	MOVSD X3, 112(SP)
	MOVSD X4, 120(SP)
	MOVSD X5, 128(SP)
	MOVSD X6, 136(SP)
	MOVSD X7, 144(SP)
	MOVSD X8, 152(SP)
	MOVSD X9, 160(SP)
	MOVSD X10, 168(SP)
	MOVSD X11, 176(SP)
	MOVSD X12, 184(SP)
	MOVSD X13, 192(SP)
	MOVSD X14, 200(SP)
	DISPATCH
	MOVSD 88(SP), X0
	MOVSD 96(SP), X1
	MOVSD 104(SP), X2
	MOVSD 112(SP), X3
	MOVSD 120(SP), X4
	MOVSD 128(SP), X5
	MOVSD 136(SP), X6
	MOVSD 144(SP), X7
	MOVSD 152(SP), X8
	MOVSD 160(SP), X9
	MOVSD 168(SP), X10
	MOVSD 176(SP), X11
	MOVSD 184(SP), X12
	MOVSD 192(SP), X13
	MOVSD 200(SP), X14
	RET

// Go would give the address of a wrapper, which loses the registers.
TEXT ·stubAddress(SB), NOSPLIT, $0-16
	LEAQ ·stub(SB), AX
	LEAQ ·integerStub(SB), BX
	CMPB hasFloats+0(FP), $0
	CMOVQEQ BX, AX
	MOVQ AX, ret+8(FP)
	RET
