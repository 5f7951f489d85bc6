// Package pipeline describes passes apart from any context: their syntax, and those that are Go functions.
package pipeline

import (
	"errors"
	"fmt"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// AnyOp is the anchor that stands for all ops that the passes can run on.
const AnyOp = "any"

// Pass is pass.Pass.
type Pass struct{ steps []Step }

// Of returns the pass that has steps.
func Of(steps []Step) Pass { return Pass{steps} }

// Steps is the inverse of [Of].
func Steps(p Pass) []Step { return p.steps }

// A Step is one element of a pipeline.
type Step struct {
	Name    string
	Options string // with their braces

	Func   *Func                      // of a Go pass
	Run    func(mlir.Operation) error // Func, with Options applied
	Anchor string                     // the only op that Func runs on, or ""

	Nests bool // Name is an op's, and Inner runs on those
	Inner []Step
	Whole bool // it is all of a text, so Name may be the anchor
	Fault error
}

// WrongAnchor returns the error of a pass that is put on another op than the one that it needs.
func WrongAnchor(pass, needed, got string) error {
	return fmt.Errorf("pass %q runs on '%s', not on '%s': put it in pass.Nest(%[2]q, ...), or write %[2]s(%[1]s)", pass, needed, got)
}

// ErrEmitted is behind the failure of a Go pass that has emitted an error, and returned none.
var ErrEmitted = errors.New("the pass emitted an error")

// RunGo runs a Go pass inside a scope, and checks that native passes can follow.
// It skips an op other than anchor, unless that is "".
func RunGo(name, anchor string, run func(mlir.Operation) error, op mlir.Operation) (err error) {
	if anchor != "" && anchor != op.Name() {
		return nil
	}
	c, ptr := core.Op(op).Get()
	if misuse := mlir.Try(func() { err = run(op) }); misuse != nil {
		err = misuse
	}
	if err == nil && c.EmittedError() {
		return diag.New(ErrEmitted, fmt.Sprintf("pass %q failed", name))
	}
	if err != nil {
		return diag.Wrapped(fmt.Sprintf("pass %q failed", name), err)
	}
	if err := c.CheckAfterCallback(ptr); err != nil {
		return diag.Wrapped(fmt.Sprintf("after pass %q", name), err)
	}
	return nil
}
