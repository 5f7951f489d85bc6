// Package rules is a dialect whose DRR patterns are compared with mlir-tblgen's.
package rules

//go:generate go tool mlir-go-gen --link go --dialect rules --docs facts Rules.td

import (
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// Each hook does what its namesake in twin.cpp does.

func canonicalizationPatterns() []rewrite.Pattern {
	return append(Patterns(), rewrite.Func(forward).WithBenefit(3))
}

func forward(_ *mlir.Builder, view mlir.OpView) error {
	if _, ok := view.Operation().Attribute("forward"); ok {
		rewrite.Replace(view.Operation(), view.Operation().Operand(0))
	}
	return nil
}

func checkWide(t mlir.Type) bool { return t == t.Context().I64() }

func checkOdd(tag mlir.Attribute) bool {
	n, ok := tag.(mlir.IntegerAttr)
	return ok && n.Int64()%2 != 0
}

func checkRelated(x mlir.Value, tag mlir.Attribute) bool { return mlir.TypeOf(tag) == x.Type() }

func nativeScaled(b *mlir.Builder, tag mlir.Attribute, factor float64) mlir.Attribute {
	return mlir.NewIntegerAttr(b.Context().I64(), int64(float64(tag.(mlir.IntegerAttr).Int64())*factor))
}

func nativeDoubled(b *mlir.Builder, tag mlir.Attribute) mlir.Attribute {
	return mlir.NewArrayAttr(b.Context(), tag, tag)
}

func nativeDoubledSelf(b *mlir.Builder, tag mlir.Attribute) mlir.Attribute {
	return nativeDoubled(b, tag)
}

func nativeMark(_ *mlir.Builder, old, fresh mlir.Value) {
	op, _ := fresh.DefiningOp()
	op.SetAttribute("was", mlir.NewTypeAttr(old.Type()))
}

func nativeTwins(b *mlir.Builder, y mlir.Value) []mlir.Value {
	return []mlir.Value{Same(b, y), Size(b, y)}
}

func nativePlaces(b *mlir.Builder, x mlir.Value) mlir.Attribute {
	var places []mlir.Attribute
	block, _ := x.Block()
	for op := range block.Operations() {
		places = append(places, mlir.NewLocationAttr(op.Location()))
	}
	return mlir.NewArrayAttr(b.Context(), places...)
}

func matchThroughSame(op mlir.Operation) (mlir.Value, bool) {
	if op.Name() != "rules.same" {
		return mlir.Value{}, false
	}
	return op.Operand(0), true
}

func buildWrap(b *mlir.Builder, x mlir.Value) mlir.Operation {
	return NewWrapOp(b, mlir.NewTupleType(b.Context(), x.Type()), x).Operation()
}
