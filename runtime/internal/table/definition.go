package table

// This file has what a --link=go package says beyond its [Dialect], so that MLIR
// can register it. Like the other tables, these may gain fields but never change them.
//
// A field of type any holds a hook, or nil. Its comment gives the signature, in
// which V is the op's view or mlir.Operation, and W the wrapper of a type or attribute.

// Definition is made by a function when a context first loads the dialect, since
// hooks refer to the static tables and so cannot stand in them.
type Definition struct {
	Ops          []OpDefinition   // one for each of Dialect.Ops
	Types, Attrs []NodeDefinition // one for each of Dialect.Types and Dialect.Attrs
	Dependencies []string         // the dialects that are loaded with it, if they exist

	MaterializeConstant      any // func(*mlir.Builder, mlir.Attribute, mlir.Type) mlir.Value
	CanonicalizationPatterns any // func() []rewrite.Pattern
	CastForCall              any // func(*mlir.Builder, mlir.Value, mlir.Type) mlir.Value
	VerifyOperationAttribute any // func(mlir.Operation, mlir.NamedAttribute) error
	VerifyArgumentAttribute  any // func(op mlir.Operation, index int, attr mlir.NamedAttribute) error
	VerifyResultAttribute    any // the same
}

// OpDefinition completes an [OpInfo], whose Interfaces say which interfaces the op has.
type OpDefinition struct {
	// Traits are the C++ names of its native traits in ODS order, such as
	// "mlir::OpTrait::IsCommutative". Those with parameters are in OpInfo.Structure.
	Traits []string

	Effects        []Effect
	Inferred       []TypeSource // one for each result member, if ODS alone tells their types
	Call           *Call
	Forwarded      []int    // for each successor member, the operand member that it receives, or -1
	ResultNames    []string // for each result member
	DefaultDialect string

	OptionalSymbol  bool // it need not have a name
	DeclaredIfEmpty bool // it is a declaration if its first region is empty
	OwnBodyCheck    bool // its entry block need not match its signature

	Checks []Check

	Verify, VerifyRegions    any // func(V) error
	Fold                     any // func(V, dialect.Constants) dialect.Folded, or []dialect.Folded unless it has exactly one result
	Canonicalize             any // func(V, *mlir.Builder) error
	CanonicalizationPatterns any // func(V) []rewrite.Pattern, on a zero V
	InferResultTypes         any // func(V) ([]mlir.Type, error), on an op that may lack its results
	CompatibleResultTypes    any // func(_ V, inferred, actual []mlir.Type) bool, on a zero V
	AreCastCompatible        any // func(_ V, inputs, outputs []mlir.Type) bool, on a zero V
	IsGraphRegion            any // func(_ V, index int) bool, on a zero V
	MemoryEffects            any // func(V) []dialect.Effect
	Speculatable             any // func(V) bool
	VerifySymbolUses         any // func(V, dialect.Symbols) error
	IsDeclaration            any // func(V) bool
	CanDiscardOnUseEmpty     any // func(V) bool
	Signature                any // func(V) mlir.FunctionType
	SuccessorFor             any // func(V, dialect.Constants) mlir.Block
	AsmResultNames           any // func(V) []string
	AsmArgumentNames         any // func(V, mlir.Region) []string
	CanInline                any // func(V) bool
}

// Role says which of an op's lists a member's index is in.
type Role uint8

// The roles. The zero role stands for the op itself.
const (
	RoleOperand Role = iota + 1
	RoleResult
	RoleAttr // Props count after Attrs
)

// Effect is a memory effect that ODS states, of the op or on one of its members.
type Effect struct {
	Kind     string // "Allocate", "Free", "Read" or "Write"
	Resource string // its C++ name, or "" for the default one
	Stage    int
	Full     bool // it affects the whole resource
	On       Role
	Member   int
}

// TypeSource says how a result gets its type.
type TypeSource struct {
	From   Role // zero if Expr needs no other type
	Member int
	Expr   string // in the language of package implied; "" for the member's own type
}

// Call says where a call has its callee and its arguments.
type Call struct {
	Callee       Role // a symbol attribute or a single operand
	CalleeMember int
	Arguments    int // an operand member, or -1
}

// Check is a hook for a condition that ODS states only in C++.
type Check struct {
	Of     Role
	Member int
	Func   any // func(V) error for the op, or else func(mlir.Type) bool or func(mlir.Attribute) bool
}

// NodeDefinition completes a [NodeDef], whose Interfaces say which interfaces it has.
type NodeDefinition struct {
	Traits []string // the C++ names of its native traits
	// These name parameters: the list of sizes and the element type of a shaped
	// type, and the type of a typed attribute.
	Shape, Element, Type string
	Alias                string // what the printer calls it, if ODS says so

	Checks []ParamCheck

	Verify   any // func(W) error
	AsmAlias any // func(W) string
}

// ParamCheck is the constraint on a parameter that is a type or an attribute.
type ParamCheck struct {
	Param      int
	Constraint string // what ODS expects, in words
	Check      string // what Go tests of that, as in a [Member]
}
