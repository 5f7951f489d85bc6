package mlir

// #include "../internal/core/mlirgo.h"
import "C"

import (
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
)

// TupleType is a fixed list of types, such as tuple<i32, f32>.
type TupleType struct {
	_ distinct[TupleType]
	typeBase
}

// NewTupleType returns the tuple of the given types.
func NewTupleType(ctx *Context, elems ...Type) TupleType {
	c, context := ctx.core(), ctx.capi()
	parts := addressesOfTypes(c, elems)
	return typeAs[TupleType](c, c.Nest(func() uintptr {
		return core.Address(C.mlirTupleTypeGet(context, C.intptr_t(len(parts)), cArray[C.MlirType](parts)))
	}, parts...))
}

// NumElements returns the number of types in the tuple.
func (t TupleType) NumElements() int {
	return int(core.Keep(t.owner(), C.mlirTupleTypeGetNumTypes(t.capi())))
}

// Element returns type i.
func (t TupleType) Element(i int) Type {
	core.CheckIndex("tuple element", i, t.NumElements())
	return typeAt(t.owner(), core.Address(C.mlirTupleTypeGetType(t.capi(), C.intptr_t(i))))
}

// Elements yields the types in order.
func (t TupleType) Elements() iter.Seq[Type] { return eachIndex(t.NumElements(), t.Element) }

// FunctionType is a signature, such as (i32, i32) -> i32.
type FunctionType struct {
	_ distinct[FunctionType]
	typeBase
}

// NewFunctionType returns the signature with the given inputs and results.
func NewFunctionType(ctx *Context, inputs, results []Type) FunctionType {
	c, context := ctx.core(), ctx.capi()
	ins, outs := addressesOfTypes(c, inputs), addressesOfTypes(c, results)
	return typeAs[FunctionType](c, c.Nest(func() uintptr {
		return core.Address(C.mlirFunctionTypeGet(context,
			C.intptr_t(len(ins)), cArray[C.MlirType](ins), C.intptr_t(len(outs)), cArray[C.MlirType](outs)))
	}, slices.Concat(ins, outs)...))
}

// NumInputs returns the number of inputs.
func (t FunctionType) NumInputs() int {
	return int(core.Keep(t.owner(), C.mlirFunctionTypeGetNumInputs(t.capi())))
}

// Input returns the type of input i.
func (t FunctionType) Input(i int) Type {
	core.CheckIndex("input", i, t.NumInputs())
	return typeAt(t.owner(), core.Address(C.mlirFunctionTypeGetInput(t.capi(), C.intptr_t(i))))
}

// Inputs yields the types of the inputs.
func (t FunctionType) Inputs() iter.Seq[Type] { return eachIndex(t.NumInputs(), t.Input) }

// NumResults returns the number of results.
func (t FunctionType) NumResults() int {
	return int(core.Keep(t.owner(), C.mlirFunctionTypeGetNumResults(t.capi())))
}

// Result returns the type of result i.
func (t FunctionType) Result(i int) Type {
	core.CheckIndex("result", i, t.NumResults())
	return typeAt(t.owner(), core.Address(C.mlirFunctionTypeGetResult(t.capi(), C.intptr_t(i))))
}

// Results yields the types of the results.
func (t FunctionType) Results() iter.Seq[Type] { return eachIndex(t.NumResults(), t.Result) }
