// Package script runs IR that is a program for MLIR itself: a schedule in the
// transform dialect, or the definition of a dialect in IRDL.
//
// A script is an ordinary module: parse it, or build it with package dialects/transform or dialects/irdl.
package script

import (
	"cmp"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/passes"
	"github.com/mlirgo/mlirgo/runtime/internal/native/scripts"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

const cannotApply = "cannot apply the script"

// ApplyOpts are the options of [Apply].
type ApplyOpts struct {
	// Entry is the name of the sequence to run. The default is "__transform_main".
	Entry string
	// Libraries define the sequences that the script only declares.
	Libraries []*mlir.Module
	// SkipChecks leaves out MLIR's search for handles to ops that an earlier step has
	// freed. That search can take longer than the script, but without it such a handle crashes.
	SkipChecks bool
}

// Apply verifies payload, runs a transform.named_sequence of script on it, and
// verifies the result. All handles to IR inside payload go stale. The script does not
// change, so it can be applied any number of times, to IR of its own context.
//
// payload must be an outermost module, since a script can reach all that surrounds its
// root. After an error, the changes made so far stay. Apply takes at most one ApplyOpts.
func Apply(payload mlir.Operation, script *mlir.Module, opts ...ApplyOpts) error {
	c, _ := core.Op(payload).Get()
	return c.Hold(func() error { return apply(payload, script, diag.SoleOpts(opts)) })
}

func apply(payload mlir.Operation, script *mlir.Module, o ApplyOpts) error {
	c, root := core.Op(payload).Get()
	if _, nested := payload.Parent(); nested || payload.Name() != "builtin.module" {
		return diag.Errorf("%s: the payload is a '%s', but must be an outermost module; have the script match the ops to change", cannotApply, payload.Name())
	}
	for _, m := range append([]*mlir.Module{script}, o.Libraries...) {
		if m.Context() != payload.Context() {
			diag.Fail("%s: it or one of its libraries belongs to another Context than the payload", cannotApply)
		}
		if err := core.VerifyFor(cannotApply, core.Op(m.Operation())); err != nil {
			return err
		}
	}
	// On a copy, libraries leave no trace, and the script may be a part of its own payload.
	linked := script.Clone()
	defer linked.Close()
	for _, library := range o.Libraries {
		ok, report := scripts.MergeSymbolsIntoFromClone(c.Native(), address(linked), address(library))
		if err := c.Conclude(cannotApply+": it does not fit its libraries", ok, report); err != nil {
			return err
		}
	}
	entry, err := findEntry(linked, cmp.Or(o.Entry, "__transform_main"))
	if err != nil {
		return err
	}
	passes.RegisterOnce() // for transform.apply_registered_pass
	err = core.Transform(cannotApply, core.Op(payload), func(report *native.Report) (err error) {
		c.WithVisibleSymbols(root, func() { err = interpret(c, root, core.Op(entry).PtrIn(c), !o.SkipChecks, report) })
		return err
	})
	if err != nil {
		return err
	}
	return core.VerifyFor("after the script", core.Op(payload))
}

func interpret(c *core.Context, payload, entry native.Op, checks bool, report *native.Report) error {
	fiber := scripts.Interpret(c.Native(), payload, entry, checks)
	defer func() { report.Diagnostics = append(report.Diagnostics, fiber.Close().Diagnostics...) }()
	defer fiber.Finish(false)
	ok, err := fiber.Run(func(native.Question) (bool, error) { return false, nil })
	if !ok && err == nil {
		return diag.New(fiber.Cause(), "the script failed")
	}
	return err
}

// findEntry returns the first sequence of a name, in the module or in one inside it.
func findEntry(script *mlir.Module, name string) (mlir.Operation, error) {
	for op := range script.Operation().Preorder() {
		if op.Name() != "transform.named_sequence" || symbolName(op) != name {
			continue
		}
		parent, _ := op.Parent()
		switch body := op.Region(0); {
		case parent.Name() != "builtin.module":
			return op, diag.Errorf("%s: @%s must lie directly in a module", cannotApply, name)
		case body.NumBlocks() == 0:
			return op, diag.Errorf("%s: @%s is only declared; add the library that defines it", cannotApply, name)
		case body.Block(0).NumArguments() != 1:
			return op, diag.Errorf("%s: @%s must take one argument, the payload, but takes %d", cannotApply, name, body.Block(0).NumArguments())
		}
		return op, nil
	}
	return mlir.Operation{}, diag.Errorf("%s: it has no transform.named_sequence @%s", cannotApply, name)
}

// symbolName returns the name of a verified op that is a symbol.
func symbolName(op mlir.Operation) string {
	name, _ := op.Attribute("sym_name")
	return name.(mlir.StringAttr).Value()
}

func address(m *mlir.Module) native.Op {
	_, ptr := core.Op(m.Operation()).Get()
	return ptr
}
