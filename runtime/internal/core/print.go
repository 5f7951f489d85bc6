package core

import (
	"io"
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
func (c *Context) print(top native.Op, o PrintOpts, print func(*native.PrintFlags) native.Report) {
	// A custom form needs the verifier and the printer, whose hooks may be the ones that are asking.
	o.Generic = o.Generic || c.inHookAbout(top)
	var report native.Report
	c.Hold(func() error {
		c.OnOneThread(func() {
			if report = print(c.flags(top, o)); report.Crashed && !o.Generic {
				o.Generic = true
				report = print(c.flags(top, o))
			}
		})
		if report.Failed {
			panic(report.Err("cannot print the IR"))
		}
		if report.Crashed {
			diag.Panic(diag.New(diag.ErrCrashed, "cannot print the IR in "+c.describe(top)+": a type or attribute in it crashes MLIR's printer"))
		}
		return nil
	})
}

// Print returns an op as text.
func Print(op Op, o PrintOpts) string { return printed(op, o).Text() }

// WriteText writes an op as text. All of it is printed first, so w may use the IR.
func WriteText(w io.Writer, op Op, o PrintOpts) error { return printed(op, o).CopyTo(w) }

func printed(op Op, o PrintOpts) (text native.Buffer) {
	c, ptr := op.Get()
	c.print(c.native.Top(ptr), o, func(flags *native.PrintFlags) native.Report {
		text.Discard()
		text = native.Buffer{}
		return c.native.PrintOperation(ptr, flags, &text)
	})
	return text
}

// PrintValue returns the name that a value has in the print of the tree around op.
func PrintValue(value Value, op Op) (name string) {
	c, ptr := op.Get()
	top := c.native.Top(ptr)
	c.print(top, PrintOpts{}, func(flags *native.PrintFlags) (report native.Report) {
		name, report = c.native.PrintValue(value.PtrIn(c), top, flags)
		return report
	})
	return name
}

// NameValues yields each value in op with what [PrintValue] would return.
func NameValues(op Op, yield func(Value, string)) {
	c, ptr := op.Get()
	var values []native.Value
	var names string
	c.print(c.native.Top(ptr), PrintOpts{}, func(flags *native.PrintFlags) (report native.Report) {
		var list native.Buffer
		names, report = c.native.NameValues(ptr, flags, &list)
		values = native.ElementsIn[native.Value](list)
		return report
	})
	for i, name := range strings.Split(names, "\n")[:len(values)] {
		yield(c.Value(values[i]), name)
	}
}

// PrintBlock returns a block as text.
func PrintBlock(block Block) string {
	c, ptr := block.Get()
	if top := c.native.Top(c.native.BlockGetParentOperation(ptr)); c.printerMayVerify(top) && !c.inHookAbout(top) {
		var text string
		var report native.Report
		if c.OnOneThread(func() { text, report = c.native.BlockPrint(ptr) }); !report.Crashed && !report.Failed {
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

// Absent is the text of a zero handle, type or attribute, which getters return for what an op lacks.
const Absent = "<nil>"
