package core

/*
#include "guard.h"
#include "tree.h"

// Each returns whether it crashed.
static bool printOp(MlirOperation op, MlirOpPrintingFlags flags, MlirgoText *text) {
  bool crashed;
  GUARDED(crashed, mlirOperationPrintWithFlags(op, flags, mlirgoAppend, text));
  return crashed;
}

static bool printValue(MlirValue value, MlirOperation top, MlirOpPrintingFlags flags, MlirgoText *text) {
  bool crashed;
  GUARDED(crashed, {
    MlirAsmState state = mlirAsmStateCreateForOperation(top, flags);
    mlirValuePrintAsOperand(value, state, mlirgoAppend, text);
    mlirAsmStateDestroy(state);
  });
  return crashed;
}

static bool printBlock(MlirBlock block, MlirgoText *text) {
  bool crashed;
  GUARDED(crashed, mlirBlockPrint(block, mlirgoAppend, text));
  return crashed;
}

static MlirgoText writeBytecode(MlirOperation op, bool *ok) {
  MlirgoText text = {0};
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  *ok = mlirLogicalResultIsSuccess(mlirOperationWriteBytecodeWithConfig(op, config, mlirgoAppend, &text));
  mlirBytecodeWriterConfigDestroy(config);
  return text;
}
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
	// A look at the whole module would make printing op by op quadratic.
	if local := o.LocalScope && c.isModule(top); !o.Generic && !local && !c.printerMayVerify(top) {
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

// printGuarded returns what a guarded printer wrote, and false if it crashed.
func (c *Context) printGuarded(print func(*C.MlirgoText) C.bool) (string, bool) {
	var text C.MlirgoText
	_, crashed := c.guarded(func() C.bool { return print(&text) })
	return TakeText(c, text), !crashed
}

// print prints IR in the tree of top, in generic form if a verifier or a custom printer crashes on it.
func (c *Context) print(top uintptr, o PrintOpts, print func(C.MlirOpPrintingFlags, *C.MlirgoText) C.bool) string {
	flags := c.flags(top, o)
	defer C.mlirOpPrintingFlagsDestroy(flags)
	text, ok := c.printGuarded(func(text *C.MlirgoText) C.bool { return print(flags, text) })
	if ok {
		return text
	}
	if o.Generic {
		Fail("cannot print the IR in %s: a type or attribute in it crashes MLIR's printer", c.describe(top))
	}
	o.Generic = true
	return c.print(top, o, print)
}

// Print returns an op as text.
func Print(op Op, o PrintOpts) string {
	c, ptr := op.Get()
	return c.print(topOf(ptr), o, func(flags C.MlirOpPrintingFlags, text *C.MlirgoText) C.bool {
		return C.printOp(cOp(ptr), flags, text)
	})
}

// PrintValue returns the name that a value has in the print of the tree around op.
func PrintValue(value Value, op Op) string {
	c, ptr := op.Get()
	top := topOf(ptr)
	return c.print(top, PrintOpts{}, func(flags C.MlirOpPrintingFlags, text *C.MlirgoText) C.bool {
		return C.printValue(As[C.MlirValue](value.PtrIn(c)), cOp(top), flags, text)
	})
}

// PrintBlock returns a block as text.
func PrintBlock(block Block) string {
	c, ptr := block.Get()
	if c.printerMayVerify(topOf(ownerOf(ptr))) {
		if text, ok := c.printGuarded(func(text *C.MlirgoText) C.bool { return C.printBlock(cBlock(ptr), text) }); ok {
			return text
		}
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
