package mlir

import (
	"iter"
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
)

// TupleType is a fixed list of types, such as tuple<i32, f32>.
type TupleType struct {
	_ distinct[TupleType]
	typeBase
}

// NewTupleType returns the tuple of the given types.
func NewTupleType(ctx *Context, elems ...Type) TupleType {
	c, n := ctx.core(), ctx.native()
	parts := addressesOfTypes(c, elems)
	return typeAs[TupleType](c, core.Nest(c, n.TupleTypeGet(parts), parts...))
}

// NumElements returns the number of types in the tuple.
func (t TupleType) NumElements() int {
	return t.native().TupleTypeGetNumTypes(t.ptr())
}

// Element returns type i.
func (t TupleType) Element(i int) Type {
	diag.CheckIndex("tuple element", i, t.NumElements())
	return typeAt(t.owner(), t.native().TupleTypeGetType(t.ptr(), i))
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
	c, n := ctx.core(), ctx.native()
	ins, outs := addressesOfTypes(c, inputs), addressesOfTypes(c, results)
	return typeAs[FunctionType](c, core.Nest(c, n.FunctionTypeGet(ins, outs), slices.Concat(ins, outs)...))
}

// NumInputs returns the number of inputs.
func (t FunctionType) NumInputs() int {
	return t.native().FunctionTypeGetNumInputs(t.ptr())
}

// Input returns the type of input i.
func (t FunctionType) Input(i int) Type {
	diag.CheckIndex("input", i, t.NumInputs())
	return typeAt(t.owner(), t.native().FunctionTypeGetInput(t.ptr(), i))
}

// Inputs yields the types of the inputs.
func (t FunctionType) Inputs() iter.Seq[Type] { return eachIndex(t.NumInputs(), t.Input) }

// NumResults returns the number of results.
func (t FunctionType) NumResults() int {
	return t.native().FunctionTypeGetNumResults(t.ptr())
}

// Result returns the type of result i.
func (t FunctionType) Result(i int) Type {
	diag.CheckIndex("result", i, t.NumResults())
	return typeAt(t.owner(), t.native().FunctionTypeGetResult(t.ptr(), i))
}

// Results yields the types of the results.
func (t FunctionType) Results() iter.Seq[Type] { return eachIndex(t.NumResults(), t.Result) }
