// Package conversion is the native side of package convert: MLIR's dialect
// conversion, with legality, patterns and types that ask Go.
package conversion

/*
#cgo CXXFLAGS: -std=c++17 -O1 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
#include "conversion.h"
*/
import "C"

import (
	"unsafe"

	"github.com/mlirgo/mlirgo/runtime/internal/native"
)

// The questions of a run. conversion.h describes these and the other constants.
const (
	AskRule    = C.MLIRGO_ASK_RULE
	AskLegal   = C.MLIRGO_ASK_LEGAL
	AskRewrite = C.MLIRGO_ASK_REWRITE
	AskStuck   = C.MLIRGO_ASK_STUCK
	AskTypes   = C.MLIRGO_ASK_TYPES
	AskSource  = C.MLIRGO_ASK_SOURCE
	AskTarget  = C.MLIRGO_ASK_TARGET
	AskCrashed = C.MLIRGO_ASK_CRASHED
)

// The verdicts and the flags of a rule.
const (
	Legal   = C.MLIRGO_LEGAL
	Illegal = C.MLIRGO_ILLEGAL
	MayStay = C.MLIRGO_MAY_STAY
	Depends = C.MLIRGO_DEPENDS

	Named       = C.MLIRGO_NAMED
	HasPatterns = C.MLIRGO_HAS_PATTERNS
	Recursive   = C.MLIRGO_RECURSIVE
)

// The flags of a run.
const (
	Folds          = C.MLIRGO_FOLDS
	ConvertsTypes  = C.MLIRGO_CONVERTS_TYPES
	KeepsCasts     = C.MLIRGO_KEEPS_CASTS
	StructuralFunc = C.MLIRGO_STRUCTURAL_FUNC
	StructuralSCF  = C.MLIRGO_STRUCTURAL_SCF
	StructuralCF   = C.MLIRGO_STRUCTURAL_CF
)

// The kinds of [Edit]. Rewritten is the op of a pattern that has matched and kept it.
const (
	Inserted  = C.MLIRGO_INSERTED
	Modified  = C.MLIRGO_MODIFIED
	Rewritten = C.MLIRGO_REWRITTEN
)

// What [CheckReplacement] finds wrong.
const (
	WrongCount    = C.MLIRGO_WRONG_COUNT
	FromItself    = C.MLIRGO_FROM_ITSELF
	FromElsewhere = C.MLIRGO_FROM_ELSEWHERE
)

// An Edit is what a pattern has done to an op.
type Edit struct {
	Op   native.Op
	Kind int
}

var _ [C.sizeof_MlirgoEdit]byte = [unsafe.Sizeof(Edit{})]byte{}

// Words returns the words of a question, which last until it is answered.
func Words(q native.Question) []uintptr {
	words := (*C.MlirgoWords)(native.Pointer(q.Extra))
	return unsafe.Slice((*uintptr)(unsafe.Pointer(words.data)), words.count)
}
