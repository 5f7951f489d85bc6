// Package compiler takes a Toy program from its tree to machine code.
package compiler

import (
	"bufio"
	"io"
	"strconv"

	"github.com/mlirgo/mlirgo/dialects/passes"
	"github.com/mlirgo/mlirgo/examples/toy/internal/toy"
	"github.com/mlirgo/mlirgo/runtime/jit"
	"github.com/mlirgo/mlirgo/runtime/mlir"
	"github.com/mlirgo/mlirgo/runtime/pass"
)

// Specialize leaves one function, main, in which every tensor has a shape and no struct remains.
var Specialize = pass.Sequence(
	passes.Inline(),
	passes.SymbolDCE(), // the inliner keeps what only an unused function calls
	pass.Nest("toy.func", passes.Canonicalize()),
	InferShapes,
	pass.Nest("toy.func", passes.Canonicalize(), passes.CSE()),
)

// Tidy is for what [ToAffine] leaves.
var Tidy = pass.Nest("func.func", passes.Canonicalize(), passes.CSE())

// Fuse merges loops, and drops the buffers between them.
var Fuse = pass.Nest("func.func", passes.AffineLoopFusion(), passes.AffineScalrep())

// InferShapes gives each tensor its shape. A function is one block, so operands come before their users.
var InferShapes = pass.Nest("toy.func", pass.Func("toy-infer-shapes", func(function mlir.Operation) error {
	for op := range mlir.All[toy.Shaped](function) {
		result := op.Operation().Result(0)
		for operand := range op.Operation().Operands() {
			if !operand.Type().(mlir.ShapedType).HasRank() {
				return mlir.Errorf(result.Location(), "cannot infer a shape from an operand that has none; inline all calls first")
			}
		}
		t, err := op.InferShape()
		if err != nil {
			return mlir.Errorf(result.Location(), "'%s' op %v", op.Operation().Name(), err)
		}
		result.SetType(t)
	}
	return nil
}))

// Run compiles a module of the dialect llvm, and runs its function main.
func Run(m *mlir.Module, out io.Writer) error {
	w := bufio.NewWriter(out)
	engine, err := jit.NewEngine(m, jit.EngineOpts{Functions: map[string]any{
		printNumber: func(number float64, endsRow bool) error {
			text := append(strconv.AppendFloat(w.AvailableBuffer(), number, 'f', -1, 64), ' ')
			if endsRow {
				text[len(text)-1] = '\n'
			}
			_, err := w.Write(text)
			return err
		},
	}})
	if err != nil {
		return err
	}
	defer engine.Close()
	if _, err := engine.Call("main"); err != nil {
		return err
	}
	return w.Flush()
}
