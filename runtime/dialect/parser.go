package dialect

import (
	"reflect"

	"github.com/mlirgo/mlirgo/runtime/internal/format/syntax"
	"github.com/mlirgo/mlirgo/runtime/mlir"
)

// A Parser is MLIR's parser, as a hook gets it. It is valid until that hook returns.
//
// Its methods return no errors. One that meets the wrong text reports that, with
// its line and column, and ends the hook. So does [Parser.Failf].
type Parser syntax.Parser

// These are parts of an op that is being parsed, and are valid only for that op.
type (
	// An Operand is the name of a value, such as %x. The zero one stands for an absent operand.
	Operand = syntax.Operand
	// A Region is a region that has been read. The zero one is empty.
	Region = syntax.Region
	// A Successor is the name of a block, such as ^next.
	Successor = syntax.Successor
	// An Argument declares an argument of a region: its Name, an [Operand], and its Type.
	Argument = syntax.Argument
	// A Pos is a place in the text. The zero one is the name of the op, type or attribute.
	Pos = syntax.Pos
)

func (p *Parser) impl() *syntax.Parser { return (*syntax.Parser)(p) }

// Context returns the context that the text is parsed in.
func (p *Parser) Context() *mlir.Context { return p.impl().Context() }

// Pos returns where the next token starts.
func (p *Parser) Pos() Pos { return p.impl().Pos() }

// Failf reports an error at the next token, and ends the hook.
func (p *Parser) Failf(format string, args ...any) { p.FailAt(p.Pos(), format, args...) }

// FailAt is [Parser.Failf] for an error at pos.
func (p *Parser) FailAt(pos Pos, format string, args ...any) { p.impl().FailAt(pos, format, args...) }

// Peek returns the next token, such as "{" or "%x", and does not read it. It is "" at the end.
func (p *Parser) Peek() string { return p.impl().Peek() }

// Expect reads tokens. Each is a keyword, or punctuation such as "," or "->".
func (p *Parser) Expect(tokens ...string) { p.impl().Expect(tokens) }

// Accept reads a keyword or punctuation if it comes next, and reports whether it did.
func (p *Parser) Accept(token string) bool { return p.impl().Accept(token) }

// List reads a list with commas, and calls each to read an element. brackets is
// "()", "[]", "<>" or "{}", or "" for a list that has none and cannot be empty.
func (p *Parser) List(brackets string, each func()) { p.impl().List(brackets, each) }

// Fields reads a list such as "<low = 1, high = 2>", in any order, and calls each name's function to read its
// value. It refuses an unknown or repeated name, but none that is absent. brackets is as for [Parser.List], but
// the list can always be empty, and a comma may come before the closing bracket.
func (p *Parser) Fields(brackets string, fields map[string]func()) { p.impl().Fields(brackets, fields) }

// Keyword reads any bare word.
func (p *Parser) Keyword() string { return p.impl().Word(false) }

// Quoted reads a string in quotes, and returns its value.
func (p *Parser) Quoted() string { return p.impl().Word(true) }

// Symbol reads @name, and returns the name.
func (p *Parser) Symbol() string { return p.impl().Symbol() }

// Int reads an integer.
func (p *Parser) Int() int64 { return p.impl().Number("i64").(int64) }

// Ints reads a list such as "[1, 2]".
func (p *Parser) Ints() (list []int64) {
	p.List("[]", func() { list = append(list, p.Int()) })
	return list
}

// Float reads a floating-point number.
func (p *Parser) Float() float64 { return p.impl().Number("f64").(float64) }

// Dimensions reads the sizes before an element type, such as "4x?x". There may be none. A "?" is [mlir.Dynamic].
func (p *Parser) Dimensions() []int64 { return p.impl().Dimensions() }

// AffineMap reads a map such as "(d0) -> (d0 + 1)".
func (p *Parser) AffineMap() mlir.AffineMap { return p.impl().AffineMap() }

// Type reads a type.
func (p *Parser) Type() mlir.Type { return p.impl().Type() }

// Types reads one type or more, with commas between them.
func (p *Parser) Types() []mlir.Type { return p.impl().Types() }

// ArrowTypes reads "-> i32" or "-> (i32, f32)", if an arrow comes next.
func (p *Parser) ArrowTypes() []mlir.Type { return p.impl().ArrowTypes() }

// Attribute reads an attribute.
func (p *Parser) Attribute() mlir.Attribute { return p.impl().Attribute(nil) }

// AttributeWithoutType reads an attribute whose text leaves out that its type is t.
func (p *Parser) AttributeWithoutType(t mlir.Type) mlir.Attribute { return p.impl().Attribute(t) }

// ParseStripped reads a T, which is a generated type or attribute, as a format does: the text
// may leave out the dialect and the mnemonic, as "<f32>" does of "!async.value<f32>".
func ParseStripped[T any](p *Parser) T { return p.impl().Stripped(reflect.TypeFor[T]()).(T) }

// SelfType returns the type after the colon of the attribute that is being parsed, or nil.
func (p *Parser) SelfType() mlir.Type { return p.impl().SelfType() }

// Operand reads an operand. It and the methods that follow are only for an op.
func (p *Parser) Operand() Operand { return p.impl().Operand() }

// Operands reads operands with commas between them. There may be none.
func (p *Parser) Operands() []Operand { return p.impl().Operands() }

// Argument reads "%x: i32", which declares an argument of a region that comes later.
func (p *Parser) Argument() Argument { return p.impl().Argument() }

// Region reads a region. With arguments, its entry block has those and no label.
// It gets the block and the implicit terminator that the op's traits ask for.
func (p *Parser) Region(arguments ...Argument) Region { return p.impl().Region(arguments) }

// BuildRegion returns a region that the text leaves out, and reads nothing. It has one block with
// arguments of the given types, which build fills. What build is given or makes goes stale when it returns.
func (p *Parser) BuildRegion(types []mlir.Type, build func(b *mlir.Builder, arguments []mlir.Value)) Region {
	return p.impl().BuildRegion(types, build)
}

// Successor reads the name of a block.
func (p *Parser) Successor() Successor { return p.impl().Successor() }

// AttrDict reads what the directive attr-dict does, into the op.
func (p *Parser) AttrDict() { p.impl().AttrDict(false) }

// AttrDictWithKeyword reads what the directive attr-dict-with-keyword does, into the op.
func (p *Parser) AttrDictWithKeyword() { p.impl().AttrDict(true) }

// PropDict reads what the directive prop-dict does, into the op.
func (p *Parser) PropDict() { p.impl().PropDict() }

// DynamicIndexList reads a list such as "[%i, 4]". It returns the operands, and
// an array of all the indexes, with [mlir.Dynamic] in the place of each operand.
func (p *Parser) DynamicIndexList() ([]Operand, mlir.DenseArrayAttr) {
	return p.impl().DynamicIndexList()
}

// SetAttribute sets an attribute or a property of the op. A property is given as the generic form shows it.
func (p *Parser) SetAttribute(name string, value mlir.Attribute) { p.impl().SetAttribute(name, value) }

// AddOperands adds operands to the op, with one type for all or one for each. If the
// op has AttrSizedOperandSegments, call it once for each of its members.
//
// It and the methods that follow are only for an op's parse method. A custom directive returns its parts.
func (p *Parser) AddOperands(operands []Operand, types ...mlir.Type) {
	p.impl().AddOperands(operands, types)
}

// AddOperand is [Parser.AddOperands] for one operand.
func (p *Parser) AddOperand(operand Operand, t mlir.Type) { p.AddOperands([]Operand{operand}, t) }

// AddResults adds results to the op. If it has AttrSizedResultSegments, call this once for each of its members.
func (p *Parser) AddResults(types ...mlir.Type) { p.impl().AddResults(types) }

// InferResults gives the op the results that it infers from all its other parts.
func (p *Parser) InferResults() { p.impl().InferResults() }

// AddRegion adds a region to the op. Those that are not added are empty.
func (p *Parser) AddRegion(r Region) { p.impl().AddRegion(r) }

// AddSuccessor adds a successor to the op.
func (p *Parser) AddSuccessor(s Successor) { p.impl().AddSuccessor(s) }

// Function reads and adds all parts of an op with FunctionOpInterface, in the syntax of func.func.
func (p *Parser) Function() { p.impl().Function() }
