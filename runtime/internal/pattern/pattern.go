// Package pattern runs rewrite patterns that are Go functions under one of MLIR's rewriters.
package pattern

import (
	"cmp"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Pattern is rewrite.Pattern.
type Pattern struct {
	opName  string
	accepts func(mlir.Operation) bool // instead of opName
	benefit int
	run     func(*mlir.Builder, mlir.Operation) error
}

// New returns a pattern for the ops of a name.
func New(opName string, run func(*mlir.Builder, mlir.Operation) error) Pattern {
	return Pattern{opName: opName, benefit: 1, run: run}
}

// NewOpen returns a pattern for the ops that accepts takes, which must answer alike
// for all ops of a name. run may still be called for others.
func NewOpen(accepts func(mlir.Operation) bool, run func(*mlir.Builder, mlir.Operation) error) Pattern {
	return Pattern{accepts: accepts, benefit: 1, run: run}
}

// WithBenefit returns p with another benefit.
func WithBenefit(p Pattern, benefit int) Pattern {
	const highest = 1<<16 - 2 // in MLIR
	if benefit < 0 || benefit > highest {
		diag.Fail("a benefit must lie between 0 and %d, but got %d", highest, benefit)
	}
	p.benefit = benefit
	return p
}

// Benefit returns the benefit of p.
func Benefit(p Pattern) int { return p.benefit }

// OpName returns the name of the ops that p is for, or reports that p is open. It panics if p is zero.
func OpName(p Pattern) (name string, open bool) {
	if p.run == nil {
		diag.Fail("use of a zero Pattern: make one with rewrite.Func or rewrite.Named")
	}
	return p.opName, p.accepts != nil
}

// Accepts reports whether an open pattern is for op.
func Accepts(p Pattern, op mlir.Operation) bool { return p.accepts(op) }

// A Group is the patterns to try on the ops of a name.
type Group struct {
	OpName   string
	Patterns []Pattern
}

// Rank puts the best pattern first, and keeps the order of equal ones.
func Rank(patterns []Pattern) {
	slices.SortStableFunc(patterns, func(a, b Pattern) int { return cmp.Compare(b.benefit, a.benefit) })
}
