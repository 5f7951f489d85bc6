// Package ods resolves TableGen records into a model of one MLIR dialect. It
// reads the dumps of MLIR 19 to 22 and knows nothing of Go.
//
// Nothing in the model depends on the order of records or dumps, or on the
// names of anonymous records.
package ods

// A Dialect is everything that ODS says about one dialect. Its lists are
// sorted by MLIR name, enums by C++ name.
type Dialect struct {
	Doc
	Declared
	Source    Source
	Name      string
	Namespace string // in C++, with no leading "::", as are all C++ names here
	Ops       []*Op
	Types     []*Def
	Attrs     []*Def
	// CppTypes and CppAttrs name its DialectType and DialectAttr records, which only point to C++ classes.
	CppTypes, CppAttrs []string
	// Enums are those that belong to the dialect and those that it uses.
	Enums []*Enum
	// ForeignDefs are the types and attributes of other dialects that it uses.
	ForeignDefs []*Def
	// ForeignOps are the ops of other dialects that the dumps happen to hold,
	// with their names alone, since those affect what an enum is called.
	ForeignOps []*Op
	// Others names the other dialects that the dumps define, sorted.
	Others []string
	// Dependencies names the dialects that are loaded with it.
	Dependencies []string
	Scope        Scope
	// Patterns are the rewrite rules in the dumps.
	Patterns []*Pattern
	// GivenFormats are the keys of [Options.Formats] that name something in the dumps.
	GivenFormats []string
	// ParsesTypes and ParsesAttrs say that mlir-tblgen writes the dialect's parser for those.
	ParsesTypes, ParsesAttrs bool
	// AvoidsProperties says that usePropertiesForAttributes is 0.
	AvoidsProperties bool
}

// A Doc is the prose of a record.
type Doc struct {
	Summary     string
	Description string // Markdown
}

// A Source says where a record was defined.
type Source struct {
	File   string // the dump
	Loc    string // "File.td:12", or ""
	Record string // "" if it is anonymous
}

// Segments says how a flat list of operands or results divides into groups.
type Segments int

const (
	// SegmentsImplied means that at most one group has a variable length.
	SegmentsImplied Segments = iota
	// SegmentsEqual means that all variable-length groups are equally long.
	SegmentsEqual
	// SegmentsAttr means that an attribute lists each group's length.
	SegmentsAttr
)

// An Op is an operation.
type Op struct {
	Doc
	Declared
	Source    Source
	Dialect   string
	Mnemonic  string
	Class     string // in C++, unqualified
	Namespace string

	// Arguments are the operands, attributes and properties in ODS order.
	Arguments  []*Member
	Operands   []*Member
	Attrs      []*Member // attributes and properties
	Results    []*Member
	Regions    []*Member
	Successors []*Member
	// Derived names the attributes that C++ computes and the op does not store.
	Derived []string

	OperandSegments, ResultSegments Segments

	// Traits and Interfaces are sorted ODS names, such as "Pure" and
	// "LoopLikeOpInterface". They include those that others imply.
	Traits, Interfaces []string
	// VerifiesBody says that its C++ replaces the check of a function's body.
	VerifiesBody bool
	// NativeTraits are the C++ names of the traits that C++ defines.
	NativeTraits []string
	// Effects are its memory effects, if it StatesEffects; otherwise only C++ knows them.
	Effects       []Effect
	StatesEffects bool
	// Predicates are the traits that ODS states as a condition.
	Predicates []*PredTrait

	// Infers says that the C++ op implements InferTypeOpInterface, and
	// DeclaresInference that it does so with code of its own.
	Infers, DeclaresInference bool

	Syntax *OpSyntax // set under [Options.Whole]
}

// Name returns the op's name in MLIR, such as "arith.addi".
func (op *Op) Name() string { return op.Dialect + "." + op.Mnemonic }

// A Role says what part of an op a member is.
type Role int

// The roles.
const (
	Operand Role = iota
	Result
	Attribute
	Property
	Region
	Successor
)

func (r Role) String() string {
	return [...]string{"operand", "result", "attribute", "property", "region", "successor"}[r]
}

// An Arity says how many things a member stands for.
type Arity int

// The arities. An attribute or property is Single or Optional.
const (
	Single Arity = iota
	Optional
	Variadic
	VariadicOfVariadic
)

// A Member is a named part of an op.
type Member struct {
	Role       Role
	Name       string // "" if it has none
	Index      int    // in the op's list for its role
	Arity      Arity
	Summary    string // from Arg<> or Res<>
	Constraint Constraint

	// Attr is how an attribute or property is stored.
	Attr *AttrType
	// HasDefault says that an attribute or property may be left out although it
	// is not optional, or has a value when it is absent.
	HasDefault bool
	// Default is that value in MLIR's syntax, or "" if only C++ knows it.
	Default string
	// KnownDefault is that value in the form of [Param.KnownDefault], if Go holds it as no attribute.
	KnownDefault any

	// Sizes is the attribute that divides a VariadicOfVariadic operand, and
	// SizesOf leads back from the attribute.
	Sizes, SizesOf *Member

	// Fixed is how ODS fixes a result's type, or nil if it does not.
	Fixed *FixedType
	// Singleton is the type that a result must have, if that is a type of the
	// op's own dialect which is spelled by its mnemonic alone.
	Singleton *Def
}

// A FixedType is the type of a result that can be told without C++.
type FixedType struct {
	Constant string  // a type in MLIR's syntax, or else
	SameAs   *Member // the operand or attribute whose type it is, or the type attribute that holds it
}

// A Constraint limits a type, an attribute, a region or a successor.
type Constraint struct {
	Name    string // of its def; "" if it has none
	Summary string
	Pred    *Pred // nil if there is none
	// BuilderCall is the C++ that makes the only type allowed, if any.
	BuilderCall string
}

// A PredKind says how a predicate combines its children.
type PredKind int

// The kinds of predicate.
const (
	PredLeaf PredKind = iota
	PredAnd
	PredOr
	PredNot
	PredSubst
	PredConcat
)

// A Pred is a condition in C++. Predicates share subtrees, so a walk must
// remember what it has seen, or bound its work. There are no cycles.
type Pred struct {
	Kind                 PredKind
	Expr                 string // of a PredLeaf
	Pattern, Replacement string // of a PredSubst
	Prefix, Suffix       string // of a PredConcat
	Children             []*Pred
}

// A PredTrait is a condition on a whole op.
type PredTrait struct {
	Name    string   // of its def; "" if it has none
	Classes []string // that its record derives from, such as "AllTypesMatch"
	Summary string
	Pred    *Pred
	// Members are the names that it relates: an AllTypesMatch's values, say, or
	// a TypesMatchWith's two sides.
	Members     []string
	Transformer string // of a TypesMatchWith
}

// An AttrKind says what an attribute holds.
type AttrKind int

// The kinds of attribute, with the fields of [AttrType] that each uses.
const (
	AttrAny        AttrKind = iota // nothing is known
	AttrBuiltin                    // Builtin
	AttrInt                        // Scalar
	AttrFloat                      // Scalar
	AttrBool                       //
	AttrString                     //
	AttrSymbol                     // a flat symbol reference
	AttrUnit                       //
	AttrEnum                       // Enum, stored in Def or else as a Scalar
	AttrHoldsType                  // a type attribute: Builtin, Def or neither
	AttrDef                        // Def
	AttrDenseArray                 // Elem
	AttrArray                      // Elem
)

// An AttrType is how an attribute or property is stored.
type AttrType struct {
	Kind    AttrKind
	Scalar  string // an MLIR type: "i32", "ui8", "index", "f64"
	Builtin string // a builtin class, by its name in package mlir
	Enum    *Enum
	Def     *Def
	Elem    *AttrType
	// Boxed marks an optional property, which MLIR shows as an array of no or
	// one element.
	Boxed   bool
	Storage string // the C++ class, for messages
}

// An Enum is a set of named integers or bits.
type Enum struct {
	Doc
	Source    Source
	Class     string
	Namespace string
	Home      string // the dialect that it belongs to, or ""
	Width     int    // in bits
	Cases     []EnumCase

	Bits          bool
	Separator     string // between the bits of a printed value
	PrimaryGroups bool   // a group is printed instead of its bits
	QuotedBits    bool   // a parameter with no printer of its own prints several bits as one string
}

// CppName returns the qualified C++ name, which identifies e across dumps.
func (e *Enum) CppName() string { return qualify(e.Namespace, e.Class) }

// An EnumCase is one value of an enum.
type EnumCase struct {
	Symbol string // in C++
	Text   string // in MLIR
	Value  uint64 // cut to the enum's width

	// Under PrimaryGroups, these are set where the number of its bits does not tell how it prints.
	Group bool // it is declared as a group
	Plain bool // it is declared as neither a bit nor a group
}

// A Def is a TypeDef or an AttrDef.
type Def struct {
	Doc
	Declared
	Source    Source
	IsType    bool
	Dialect   string
	Mnemonic  string // "" if it has none of its own
	Class     string
	Namespace string
	Params    []*Param
	// Format is the declarative assembly format, if any. CustomFormat says that
	// C++ parses and prints it instead.
	Format       string
	CustomFormat bool
	GivenFormat  bool // Format is the user's
	Interfaces   []string

	// Syntax is set if the def is an attribute that holds just an enum.
	Syntax *EnumSyntax
	// Joined says that its format leaves no space between the mnemonic and a parameter.
	Joined bool
	// NoConstructor says why Go cannot write and read its parameters, or is "".
	NoConstructor string
}

// Name returns "dialect.mnemonic", or the class in place of a missing mnemonic.
func (d *Def) Name() string {
	if d.Mnemonic == "" {
		return d.Dialect + "." + d.Class
	}
	return d.Dialect + "." + d.Mnemonic
}

// CppName returns the qualified C++ name, which identifies d across dumps.
func (d *Def) CppName() string { return qualify(d.Namespace, d.Class) }

// An EnumSyntax is the text around an enum's value in an attribute, exactly as
// MLIR prints it. Prefix starts with the mnemonic.
type EnumSyntax struct {
	Enum           *Enum
	Prefix, Suffix string
}

// A Param is a parameter of a type or attribute.
type Param struct {
	Name    string
	Summary string
	CppType string
	Default string   // in C++; "" if the parameter is required
	Classes []string // that its record derives from; nil if it is a plain string
	// Parser and Printer are the C++ that replaces the usual syntax, if any.
	Parser, Printer string

	// Enum or Def is what CppType names, looking through arrays and optionals.
	Enum *Enum
	Def  *Def
	// Attr is set if the parameter is an attribute constraint, such as I32Attr.
	Attr *AttrType
	// Constraint is set if the parameter is a type or attribute constraint.
	Constraint Constraint

	SelfType  bool   // it is the type of its attribute
	ShownType bool   // it is that type too, but its format shows it like any other parameter
	Elided    bool   // it is required, and has a Default only so that a given format can leave that out
	Distinct  bool   // it is a required distinct attribute
	BareEnum  bool   // it is an EnumAttr, of which a struct directive shows only the value
	Value     *Value // nil if its def has no constructor
	// KnownDefault is Default as a bool, a string, a Number or a []any of those,
	// or as MLIR's text of a type or attribute. It is nil if the default is null,
	// or only C++ knows it.
	KnownDefault any
	// PlainDefault says that KnownDefault took no computing.
	PlainDefault bool
}

// A Number is an integer, a float or an enum's value, in decimal.
type Number string
