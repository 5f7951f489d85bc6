package rewrite

import (
	"github.com/mlirgo/mlirgo/runtime/internal/pdl"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// PDL returns the pdl.pattern ops of a module as patterns, with their benefits.
// They are for IR of the module's context, and the module may be closed afterwards.
//
// functions has a Go function for each name that the patterns call:
//
//	func(args...) (results..., bool)                    // pdl.apply_native_constraint
//	func(b *mlir.Builder, args...) (results..., error)  // pdl.apply_native_rewrite, and pdl.rewrite with
//
// Each argument or result is an mlir.Operation, Value, Type or Attribute, a []mlir.Value
// or a []mlir.Type, as its PDL type says.
func PDL(module *mlir.Module, functions map[string]any) ([]Pattern, error) {
	loaded, err := pdl.Load(module, functions)
	var patterns []Pattern
	for _, p := range loaded {
		patterns = append(patterns, Pattern(p))
	}
	return patterns, err
}
