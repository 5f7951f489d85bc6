package models

// #include "job.h"
import "C"

// Kind is an MlirgoJobKind.
type Kind uint32

// The kinds of job.
const (
	Load               Kind = C.MLIRGO_LOAD
	Unload             Kind = C.MLIRGO_UNLOAD
	ParseType          Kind = C.MLIRGO_PARSE_OWN_TYPE
	ParseAttr          Kind = C.MLIRGO_PARSE_OWN_ATTR
	PrintType          Kind = C.MLIRGO_PRINT_OWN_TYPE
	PrintAttr          Kind = C.MLIRGO_PRINT_OWN_ATTR
	TypeAlias          Kind = C.MLIRGO_TYPE_ALIAS
	AttrAlias          Kind = C.MLIRGO_ATTR_ALIAS
	Constant           Kind = C.MLIRGO_CONSTANT
	CastForCall        Kind = C.MLIRGO_CAST_FOR_CALL
	VerifyOpAttr       Kind = C.MLIRGO_VERIFY_OP_ATTR
	VerifyArgumentAttr Kind = C.MLIRGO_VERIFY_ARGUMENT_ATTR
	VerifyResultAttr   Kind = C.MLIRGO_VERIFY_RESULT_ATTR
	Pattern            Kind = C.MLIRGO_PATTERN
	Parse              Kind = C.MLIRGO_PARSE
	Print              Kind = C.MLIRGO_PRINT
	Script             Kind = C.MLIRGO_SCRIPT
	Check              Kind = C.MLIRGO_CHECK
	Verify             Kind = C.MLIRGO_VERIFY
	VerifyRegions      Kind = C.MLIRGO_VERIFY_REGIONS
	VerifySymbols      Kind = C.MLIRGO_VERIFY_SYMBOLS
	Fold               Kind = C.MLIRGO_FOLD
	Infer              Kind = C.MLIRGO_INFER
	Effects            Kind = C.MLIRGO_EFFECTS
	Speculatable       Kind = C.MLIRGO_SPECULATABLE
	IsDeclaration      Kind = C.MLIRGO_IS_DECLARATION
	CanDiscard         Kind = C.MLIRGO_CAN_DISCARD
	CanInline          Kind = C.MLIRGO_CAN_INLINE
	Signature          Kind = C.MLIRGO_SIGNATURE
	Successor          Kind = C.MLIRGO_SUCCESSOR
	ResultNames        Kind = C.MLIRGO_RESULT_NAMES
	ArgumentNames      Kind = C.MLIRGO_ARGUMENT_NAMES
	ConvertProperty    Kind = C.MLIRGO_CONVERT_PROPERTY
	ReadProperty       Kind = C.MLIRGO_READ_PROPERTY
	WriteProperty      Kind = C.MLIRGO_WRITE_PROPERTY
)

// Bit returns the kind as one of a set of jobs.
func (k Kind) Bit() uint64 { return 1 << k }

// The limits.
const (
	MostSlots        = C.MLIRGO_MOST_SLOTS
	MostInferringOps = C.MLIRGO_MOST_INFERRING_OPS
)

// The flags of an op's model.
const (
	OptionalSymbol  = C.MLIRGO_OPTIONAL_SYMBOL
	DeclaredIfEmpty = C.MLIRGO_DECLARED_IF_EMPTY
	OwnBodyCheck    = C.MLIRGO_OWN_BODY_CHECK
	BoundToParent   = C.MLIRGO_BOUND_TO_PARENT
	Returns         = C.MLIRGO_RETURNS
	Jumps           = C.MLIRGO_JUMPS
	InfersFromKey   = C.MLIRGO_INFERS_FROM_KEY
)

// The flags of a slot.
const (
	SlotRequired = C.MLIRGO_SLOT_REQUIRED
	SlotProperty = C.MLIRGO_SLOT_PROPERTY
	SlotSegments = C.MLIRGO_SLOT_SEGMENTS
	SlotByKind   = C.MLIRGO_SLOT_BY_KIND
	SlotConstant = C.MLIRGO_SLOT_CONSTANT
)

// The kinds of memory effect.
const (
	Allocate = C.MLIRGO_ALLOCATE
	Free     = C.MLIRGO_FREE
	Read     = C.MLIRGO_READ
	Write    = C.MLIRGO_WRITE
)

// What a parameter holds.
const (
	HoldsData  = C.MLIRGO_HOLDS_DATA
	HoldsTypes = C.MLIRGO_HOLDS_TYPES
	HoldsAttrs = C.MLIRGO_HOLDS_ATTRS
)

// The answers of a job that has parsed an op.
const (
	Parsed          = C.MLIRGO_PARSED
	ParsedByPeeking = C.MLIRGO_PARSED_BY_PEEKING
)
