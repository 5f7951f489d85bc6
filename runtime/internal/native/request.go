package native

// #cgo CXXFLAGS: -std=c++17 -O2 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
// #include "request.h"
import "C"

import "unsafe"

// A Request describes an op for [Context.Build], and receives what came of it. request.h explains the fields.
type Request struct {
	Context    RawContext
	Name       Identifier
	Location   Location
	NameData   uintptr
	NameLength int
	Prototypes uintptr
	Block      Block
	Before     Op

	NumOperands, NumResults, NumSuccessors, NumRegions int
	CodeLength, NumPushes, NumAttrs, NumChecked        int
	Inference                                          Inference

	Status       Status
	Op           Op
	FirstResult  Value
	FirstRegions [2]Region
	Dropped      NamedAttr
}

var _ [C.sizeof_MlirgoRequest]byte = [unsafe.Sizeof(Request{})]byte{}

// A BuildCache is what building remembers from one op to the next. It starts as zero.
type BuildCache struct{ _ C.MlirgoBuildCache }

// Inference says who gives an op's result types.
type Inference int

// The values of Inference.
const (
	TypesGiven      Inference = C.MLIRGO_TYPES_GIVEN
	InferIfFamiliar Inference = C.MLIRGO_INFER_IF_FAMILIAR
	Infer           Inference = C.MLIRGO_INFER
)

// Status says what came of a Request.
type Status int

// The values of Status.
const (
	Built       Status = C.MLIRGO_BUILT
	Unfamiliar  Status = C.MLIRGO_UNFAMILIAR
	NotInferred Status = C.MLIRGO_NOT_INFERRED
	AttrDropped Status = C.MLIRGO_ATTR_DROPPED
)

// The instructions that make attributes, and the sources of a result's type.
const (
	PushAttr   = C.MLIRGO_PUSH_ATTR
	PushInt    = C.MLIRGO_PUSH_INT
	PushFloat  = C.MLIRGO_PUSH_FLOAT
	PushType   = C.MLIRGO_PUSH_TYPE
	PushUnit   = C.MLIRGO_PUSH_UNIT
	PushString = C.MLIRGO_PUSH_STRING
	PushSymbol = C.MLIRGO_PUSH_SYMBOL
	PushDense  = C.MLIRGO_PUSH_DENSE
	MakeArray  = C.MLIRGO_MAKE_ARRAY
	SetAttr    = C.MLIRGO_SET_ATTR

	ResultOfType      = C.MLIRGO_RESULT_TYPE
	ResultLikeOperand = C.MLIRGO_RESULT_LIKE_OPERAND
	ResultLikeAttr    = C.MLIRGO_RESULT_LIKE_ATTR
)
