// Package convert lowers IR to a target with MLIR's dialect conversion. It needs MLIR 22.
//
// A [Conversion] says which ops are legal. The driver visits each op from first
// to last, and tries to fold or rewrite those that are not, and then the ops that
// this has made. Types may change on the way: the driver bridges them with casts,
// and removes those at the end. So the IR is verified only before and after.
//
// A pattern changes IR with the same calls as any other code, and at once. There
// is no rollback, so a pattern must decline before it changes anything.
//
// To convert in a pipeline, call [Partial] or [Full] from a pass.Func.
package convert

import (
	"context"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Conversion is a target and the way to reach it. It belongs to no mlir.Context, unless its functions do.
type Conversion struct {
	// Legal and Illegal name dialects, such as "arith", and ops, such as "arith.addi".
	// The rule for an op beats the one for its dialect.
	Legal, Illegal []string
	// LegalIf has a function for each dialect or op that is legal only at times, and
	// under "" for all ops without another rule. The function must not change IR.
	LegalIf map[string]func(mlir.Operation) bool
	// Recursive names ops whose contents are left alone if they are legal themselves.
	Recursive []string

	// Patterns rewrite the ops that are not legal. Those for one op are tried in order.
	Patterns []Pattern
	// Types converts the types of operands. If it is nil, a pattern sees whatever has replaced them.
	Types *TypeConverter
	// Structural names any of "func", "scf" and "cf". It adds MLIR's own patterns, which
	// convert only the types of those functions, calls, loops and branches, and makes such
	// an op legal once its types are. That beats a rule for the dialect, but not one for the op.
	Structural []string

	// KeepCasts leaves a builtin.unrealized_conversion_cast wherever types still
	// differ at the end, for a later conversion, and calls neither Source nor Target.
	KeepCasts bool
	// SkipFold does not try to fold an op before its patterns.
	SkipFold bool

	// Context, if not nil, stops the conversion before the next of Patterns once it is
	// done. The error then wraps its Err.
	Context context.Context
}

// Partial converts root and the ops in it. An op that no rule covers is rewritten
// if it can be, and otherwise stays. An illegal op that stays is an error, which
// says why each of its patterns declined.
//
// root must be isolated from above, as a module or a function is, and cannot be
// replaced. All handles to IR inside it go stale. After an error, the changes
// made so far stay, with their casts.
func Partial(root mlir.Operation, c Conversion) error { return apply(root, c, false) }

// Full is [Partial] for which an op that no rule covers is illegal, even root.
func Full(root mlir.Operation, c Conversion) error { return apply(root, c, true) }

const (
	cannotConvert = "cannot convert"
	stopped       = "the conversion was stopped"
)

func apply(root mlir.Operation, conversion Conversion, full bool) error {
	c, _ := core.Op(root).Get()
	return c.Hold(func() error {
		r, err := newRun(core.Op(root), conversion, full)
		if err != nil {
			return err
		}
		if err := core.Transform(cannotConvert, core.Op(root), r.drive); err != nil {
			return err
		}
		return core.VerifyFor("after the conversion", core.Op(root))
	})
}
