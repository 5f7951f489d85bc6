package jit

import (
	"github.com/mlirgo/mlirgo/runtime/internal/compile"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/internal/lower"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// DefaultLowering returns a pass that takes a module to the llvm dialect, from the
// dialects affine, arith, bufferization, cf, complex, func, index, linalg, math,
// memref, scf, tensor, ub and vector. It does not tile or vectorize, but makes fast
// code of what is: a sum of products of vectors becomes fused multiply-adds.
//
// Tensors become buffers, and a function never writes to a tensor that it is given.
// Those buffers are freed. A memref is the module's own to free, but for one that
// never leaves a function that has tensors.
func DefaultLowering() pass.Pass { return lower.Default() }

// LLVMIROpts are the options of [LLVMIR].
type LLVMIROpts struct {
	// Lowering takes the module to the llvm dialect. The default is [DefaultLowering].
	Lowering pass.Pass
}

// LLVMIR lowers a copy of m, and returns it as the text of LLVM IR, not yet
// optimized. It takes at most one LLVMIROpts. Package aot gives optimized IR.
func LLVMIR(m *mlir.Module, opts ...LLVMIROpts) (text string, err error) {
	lowered, err := lower.Module(m, diag.SoleOpts(opts).Lowering, nil)
	if err != nil {
		return "", err
	}
	defer lowered.Close()
	if err := lower.RestoreNames(lowered.Operation()); err != nil {
		return "", err
	}
	return compile.Text(lowered)
}
