package core

/*
#include "tree.h"

static MlirgoText printOp(MlirOperation op, MlirOpPrintingFlags flags) {
  MlirgoText text = {0};
  mlirOperationPrintWithFlags(op, flags, mlirgoAppend, &text);
  return text;
}

static MlirgoText printValue(MlirValue value, MlirOperation top, MlirOpPrintingFlags flags) {
  MlirgoText text = {0};
  MlirAsmState state = mlirAsmStateCreateForOperation(top, flags);
  mlirValuePrintAsOperand(value, state, mlirgoAppend, &text);
  mlirAsmStateDestroy(state);
  return text;
}

static MlirgoText writeBytecode(MlirOperation op, bool *ok) {
  MlirgoText text = {0};
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  *ok = mlirLogicalResultIsSuccess(mlirOperationWriteBytecodeWithConfig(op, config, mlirgoAppend, &text));
  mlirBytecodeWriterConfigDestroy(config);
  return text;
}

MLIRGO_PRINTER(printBlock, MlirBlock, mlirBlockPrint)
*/
import "C"

import "strings"

// PrintOpts is mlir.PrintOpts.
type PrintOpts struct {
	Generic, DebugInfo, LocalScope, SkipRegions bool
	ElideOver                                   int
}

// flags returns printing flags for IR in the tree of top. Custom printers crash
// on invalid IR, so that prints in generic form.
func (c *Context) flags(top uintptr, o PrintOpts) C.MlirOpPrintingFlags {
	flags := C.mlirOpPrintingFlagsCreate()
	if !o.Generic && !c.printerMayVerify(top) {
		_, valid := c.runVerifier(top)
		o.Generic = !valid
		C.mlirOpPrintingFlagsAssumeVerified(flags)
	}
	if o.Generic {
		C.mlirOpPrintingFlagsPrintGenericOpForm(flags)
	}
	if o.DebugInfo {
		C.mlirOpPrintingFlagsEnableDebugInfo(flags, true, false)
	}
	if o.LocalScope {
		C.mlirOpPrintingFlagsUseLocalScope(flags)
	}
	if o.SkipRegions {
		C.mlirOpPrintingFlagsSkipRegions(flags)
	}
	if o.ElideOver > 0 {
		C.mlirOpPrintingFlagsElideLargeElementsAttrs(flags, C.intptr_t(o.ElideOver))
		C.mlirOpPrintingFlagsElideLargeResourceString(flags, C.intptr_t(o.ElideOver))
	}
	return flags
}

// printerMayVerify reports whether the printer's own run of the verifier is safe.
func (c *Context) printerMayVerify(top uintptr) bool { return c.isModule(top) && c.strayUser(top) == 0 }

// Print returns an op as text.
func Print(op Op, o PrintOpts) string {
	c, ptr := op.Get()
	flags := c.flags(topOf(ptr), o)
	defer C.mlirOpPrintingFlagsDestroy(flags)
	return TakeText(c, C.printOp(cOp(ptr), flags))
}

// PrintValue returns the name that a value has in the print of the tree around op.
func PrintValue(value Value, op Op) string {
	c, ptr := op.Get()
	top := topOf(ptr)
	flags := c.flags(top, PrintOpts{})
	defer C.mlirOpPrintingFlagsDestroy(flags)
	return TakeText(c, C.printValue(As[C.MlirValue](value.PtrIn(c)), cOp(top), flags))
}

// PrintBlock returns a block as text.
func PrintBlock(block Block) string {
	c, ptr := block.Get()
	if c.printerMayVerify(topOf(ownerOf(ptr))) {
		return TakeText(c, C.printBlock(C.uintptr_t(ptr)))
	}
	// The block printer takes no flags.
	var text strings.Builder
	WalkBlock(block, func(op Op) bool {
		text.WriteString(Print(op, PrintOpts{}) + "\n")
		return true
	})
	return text.String()
}

// Bytecode returns an op as bytecode. It verifies first, since the bytecode of
// invalid IR can load as another program.
func Bytecode(op Op) (string, error) {
	if err := VerifyFor("cannot write bytecode", op); err != nil {
		return "", err
	}
	c, ptr := op.Get()
	if user := uintptr(C.mlirgoStrayUser(C.uintptr_t(ptr), C.uintptr_t(ptr))); user != 0 {
		return "", Errorf("cannot write bytecode: %s uses a value or block from outside the op that is written", c.describe(user))
	}
	var data string
	err := c.Run("cannot write bytecode", func() bool {
		var ok C.bool
		data = TakeText(c, C.writeBytecode(cOp(ptr), &ok))
		return bool(ok)
	})
	return data, err
}
