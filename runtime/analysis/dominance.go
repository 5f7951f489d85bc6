package analysis

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/queries"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Dominates reports whether every way to b passes a. An op or a block dominates itself
// and what lies in it. In a graph region, such as a module's, every op dominates every other.
func Dominates[T mlir.Operation | mlir.Block](a, b T) bool { return dominates(a, b, false) }

// PostDominates reports whether every way from b to the end of the region passes a.
// The special cases are those of [Dominates].
func PostDominates[T mlir.Operation | mlir.Block](a, b T) bool { return dominates(a, b, true) }

func dominates(a, b any, post bool) bool {
	if op, ok := a.(mlir.Operation); ok {
		s := about(op)
		return s.truth(queries.OpDominates(s.ctx.Native(), s.trees(), s.op, core.Op(b.(mlir.Operation)).PtrIn(s.ctx), post))
	}
	s := about(a.(mlir.Block).Parent())
	return s.truth(queries.BlockDominates(s.ctx.Native(), s.trees(), s.block(a.(mlir.Block)), s.block(b.(mlir.Block)), post))
}

func (s subject) block(b mlir.Block) native.Block { return core.Block(b).PtrIn(s.ctx) }

// ValueDominates reports whether v is defined by the time that user begins, as an
// operand must be. It does not mind an op between them that is [IsolatedFromAbove].
func ValueDominates(v mlir.Value, user mlir.Operation) bool {
	s := about(user)
	return s.truth(queries.ValueDominates(s.ctx.Native(), s.trees(), core.Value(v).PtrIn(s.ctx), s.op))
}

// CommonDominator returns the nearest block that dominates both. Two blocks have
// none if they are in different modules, or if one cannot be reached.
func CommonDominator(a, b mlir.Block) (mlir.Block, bool) {
	s := about(a.Parent())
	common, report := queries.CommonDominator(s.ctx.Native(), s.trees(), s.block(a), s.block(b))
	s.check(report)
	return mlir.Block(s.ctx.Block(common)), common != 0
}

// IsReachable reports whether branches lead to b from the first block of its region.
func IsReachable(b mlir.Block) bool {
	s := about(b.Parent())
	return s.truth(queries.IsReachable(s.ctx.Native(), s.trees(), s.block(b)))
}
