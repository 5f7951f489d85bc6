package mlirimpl

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/diag"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// This file serves the hand-written helpers beside the generated code.

// Fail panics with an *mlir.Error for misuse, at the user's line.
func Fail(format string, args ...any) { diag.Fail(format, args...) }

// Unheard returns b without its listeners, for an op that is only scaffolding.
func Unheard(b *mlir.Builder) *mlir.Builder {
	b.Context()
	return (*mlir.Builder)((*core.Builder)(b).WithoutListeners())
}
