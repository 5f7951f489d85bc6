package main

import (
	"strings"

	"github.com/mlirgo/mlirgo/dialects/arith"
	"github.com/mlirgo/mlirgo/dialects/passes"
	"github.com/mlirgo/mlirgo/examples/compiler/internal/calc"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
	"github.com/mlirgo/mlirgo/runtime/rewrite"
)

// lower replaces each calc op with an arith op at the same source location.
var lower = pass.Func("lower-calc", func(module mlir.Operation) error {
	for op := range module.Preorder() {
		if !strings.HasPrefix(op.Name(), "calc.") {
			continue
		}
		lowered, ok := toArith(mlir.NewBuilderBefore(op), op)
		if !ok {
			return mlir.Errorf(op.Location(), "cannot lower %s", op.Name())
		}
		rewrite.Replace(op, lowered)
	}
	return nil
})

// toLLVM takes func, scf and arith to the llvm dialect.
var toLLVM = pass.Sequence(
	passes.Canonicalize(),
	passes.CSE(),
	passes.ConvertSCFToCF(),
	passes.ConvertToLLVM(),
)

func toArith(b *mlir.Builder, op mlir.Operation) (mlir.Value, bool) {
	switch op := op.View().(type) {
	case calc.ConstantOp:
		return arith.Constant(b, op.Value()), true
	case calc.AddOp:
		if isFloat(op.Result()) {
			return arith.AddF(b, op.Lhs(), op.Rhs()), true
		}
		return arith.AddI(b, op.Lhs(), op.Rhs()), true
	case calc.SubOp:
		if isFloat(op.Result()) {
			return arith.SubF(b, op.Lhs(), op.Rhs()), true
		}
		return arith.SubI(b, op.Lhs(), op.Rhs()), true
	case calc.MulOp:
		if isFloat(op.Result()) {
			return arith.MulF(b, op.Lhs(), op.Rhs()), true
		}
		return arith.MulI(b, op.Lhs(), op.Rhs()), true
	case calc.DivOp:
		return arith.DivF(b, op.Lhs(), op.Rhs()), true
	case calc.CompareOp:
		if isFloat(op.Lhs()) {
			return arith.CmpF(b, floatPredicates[op.Relation()], op.Lhs(), op.Rhs()), true
		}
		return arith.CmpI(b, intPredicates[op.Relation()], op.Lhs(), op.Rhs()), true
	}
	return mlir.Value{}, false
}

func isFloat(v mlir.Value) bool {
	_, ok := v.Type().(mlir.FloatType)
	return ok
}

var intPredicates = map[calc.Relation]arith.CmpIPredicate{
	calc.RelationLess:    arith.CmpIPredicateSlt,
	calc.RelationEqual:   arith.CmpIPredicateEq,
	calc.RelationGreater: arith.CmpIPredicateSgt,
}

var floatPredicates = map[calc.Relation]arith.CmpFPredicate{
	calc.RelationLess:    arith.CmpFPredicateOLT,
	calc.RelationEqual:   arith.CmpFPredicateOEQ,
	calc.RelationGreater: arith.CmpFPredicateOGT,
}
