package analysis

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Constant returns what v holds, if a [ConstantLike] op of any dialect defines it.
func Constant(v mlir.Value) (mlir.Attribute, bool) {
	op, isResult := v.DefiningOp()
	if needCXX(); !isResult || !HasTrait(op, ConstantLike) {
		return nil, false
	}
	s := about(op)
	constant, report := queries.ConstantOf(s.ctx.Native(), s.op)
	s.check(report)
	return s.attribute(uintptr(constant)), constant != 0
}

// Equivalent reports whether a and b are alike in all but their locations, and use the
// same values from outside them, in any order if they are [Commutative]. MLIR compares
// regions in one pass, so two differ if they use a value before its definition.
func Equivalent(a, b mlir.Operation) bool {
	s := about(a)
	return s.truth(queries.AreEquivalent(s.ctx.Native(), s.op, core.Op(b).PtrIn(s.ctx)))
}

// Hash returns a number that is the same for [Equivalent] ops. It ignores their
// regions, and holds only within one context.
func Hash(op mlir.Operation) uint64 {
	s := about(op)
	hash, report := queries.HashOf(s.ctx.Native(), s.op)
	s.check(report)
	return uint64(hash)
}
