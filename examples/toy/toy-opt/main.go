// Command toy-opt is mlir-opt with the dialect toy and its passes.
package main

import (
	"github.com/mlirgo/mlirgo/examples/toy/internal/compiler"
	"github.com/mlirgo/mlirgo/runtime/opt"
)

func main() { opt.Main(compiler.InferShapes, compiler.ToAffine, compiler.LowerPrint) }
