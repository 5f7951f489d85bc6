// Package asm runs batches of steps on MLIR's AsmParser and AsmPrinter, which the
// C API lacks. steps.h says what each step takes and gives.
package asm

// #cgo CXXFLAGS: -std=c++17 -O1 -g0 -DNDEBUG -fno-exceptions -fno-rtti -w
// #include <stdlib.h>
// #include "steps.h"
import "C"

import "unsafe"

// What a parser's step does.
const (
	ParseToken             = C.MLIRGO_PARSE_TOKEN
	ParseKeyword           = C.MLIRGO_PARSE_KEYWORD
	ParseAnyKeyword        = C.MLIRGO_PARSE_ANY_KEYWORD
	ParseString            = C.MLIRGO_PARSE_STRING
	ParseSymbolName        = C.MLIRGO_PARSE_SYMBOL_NAME
	ParseInteger           = C.MLIRGO_PARSE_INTEGER
	ParseBigInteger        = C.MLIRGO_PARSE_BIG_INTEGER
	ParseFloat             = C.MLIRGO_PARSE_FLOAT
	ParseDimensions        = C.MLIRGO_PARSE_DIMENSIONS
	ParseAffineMap         = C.MLIRGO_PARSE_AFFINE_MAP
	ParseType              = C.MLIRGO_PARSE_TYPE
	ParseTypes             = C.MLIRGO_PARSE_TYPES
	ParseArrowTypes        = C.MLIRGO_PARSE_ARROW_TYPES
	ParseStrippedType      = C.MLIRGO_PARSE_STRIPPED_TYPE
	ParseAttribute         = C.MLIRGO_PARSE_ATTRIBUTE
	ParseStrippedAttribute = C.MLIRGO_PARSE_STRIPPED_ATTRIBUTE
	ParseDenseArray        = C.MLIRGO_PARSE_DENSE_ARRAY
	ParseSpecEnd           = C.MLIRGO_PARSE_SPEC_END
	ParseOpaque            = C.MLIRGO_PARSE_OPAQUE
	ParseError             = C.MLIRGO_PARSE_ERROR
	ParseOperand           = C.MLIRGO_PARSE_OPERAND
	ParseOperands          = C.MLIRGO_PARSE_OPERANDS
	ParseArgument          = C.MLIRGO_PARSE_ARGUMENT
	ParseRegion            = C.MLIRGO_PARSE_REGION
	ParseSuccessor         = C.MLIRGO_PARSE_SUCCESSOR
	ParseAttrDict          = C.MLIRGO_PARSE_ATTR_DICT
	ParsePropDict          = C.MLIRGO_PARSE_PROP_DICT
	ParseIndexList         = C.MLIRGO_PARSE_INDEX_LIST
	ParseFunction          = C.MLIRGO_PARSE_FUNCTION
	ParseNewModule         = C.MLIRGO_PARSE_NEW_MODULE
	ParseTakeBody          = C.MLIRGO_PARSE_TAKE_BODY
	ParseEnsureBlock       = C.MLIRGO_PARSE_ENSURE_BLOCK
	ParseAddOperands       = C.MLIRGO_PARSE_ADD_OPERANDS
	ParseAddTypes          = C.MLIRGO_PARSE_ADD_TYPES
	ParseAddAttribute      = C.MLIRGO_PARSE_ADD_ATTRIBUTE
	ParseAddRegion         = C.MLIRGO_PARSE_ADD_REGION
	ParseAddSuccessors     = C.MLIRGO_PARSE_ADD_SUCCESSORS
	ParseInferTypes        = C.MLIRGO_PARSE_INFER_TYPES
)

// What a printer's step does.
const (
	PrintNothing              = C.MLIRGO_PRINT_NOTHING
	PrintNewline              = C.MLIRGO_PRINT_NEWLINE
	PrintFloat                = C.MLIRGO_PRINT_FLOAT
	PrintType                 = C.MLIRGO_PRINT_TYPE
	PrintStrippedType         = C.MLIRGO_PRINT_STRIPPED_TYPE
	PrintAttribute            = C.MLIRGO_PRINT_ATTRIBUTE
	PrintAttributeWithoutType = C.MLIRGO_PRINT_ATTRIBUTE_WITHOUT_TYPE
	PrintStrippedAttribute    = C.MLIRGO_PRINT_STRIPPED_ATTRIBUTE
	PrintDenseArray           = C.MLIRGO_PRINT_DENSE_ARRAY
	PrintArrowTypes           = C.MLIRGO_PRINT_ARROW_TYPES
	PrintOperand              = C.MLIRGO_PRINT_OPERAND
	PrintArgument             = C.MLIRGO_PRINT_ARGUMENT
	PrintSuccessor            = C.MLIRGO_PRINT_SUCCESSOR
	PrintRegion               = C.MLIRGO_PRINT_REGION
	PrintAttrDict             = C.MLIRGO_PRINT_ATTR_DICT
	PrintPropDict             = C.MLIRGO_PRINT_PROP_DICT
	PrintFunction             = C.MLIRGO_PRINT_FUNCTION
)

// The bits of a step's Arg, and of what DescribeOp says of a region.
const (
	Arrow      = C.MLIRGO_ARROW
	Signed     = C.MLIRGO_SIGNED
	Float      = C.MLIRGO_FLOAT
	Arguments  = C.MLIRGO_ARGUMENTS
	Terminator = C.MLIRGO_TERMINATOR
	Keyword    = C.MLIRGO_KEYWORD
	Inherent   = C.MLIRGO_INHERENT
	HasBlock   = C.MLIRGO_HAS_BLOCK
	BareEnd    = C.MLIRGO_BARE_END
)

type (
	// A Span is a part of a batch's bytes or words.
	Span struct{ Start, End uint32 }

	// A Step is an MlirgoStep.
	Step struct {
		What             uint8
		Optional, Done   bool
		Arg              uint32
		A                uintptr
		Text, Words, Out Span
		At               uintptr
	}

	// A Batch is an MlirgoBatch. It and what it refers to must be on the heap, which
	// does not move when a step calls Go and the goroutine's stack grows.
	Batch struct{ Steps, Count, Bytes, Words, Out, Capacity, Length, At uintptr }
)

// These compile only if the sizes are C's.
var (
	_ [C.sizeof_MlirgoStep]byte  = [unsafe.Sizeof(Step{})]byte{}
	_ [C.sizeof_MlirgoBatch]byte = [unsafe.Sizeof(Batch{})]byte{}
)

func pointer(address uintptr) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&address)) }

// TakeOutput copies and frees the words that did not fit into Go's memory.
func (b *Batch) TakeOutput() []uintptr {
	words := append([]uintptr(nil), unsafe.Slice((*uintptr)(pointer(b.Out)), b.Length)...)
	C.free(pointer(b.Out))
	return words
}

// Source returns the text from one position of a parser to another. It is valid while that runs.
func Source(start, end uintptr) string { return unsafe.String((*byte)(pointer(start)), end-start) }

// ByteAt returns the byte at a position of a parser, whose text ends in a zero.
func ByteAt(position uintptr) byte { return *(*byte)(pointer(position)) }
