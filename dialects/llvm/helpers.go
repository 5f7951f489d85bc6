package llvm

import (
	"fmt"
	"math"
	"slices"

	"github.com/mlirgo/mlirgo/dialects/internal/helper"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Func builds a function. body gets a builder in the entry block and the
// arguments, and ends with [Return], which it may leave out if the result is
// void. It may add blocks to b.Block().Region().
//
// For a function without a body, use [NewLLVMFuncOp].
func Func(b *mlir.Builder, name string, signature LLVMFunctionType, body func(b *mlir.Builder, args []mlir.Value), opts ...LLVMFuncOpts) LLVMFuncOp {
	const op helper.Op = "llvm.func"
	op.NeedBody("body", body == nil)
	var draft helper.Draft
	defer draft.Discard()
	function := NewLLVMFuncOp(b, name, signature, opts...)
	draft.Add(function.Operation())

	entry := function.Body().AddBlock(slices.Collect(signature.Inputs())...)
	body(b.In(entry), helper.Arguments(entry))
	var results []mlir.Type
	if result, ok := signature.Result(); ok {
		results = append(results, result)
	}
	for block := range function.Body().Blocks() {
		if last, ok := block.Terminator(); !ok || last.Name() == "llvm.return" {
			op.End(b, "body", block, "llvm.return", results)
		}
	}
	draft.Keep()
	return function
}

// CallFunc builds a call to callee, with its calling convention. It returns the result,
// or the zero Value if that is void. It panics unless args are of the types that callee takes.
func CallFunc(b *mlir.Builder, callee LLVMFuncOp, args ...mlir.Value) mlir.Value {
	const op helper.Op = "llvm.call"
	name, signature := callee.SymName(), callee.FunctionType()
	if signature.Context() != b.Context() {
		op.Fail("@%s belongs to another Context", name)
	}
	opts := CallOpts{Callee: &name, CConv: new(callee.CConv())}
	opts.ResultType, _ = signature.Result()
	given, inputs := op.TypesOf(b, "an argument", args), slices.Collect(signature.Inputs())
	if signature.IsVarArg() {
		opts.VarCalleeType, given = signature, given[:min(len(given), len(inputs))]
	}
	op.Expect("the arguments for @"+name+" are", given, inputs)
	return Call(b, args, nil, opts)
}

// GlobalString builds a private constant that holds text and a zero byte, as C has
// strings. b must be at the level of a module. [AddressOfGlobal] gives a pointer to it.
func GlobalString(b *mlir.Builder, name, text string) GlobalOp {
	ctx := b.Context()
	return NewGlobalOp(b, NewLLVMArrayType(ctx.I8(), len(text)+1), name, LinkagePrivate,
		GlobalOpts{Constant: true, Value: mlir.NewStringAttr(ctx, text+"\x00"), UnnamedAddr: new(UnnamedAddrGlobal)})
}

// AddressOfGlobal builds a pointer to global.
func AddressOfGlobal(b *mlir.Builder, global GlobalOp) mlir.Value {
	if global.Operation().Context() != b.Context() {
		helper.Op("llvm.mlir.addressof").Fail("@%s belongs to another Context", global.SymName())
	}
	return AddressOf(b, NewLLVMPointerType(b.Context(), uint32(global.AddrSpace())), global.SymName())
}

// GEPAt builds the address of a part of what base points to. The first index counts whole
// values of type pointee, and each further one goes into an array, a vector or a struct.
// An index is a Go integer or, except into a struct, an mlir.Value of an integer type.
func GEPAt(b *mlir.Builder, pointee mlir.Type, base mlir.Value, indexes ...any) mlir.Value {
	const op helper.Op = "llvm.getelementptr"
	// The op marks the places of its operands with this among its constant indexes.
	const operand = math.MinInt32
	pointer, ok := op.TypeOf(b, "the base", base).(LLVMPointerType)
	if !ok {
		op.Fail("the base must be an !llvm.ptr, not %s", base.Type())
	}
	if len(indexes) == 0 {
		op.Fail("it needs at least one index")
	}
	var draft helper.Draft
	defer draft.Discard()
	var values []mlir.Value
	constants := slices.Repeat([]int32{operand}, len(indexes))
	for n, index := range indexes {
		switch i := op.Number(b, fmt.Sprint("index #", n), index); {
		case !i.IsStatic():
			if _, ok := i.Value.Type().(mlir.IntegerType); !ok {
				op.Fail("index #%d must be an integer, not %s", n, i.Value.Type())
			}
			values = append(values, i.Value)
		case -maxInlineIndex <= i.Static && i.Static <= maxInlineIndex:
			constants[n] = int32(i.Static)
		default:
			i64 := b.Context().I64()
			values = append(values, draft.AddValue(Constant(b, i64, mlir.NewIntegerAttr(i64, i.Static))))
		}
	}
	draft.AddValue(GEP(b, pointer, base, values, constants, pointee))
	return draft.KeepVerified()[0]
}

// maxInlineIndex is what MLIR's folder and parser keep of a constant index, which is 29 bits.
const maxInlineIndex = 1<<28 - 1
