package jit

import (
	"slices"

	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

const toLLVM = `
	convert-linalg-to-loops, convert-vector-to-scf, expand-strided-metadata, lower-affine, convert-scf-to-cf,
	convert-complex-to-standard, arith-expand, convert-math-to-llvm, convert-math-to-libm, convert-vector-to-llvm,
	convert-complex-to-llvm, finalize-memref-to-llvm, convert-func-to-llvm, convert-arith-to-llvm,
	convert-index-to-llvm, convert-cf-to-llvm, convert-ub-to-llvm, reconcile-unrealized-casts`

// DefaultLowering returns passes that take a module to the llvm dialect, from the
// dialects affine, arith, bufferization, cf, complex, func, index, linalg, math,
// memref, scf, tensor, ub and vector. They do not tile or vectorize.
//
// Tensors become buffers, and a function never writes to a tensor that it is
// given. Those buffers are freed, unless the module has branches or frees memory itself.
func DefaultLowering() pass.Pass {
	return pass.Sequence(pass.Func("bufferize", bufferize), pass.Text(toLLVM))
}

func bufferize(module mlir.Operation) error {
	hasTensors, mayFree := false, true
	for op := range module.Preorder() {
		switch op.Name() {
		case funcOp:
			hasTensors = protectTensors(op) || hasTensors
		case "memref.dealloc", "memref.realloc", "bufferization.dealloc", "bufferization.dealloc_tensor":
			mayFree = false
		}
		mayFree = mayFree && op.NumSuccessors() == 0
		for result := range op.Results() {
			hasTensors = hasTensors || isTensor(result.Type())
		}
	}
	if !hasTensors {
		return nil
	}
	passes := []pass.Pass{pass.Text(`convert-elementwise-to-linalg, convert-tensor-to-linalg,
		one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}`)}
	if mayFree {
		passes = append(passes, pass.Named("buffer-deallocation-pipeline"))
	}
	return pass.Run(module, append(passes, pass.Named("convert-bufferization-to-memref"))...)
}

func isTensor(t mlir.Type) bool {
	_, ok := t.(mlir.RankedTensorType)
	return ok
}

// protectTensors marks the tensor arguments of a function as read-only, since
// they are the caller's slices. It reports whether there are any.
func protectTensors(function mlir.Operation) bool {
	const argumentAttrs, writable = "arg_attrs", "bufferization.writable"
	inputs := slices.Collect(functionType(function).(mlir.FunctionType).Inputs())
	if !slices.ContainsFunc(inputs, isTensor) {
		return false
	}
	if function.Region(0).NumBlocks() == 0 {
		return true
	}
	ctx := function.Context()
	old, hasOld := function.Attribute(argumentAttrs)
	all := make([]mlir.Attribute, len(inputs))
	for i, input := range inputs {
		attrs := mlir.NewDictionaryAttr(ctx)
		if hasOld {
			attrs = old.(mlir.ArrayAttr).Element(i).(mlir.DictionaryAttr)
		}
		if _, stated := attrs.Lookup(writable); !stated && isTensor(input) {
			readOnly := mlir.NamedAttribute{Name: writable, Value: mlir.NewBoolAttr(ctx, false)}
			attrs = mlir.NewDictionaryAttr(ctx, append(slices.Collect(attrs.Entries()), readOnly)...)
		}
		all[i] = attrs
	}
	function.SetAttribute(argumentAttrs, mlir.NewArrayAttr(ctx, all...))
	return true
}

// lower returns a copy of m in the llvm dialect, which the caller must close.
func lower(m *mlir.Module, lowering pass.Pass) (*mlir.Module, error) {
	if lowering.String() == "" {
		lowering = DefaultLowering()
	}
	lowered := m.Clone()
	err := pass.Run(lowered.Operation(), lowering)
	if err == nil {
		err = checkLowered(lowered)
	}
	if err != nil {
		lowered.Close()
		return nil, diag.Wrapped("cannot lower the module", err)
	}
	return lowered, nil
}

// LLVMIROpts are the options of [LLVMIR].
type LLVMIROpts struct {
	// Lowering takes the module to the llvm dialect. The default is [DefaultLowering].
	Lowering pass.Pass
}

// LLVMIR lowers a copy of m, and returns it as the text of LLVM IR, not yet
// optimized. It takes at most one LLVMIROpts.
func LLVMIR(m *mlir.Module, opts ...LLVMIROpts) (text string, err error) {
	lowered, err := lower(m, diag.SoleOpts(opts).Lowering)
	if err != nil {
		return "", err
	}
	defer lowered.Close()
	return printLLVMIR(lowered)
}
