package table

// This file has what a dialect without C++ needs to parse and print.

// Text says how an op, a type or an attribute is parsed and printed: by Assembly, or else by Hooks.
type Text struct {
	Assembly   string        // its declarative format, in the syntax of ODS
	Directives []SyntaxHooks // one for each custom directive in that; zero if the runtime has it
	Hooks      SyntaxHooks
}

// SyntaxHooks are two functions of a dialect's package.
type SyntaxHooks struct{ Parse, Print any }

// OpSyntax is the custom form of an op.
type OpSyntax struct {
	Text Text
	// Members has the operands, results, attributes and properties, in that
	// order. It ends at the last one of which there is something to say.
	Members     []MemberSyntax
	Infers      bool   // Assembly leaves the result types to the op's inference
	SingleBlock bool   // an empty region gets a block
	Terminator  string // the op that may be left out at the end of a region
}

// MemberSyntax says how a member, or its type, is spelled.
type MemberSyntax struct {
	Value ValueSyntax
	// Implied, in the language of package implied, or else the hook TypeOf gives the
	// type that the format leaves out, from that of the member named From, if any.
	// For an attribute it is the type of its value.
	Implied, From string
	TypeOf        any
	Hooks         SyntaxHooks // of a property that Value cannot describe
}

// DefSyntax is the text of a type or attribute after its mnemonic.
type DefSyntax struct {
	Text      Text
	Params    []ValueSyntax
	KeepsText bool // its syntax is missing, and its one parameter is that text
}

// A Spelling is a way to write a value.
type Spelling uint8

// The spellings, with the fields of [ValueSyntax] that each uses. The zero one is
// a type or an attribute in full.
const (
	SpellStripped     Spelling = iota + 1 // a type or attribute without its Name, "dialect.mnemonic"
	SpellDense                            // [1, 2] for a dense array of Type
	SpellTypeAttr                         // a type, which C++ holds in an attribute
	SpellSymbolName                       // @name for a string attribute
	SpellNumber                           // of Type, which is "" for an integer of any size
	SpellString                           //
	SpellAffineMap                        //
	SpellEnumWord                         // one keyword or string
	SpellEnumWords                        // bits, each a keyword or a string
	SpellEnumKeywords                     // bits, each a keyword
	SpellList                             // of Elem
	SpellNamed                            // Name<Elem>
	SpellUnit                             // unit or unit_absent
	SpellOrNone                           // Elem or none
	SpellSomeOrNone                       // some<Elem> or none
	SpellText                             // any tokens, up to a comma or a closing bracket
)

// ValueSyntax says how a type, an attribute, a property or a parameter is spelled.
type ValueSyntax struct {
	Spelling Spelling
	// Class checks that a type or attribute is of the class that C++ would parse it
	// as, in the language of a [Member]'s Check. ClassName names that class.
	Class, ClassName string
	Name, Type       string
	Lenient          bool // it may be absent wherever it stands
	Elem             *ValueSyntax
}
