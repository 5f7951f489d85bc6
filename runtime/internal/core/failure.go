package core

import (
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/callsite"
)

// Failure is the content of an *mlir.Error.
type Failure struct {
	Message     string
	Caller      callsite.Site // set for misuse
	Diagnostics []Diagnostic
	Cause       error
}

// Hooks lets core make values of package mlir, which imports it and fills this in.
var Hooks struct {
	NewError func(Failure) error
	// FailureOf is the inverse of NewError. Any other error becomes the Message and the Cause.
	FailureOf func(error) Failure
	// WrapType and WrapAttr return the Go value for a node that no generated package claims.
	WrapType, WrapAttr func(*Node) any
	// VerifyUnlinked, which mlirimpl sets, checks one op that has no C++ against its row.
	VerifyUnlinked func(op Op, info *OpInfo, isRoot bool) []Diagnostic
	// WithStandIns, which mlirimpl sets, copies an op so that MLIR sees the traits of the ops in it that have no C++.
	WithStandIns func(Op) (clone Op, differs bool)
	// RefusesAttr, which mlirimpl sets, reports whether a member certainly cannot hold an attribute.
	RefusesAttr func(*Member, *Node) bool
}

// Err returns the failure as an *mlir.Error.
func (f Failure) Err() error { return Hooks.NewError(f) }

// Panic reports the failure as misuse, at the user's line.
func (f Failure) Panic() {
	f.Caller = callsite.Find()
	panic(f.Err())
}

// Errorf returns an *mlir.Error, for faults that depend on input.
func Errorf(format string, args ...any) error {
	return Failure{Message: fmt.Sprintf(format, args...)}.Err()
}

// Fail panics with an *mlir.Error, for misuse.
func Fail(format string, args ...any) {
	Failure{Message: fmt.Sprintf(format, args...)}.Panic()
}

// CheckIndex panics unless 0 <= index < count. what names the element, such as "operand".
func CheckIndex(what string, index, count int) {
	if index < 0 || index >= count {
		Fail("%s index %d is out of range: there are %d", what, index, count)
	}
}

// SoleOpts returns the options of a call that takes at most one value of them.
func SoleOpts[O any](opts []O) (sole O) {
	if len(opts) > 1 {
		Fail("got %d values of %T, but at most one is allowed", len(opts), sole)
	}
	if len(opts) == 1 {
		return opts[0]
	}
	return sole
}
