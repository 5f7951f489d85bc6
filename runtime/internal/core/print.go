package core

import (
	"strings"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// PrintOpts is mlir.PrintOpts.
type PrintOpts struct {
	Generic, DebugInfo, LocalScope, SkipRegions bool
	ElideOver                                   int
}

// flags returns printing flags for IR in the tree of top. Custom printers crash
// on invalid IR, so that prints in generic form.
func (c *Context) flags(top native.Op, o PrintOpts) *native.PrintFlags {
	flags := &native.PrintFlags{Generic: o.Generic, DebugInfo: o.DebugInfo, LocalScope: o.LocalScope, SkipRegions: o.SkipRegions, ElideOver: o.ElideOver}
	// A look at the whole module would make printing op by op quadratic.
	if local := o.LocalScope && c.isModule(top); !o.Generic && !local && !c.printerMayVerify(top) {
		_, valid := c.runVerifier(top)
		flags.Generic, flags.AssumeVerified = !valid, true
	}
	return flags
}

// printerMayVerify reports whether the printer's own run of the verifier is safe.
func (c *Context) printerMayVerify(top native.Op) bool {
	return c.isModule(top) && c.strayUser(top) == 0
}

// print prints IR in the tree of top, in generic form if a verifier or a custom printer crashes on it.
func (c *Context) print(top native.Op, o PrintOpts, print func(*native.PrintFlags) (string, native.Report)) string {
	// A custom form needs the verifier and the printer, whose hooks may be the ones that are asking.
	o.Generic = o.Generic || c.inHookAbout(top)
	text, report := print(c.flags(top, o))
	if report.Failed {
		panic(report.Err("cannot print the IR"))
	}
	if !report.Crashed {
		return text
	}
	if o.Generic {
		diag.Panic(diag.New(diag.ErrCrashed, "cannot print the IR in "+c.describe(top)+": a type or attribute in it crashes MLIR's printer"))
	}
	o.Generic = true
	return c.print(top, o, print)
}

// Print returns an op as text.
func Print(op Op, o PrintOpts) string {
	c, ptr := op.Get()
	return c.print(c.native.Top(ptr), o, func(flags *native.PrintFlags) (string, native.Report) {
		return c.native.PrintOperation(ptr, flags)
	})
}

// PrintValue returns the name that a value has in the print of the tree around op.
func PrintValue(value Value, op Op) string {
	c, ptr := op.Get()
	top := c.native.Top(ptr)
	return c.print(top, PrintOpts{}, func(flags *native.PrintFlags) (string, native.Report) {
		return c.native.PrintValue(value.PtrIn(c), top, flags)
	})
}

// PrintBlock returns a block as text.
func PrintBlock(block Block) string {
	c, ptr := block.Get()
	if top := c.native.Top(c.native.BlockGetParentOperation(ptr)); c.printerMayVerify(top) && !c.inHookAbout(top) {
		if text, report := c.native.BlockPrint(ptr); !report.Crashed && !report.Failed {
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
	if user := c.native.StrayUser(ptr, ptr); user != 0 {
		return "", diag.Errorf("cannot write bytecode: %s uses a value or block from outside the op that is written", c.describe(user))
	}
	ok, data, report := c.native.WriteBytecode(ptr)
	return data, c.Conclude("cannot write bytecode", ok, report)
}
