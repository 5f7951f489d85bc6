// Package rewrite applies patterns, written as Go functions, under MLIR's greedy
// driver. It needs MLIR 22.
//
// A pattern changes IR with the same calls as any other code: builders, setters,
// moves and Erase. The driver hears of each change, so a pattern has matched
// exactly if it has changed something. Between patterns the driver folds ops,
// erases dead ones and merges equal constants.
//
// To run patterns in a pipeline, call [Apply] from a pass.Func.
package rewrite

import (
	"context"
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/pattern"
	"github.com/mlirgo/mlirgo/runtime/internal/table"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Pattern is a rewrite of one kind of op. It is a plain value that belongs to no context.
type Pattern pattern.Pattern

// Func returns a pattern for the ops whose view is T, such as arith.AddIOp, or
// implements the interface T. With [mlir.OpView] it is for any op.
//
// rewrite runs on the goroutine that calls [Apply]. Its builder inserts before op,
// with op's location. If the pattern does not apply, rewrite returns nil and
// changes nothing; setting a value that is there already counts as a change. It
// must leave the IR valid. The handles that it makes go stale when it returns.
//
// If rewrite returns an error, or panics with an [*mlir.Error], Apply stops with an
// error that wraps that one. Any other panic, and [runtime.Goexit], stops Apply
// and then continues in its caller.
func Func[T mlir.OpView](rewrite func(b *mlir.Builder, op T) error) Pattern {
	view := reflect.TypeFor[T]()
	name := table.NameOfView(view)
	if name == "" && view.Kind() != reflect.Interface {
		diag.Fail("rewrite.Func needs the view of one op or an interface, but got %v; for an op without a view use rewrite.Named", view)
	}
	if rewrite == nil {
		diag.Fail("rewrite.Func needs a function, but got nil")
	}
	run := func(b *mlir.Builder, op mlir.Operation) error {
		if view, ok := mlir.As[T](op); ok {
			return rewrite(b, view)
		}
		return nil
	}
	if view.Kind() != reflect.Interface {
		return Named(name, run)
	}
	return Pattern(pattern.NewOpen(func(op mlir.Operation) bool {
		_, ok := mlir.As[T](op)
		return ok
	}, run))
}

// Named is [Func] for the ops of a given name, such as "arith.addi".
func Named(opName string, rewrite func(b *mlir.Builder, op mlir.Operation) error) Pattern {
	if rewrite == nil {
		diag.Fail("rewrite.Named needs a function, but got nil")
	}
	return Pattern(pattern.New(opName, rewrite))
}

// WithBenefit returns p with a benefit from 0 to 65,534, instead of 1. Of the patterns for an op, the one
// with the highest is tried first. Equal ones are tried in order, but those for an interface last.
func (p Pattern) WithBenefit(benefit int) Pattern {
	return Pattern(pattern.WithBenefit(pattern.Pattern(p), benefit))
}

// Replace makes the users of op's results use values instead, and erases op.
func Replace(op mlir.Operation, values ...mlir.Value) {
	for _, value := range values {
		if source, ok := value.DefiningOp(); ok && address(source) == address(op) {
			diag.Fail("cannot replace '%s' with its own result", op.Name())
		}
	}
	op.ReplaceAllUsesWith(values...)
	op.Erase()
}

func address(op mlir.Operation) native.Op {
	_, ptr := core.Op(op).Get()
	return ptr
}

// ApplyOpts are the options of [Apply].
type ApplyOpts struct {
	// TopDown visits ops from first to last at the start, instead of from last to first.
	TopDown bool
	// SkipFold leaves out folding and the merging of constants.
	SkipFold bool
	// KeepConstants leaves constants where they are, instead of merging equal ones at the start of their region.
	KeepConstants bool
	// SkipSimplify keeps unreachable blocks and unused block arguments.
	SkipSimplify bool
	// MergeBlocks also merges blocks that do the same. It cannot be combined with SkipSimplify.
	MergeBlocks bool
	// SkipNew leaves the ops that are made on the way alone.
	SkipNew bool
	// MaxSweeps, if not 0, ends the run without an error after so many sweeps over the IR.
	// A sweep visits all ops, and then again those that its changes affect.
	MaxSweeps int
	// SingleWalk visits each op that is there at the start once, in postorder or with TopDown
	// in preorder, and applies at most one pattern to it. It is the quickest, since nothing else
	// is done: no folding, simplifying or erasing of dead ops. root need not be isolated.
	SingleWalk bool
	// SkipVerify lets the IR be invalid between patterns, as when they change types
	// one op at a time. MLIR's folders can crash on such IR. The result is still verified.
	SkipVerify bool
	// MaxRewrites is how often patterns may match before Apply gives up. The default
	// is 100,000 plus 100 for each op at the start.
	MaxRewrites int
	// Context, if not nil, stops the run before the next pattern once it is done.
	// The error then wraps its Err.
	Context context.Context
}

// Apply verifies root, and rewrites the ops inside it until no pattern changes
// anything. root must be isolated from above, as a module or a function is. All
// handles to IR inside it go stale.
//
// After an error, the changes made so far stay. Apply takes at most one ApplyOpts.
func Apply(root mlir.Operation, patterns []Pattern, opts ...ApplyOpts) error {
	c, _ := core.Op(root).Get()
	return c.Hold(func() error {
		r, err := newRun(root, patterns, diag.SoleOpts(opts))
		if err != nil {
			return err
		}
		if err := core.Transform(cannotApply, core.Op(root), r.drive); err != nil {
			return err
		}
		return core.VerifyFor("after the patterns", core.Op(root))
	})
}
