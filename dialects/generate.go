// Package dialects holds, in the folders below it, a generated package for each
// upstream dialect of MLIR 22, and one for its passes. It declares nothing itself.
//
// # Helpers
//
// Beside their generated builders, affine, arith, funcops, linalg, llvm, memref,
// scf, tensor and transform have hand-written helpers, which follow one convention.
//
//   - An op with regions has a helper of its short name, such as scf.For, that takes
//     a callback for each region and returns the op's results. The callback gets a
//     builder in a new block, and the block's arguments. It builds the terminator,
//     but may leave out one that has no operands. The named ops of linalg need no callback.
//   - A helper that ends in At, such as memref.LoadAt, takes each index as a Go
//     integer or an mlir.Value. So do the bounds of a loop.
//   - A helper works out result types from its operands or from what its callbacks yield.
//   - Misuse panics with an *mlir.Error. If a helper or its callback panics, what
//     the helper has built is erased.
//
// Where only C++ knows the syntax of a type or attribute, gpu, llvm, quant,
// sparsetensor and spirv have hand-written constructors and getters.
package dialects

//go:generate go tool mlir-go-gen upstream --docs facts
