// Package linalgimpl is what package linalg needs of MLIR's C API. It is not for people to use.
package linalgimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/native"
	"github.com/mlirgo/mlirgo/runtime/internal/native/linalg"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Is reports whether op is a convolution, or else a contraction.
func Is(op mlir.Operation, convolution bool) bool {
	if convolution {
		return ask(op, linalg.LinalgIsAConvolutionOp)
	}
	return ask(op, linalg.LinalgIsAContractionOp)
}

// Dims returns a dense array for each field of the C API's struct of dimensions.
func Dims(op mlir.Operation, convolution bool) (mlir.ArrayAttr, bool) {
	query := linalg.ContractionDims
	if convolution {
		query = linalg.ConvolutionDims
	}
	n := (*core.Context)(op.Context()).Attr(ask(op, query))
	return core.Wrap[mlir.ArrayAttr](n), n != nil
}

func ask[T any](op mlir.Operation, query func(*native.Context, native.Op) (T, native.Report)) (none T) {
	const failed = "cannot examine the loops of the op"
	c, ptr := core.Op(op).Get()
	native.Need(21, "finding contractions and convolutions")
	// A structured op has a body and a destination. Ruling out the rest spares verifying whole functions.
	if op.NumRegions() != 1 || op.NumOperands() == 0 {
		return none
	}
	if _, shaped := op.Operand(op.NumOperands() - 1).Type().(mlir.ShapedType); !shaped {
		return none
	}
	if err := core.VerifyFor(failed, core.Op(op)); err != nil {
		diag.Panic(err)
	}
	answer, report := query(c.Native(), ptr)
	if report.Crashed {
		diag.Panic(diag.New(diag.ErrCrashed, failed+": MLIR crashed on this '"+op.Name()+"'"))
	}
	return answer
}
