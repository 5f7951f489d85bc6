// Package greedy is the native side of package rewrite: MLIR's greedy driver, with patterns that ask Go.
package greedy

// #include "greedy.h"
import "C"

import (
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// A Change is an op that a pattern has changed, or has put into a block.
type Change struct {
	Op       native.Op
	Inserted bool
}

var _ [C.sizeof_MlirgoChange]byte = [unsafe.Sizeof(Change{})]byte{}

// The values of MlirGreedySimplifyRegionLevel, which older headers lack.
const (
	SimplifyNothing = iota
	SimplifyNormally
	SimplifyAggressively
)

// An Aside is an MlirgoAside.
type Aside struct {
	_ [C.sizeof_MlirgoAside / unsafe.Sizeof(uintptr(0))]uintptr
}
