package dialect

import (
	"github.com/mlirgo/mlirgo/runtime/internal/core"
	"github.com/mlirgo/mlirgo/runtime/internal/host/lent"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// Effect is what an op does to memory, for a memoryEffects hook to return. Each
// function that makes one takes the value that stands for the memory, or the zero
// value for any.
type Effect lent.Effect

// Allocates returns the effect of allocating memory.
func Allocates(v mlir.Value) Effect { return Effect(lent.NewEffect("Allocate", core.Value(v))) }

// Frees returns the effect of freeing memory.
func Frees(v mlir.Value) Effect { return Effect(lent.NewEffect("Free", core.Value(v))) }

// Reads returns the effect of reading memory.
func Reads(v mlir.Value) Effect { return Effect(lent.NewEffect("Read", core.Value(v))) }

// Writes returns the effect of writing memory.
func Writes(v mlir.Value) Effect { return Effect(lent.NewEffect("Write", core.Value(v))) }
