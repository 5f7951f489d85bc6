// Package queries is the native side of package analysis: what MLIR's traits,
// interfaces and analyses say of IR.
package queries

/*
#cgo CXXFLAGS: -std=c++17 -O1 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
#include "queries.h"
*/
import "C"

import (
	"regexp"
	"sync"
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// The qualities for [HasQuality].
const (
	Speculatable = C.MLIRGO_IS_SPECULATABLE
	Pure         = C.MLIRGO_IS_PURE
	Dead         = C.MLIRGO_IS_DEAD
)

// The kinds of effect.
const (
	Allocate = C.MLIRGO_ALLOCATE
	Free     = C.MLIRGO_FREE
	Read     = C.MLIRGO_READ
	Write    = C.MLIRGO_WRITE
)

// A Shape is all that decides where an op's accessors look for its values and regions.
type Shape [7]uintptr

// A ShapedOp is an op with its shape.
type ShapedOp struct {
	Op    native.Op
	Shape Shape
}

var _ [C.sizeof_MlirgoShapedOp]byte = [unsafe.Sizeof(ShapedOp{})]byte{}

var aboutShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^'[^']*' op (requires (zero|one|a single) (operand|result|region)|expected \d+ (or more )?(operands|results|regions)|` +
		`requires (at least )?\d+ successor|.*(operand|result)SegmentSizes)`)
})

// IsAboutShape reports whether a message of the verifier is about a [Shape], which it checks first.
func IsAboutShape(message string) bool { return aboutShape().MatchString(message) }

// Text returns a copy of a string whose address is in an answer.
func Text(address, length uintptr) string {
	return C.GoStringN((*C.char)(native.Pointer(address)), C.int(length))
}
