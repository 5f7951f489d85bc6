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
	// WrapType and WrapAttr return the Go value for a node that no generated package claims.
	WrapType, WrapAttr func(*Node) any
	// VerifyUnlinked, which mlirimpl sets, checks one op that has no C++ against its row.
	VerifyUnlinked func(Op, *OpInfo) []Diagnostic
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
